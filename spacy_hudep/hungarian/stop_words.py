"""The inflected forms of the words in spaCy's Hungarian stop list, which has only a few of them."""

from collections.abc import Iterator
from functools import cache

from .broken_words import DIGRAPHS

# Case endings, after back vowels, front vowels and rounded front vowels.
_CASES = [
    row.split()
    for row in (
        "nak ban ba ból ra ról nál hoz tól ért ig é",
        "nek ben be ből re ről nél hez től ért ig é",
        "nek ben be ből re ről nél höz től ért ig é",
    )
]
_BACK, _FRONT, _ROUNDED = range(3)
# For each harmony: a listed word, its accusative, and its plural and possessed forms.
_NOMINALS = {
    _BACK: """
        maga/magát/maguk más/mást/mások másik/másikat sok/sokat/sokak/sokunk/sokuk jó/jót/jók
        néhány/néhányat/néhányunk/néhányuk
        olyan/olyat/olyanok amolyan/amolyant saját/sajátot nagy/nagyot/nagyok új/újat/újak
        nagyobb/nagyobbat/nagyobbak újabb/újabbat/újabbak utolsó/utolsót/utolsók
    """,
    _FRONT: """
        aki/akit/akik ami/amit/amik amely/amelyet/amelyek mely/melyet/melyek ki/kit/kik mi/mit/mik
        valaki/valakit/valakik valami/valamit/valamik semmi/semmit mindenki/mindenkit minden/mindent
        egy/egyet egyik/egyiket/egyike egyes/egyest/egyesek egyetlen/egyetlent egyéb/egyebet/egyebek
        egész/egészet/egésze
        teljes/teljeset/teljesek ilyen/ilyet/ilyenek milyen/milyet/milyenek emilyen/emilyent
        cikk/cikket/cikkek/cikke/cikkei
    """,
    _ROUNDED: "ön/önt/önök több/többet",
}
# A listed word, and the stem of its personal forms: velem, veled, vele, velünk, veletek, velük.
_PERSONAL = """
    vele/vel benne/benn ő/től ő/ról ő/nál ő/ért ő/belől ő/rajt ő/hozzá ő/belé rá/rá alatt/alatt
    alatt/alá alatt/alól előtt/előtt előtt/elé előtt/elől mellett/mellett mellett/mellé
    mellett/mellől között/között között/közt között/közé közül/közül után/után miatt/miatt
    nélkül/nélkül szerint/szerint ellen/ellen által/által felé/felé
"""
_IRREGULAR = {
    "az": """azt annak abban abba abból arra arról annál ahhoz attól azért addig azzal avval azzá
        azon azé akként""",
    "ez": """ezt ennek ebben ebbe ebből erre erről ennél ehhez ettől ezért eddig ezzel evvel ezzé
        ezen ezé ekként""",
    "én": "engem engemet enyém enyémet enyémek",
    "te": "téged tégedet tied tiéd tiedet tiédet tieid",
    "ő": "őt ők őket hozzá bele reá övé övét övéi övék",
    "mi": "minket bennünket mienk miénk miénket mieink",
    "ti": "titeket benneteket tietek tiétek tieitek",
    "neki": "neked nekünk nektek nekik",
    "számára": "számomra számodra számunkra számotokra számukra",
    "sok": "sokan",
    "néhány": "néhányan",
    "több": "többek többeket többeknek",
    "egyik": "egyikük egyikünk egyikőtök egyiküket egyikünket egyiküknek egyikünknek",
    "van": """vagyunk vagytok voltál voltatok volnék volnál volnánk volnátok volnának
        leszek leszel leszünk lesztek lesznek lettem lettél lettünk lettetek lettek lennék lennél
        lennénk lennétek lennének legyek légy legyél legyünk legyetek legyenek lennem lenned lennie
        lennünk lennetek lenniük""",
    "lehet": """lehetek lehetsz lehetünk lehettek lehetnek lehetne lehetnék lehetnél lehetnénk
        lehetnétek lehetnének lehessen lehessenek lehettem lehettél lehettünk""",
    "kell": "kellene kéne kelljen kellenek kellettek",
    "nincs": "nincsen nincsenek",
}
# These are more often forms of other words.
_OTHER_WORDS = frozenset(["értem", "érted", "értünk", "értetek"])


@cache
def inflected_stop_words() -> dict[str, str]:
    """Each form with the listed word that it belongs to, so that it follows a user's edits."""
    return {
        form: word for word, forms in _paradigms() for form in forms if form not in _OTHER_WORDS
    }


def _paradigms() -> Iterator[tuple[str, list[str]]]:
    for harmony, entries in _NOMINALS.items():
        for word, accusative, *others in (entry.split("/") for entry in entries.split()):
            yield word, _decline(word, harmony, accusative)
            yield from ((word, _decline(other, harmony)) for other in others)
    yield "az", _decline("azok", _BACK)
    yield "ez", _decline("ezek", _FRONT)
    for form in ("magam", "magad", "magunk", "magatok"):
        yield "maga", _decline(form, _BACK)
    for word, stem in (entry.split("/") for entry in _PERSONAL.split()):
        yield word, _add_persons(stem)
    for word, forms in _IRREGULAR.items():
        yield word, forms.split()


def _decline(word: str, harmony: int, accusative: str = "") -> list[str]:
    low, middle = "aee"[harmony], "oeö"[harmony]
    stem = word[:-1] + {"a": "á", "e": "é"}.get(word[-1], word[-1])
    if stem[-1] in "áéió":
        accusative, on, with_ = stem + "t", stem + "n", f"{stem}v{low}l"
    else:
        last = stem[-2:] if stem.endswith(DIGRAPHS) else stem[-1]
        doubled = stem if stem.endswith(2 * last) else stem.removesuffix(last) + last[0] + last
        on, with_ = f"{stem}{middle}n", f"{doubled}{low}l"
    # Three equal letters are written as two: többen, újabban.
    regular = [stem + ending[stem.endswith(2 * ending[0]) :] for ending in _CASES[harmony]]
    return [word, accusative or f"{stem}{low}t", on, with_, *regular]


def _add_persons(stem: str) -> list[str]:
    vowel = next(letter for letter in reversed(stem) if letter in "aáeéioóöőuúüű")
    if stem[-1] == vowel:
        endings = "m d ja nk tok juk" if vowel == "á" else "m d je nk tek jük"
    else:
        endings = "am ad a unk atok uk" if vowel in "aáoóuú" else "em ed e ünk etek ük"
    return [stem + ending for ending in endings.split()]
