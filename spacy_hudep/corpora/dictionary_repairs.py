"""What the Hunspell dictionary lacks or mislabels, since a spelling checker has no need of it."""

import re
from collections.abc import Iterator, Sequence

from .hunspell import Affix, Entry, Hunspell

# The cases after `-ék`, in back and in front words.
_AFTER_FAMILY = {"nak": "UmÒÙ", "nek": "VnÓ×"}
# Each is matched against a form and its fields. Wishes (`ihatnékom`), `harmadmagával` and the
# free diminutive `-ka` give more false readings than true ones, and the others are slips.
_UNUSED_SUFFIX = re.compile("nék_WISH|noun_ref|ds:kA_").search
_MISLABELLED = re.compile(r"ék\t.*PRES_INDIC_DEF_PL_3|t[oeö]k\t.*DEF_PL_1|\t.*pr: ").search
_DEMONSTRATIVES = {
    "zt": "ACC",
    "rr[ae]": "SBL",
    "rr[óő]l": "DEL",
    "tt[óő]l": "ABL",
    "nn[áé]l": "ADE",
    "z[oe]n": "SUE",
}
# Preverbs that the dictionary has with a few verbs only, if at all.
_RARE_PREVERBS = """alul egyet együtt ellent észre fent hanyatt helyben helyt itt jól kétségbe kívül
    közé közzé létre nagyot odébb ott síkra számon tönkre útba utol végre véghez viszont"""
_MISSING = """légy st:lesz po:vrb is:SUBJ/IMPER_INDEF_SG_2; ideig st:idő po:noun is:TERM;
    azért st:az po:noun_pron is:CAUS/FIN; ezért st:ez po:noun_pron is:CAUS/FIN;
    kellő/CÔÕÞHWM po:adj; kellően st:kellő po:adj is:ESS; bőven st:bő po:adj is:ESS;
    továbbiak/UmÒÙ st:további po:adj is:PLUR; későbbiek/VnÓ× st:későbbi po:adj is:PLUR;
    előbbiek/VnÓ× st:előbbi po:adj is:PLUR; utóbbiak/UmÒÙ st:utóbbi po:adj is:PLUR;
    korábbiak/UmÒÙ st:korábbi po:adj is:PLUR"""
_PERSONS = {"om": "SG_1", "od": "SG_2", "unk": "PL_1", "otok": "PL_2", "uk": "PL_3"}
# Inflected words that have also become adverbs.
_ADVERBS = """sokkal jóval sokan annyira ennyire amennyire mennyire minél annál ellentétben igazából
    későn vajon merőben szívesen véletlenül nagyban napközben"""


def repair(source: Hunspell) -> Hunspell:
    suffixes = [
        suffix._replace(fields=_corrected(suffix.added, suffix.fields))
        for suffix in source.suffixes
        if suffix.added and suffix.fields and not _UNUSED_SUFFIX(" ".join(suffix.fields))
    ]
    suffixes = [suffix for suffix in suffixes if not _is_mislabelled(suffix.added, suffix.fields)]
    described = {entry.text for entry in source.entries if entry.fields}
    entries = [
        Entry(text, flags, _corrected(text, fields) if text in described else _guessed(text, flags))
        for text, flags, fields in source.entries
        if not _is_mislabelled(text, fields)
    ]
    preverbs = [Affix("X", "", preverb, (".",), "", ()) for preverb in _RARE_PREVERBS.split()]
    return Hunspell(
        [*_with_superlatives(entries), *_pronouns(entries), *_missing_entries()],
        source.prefixes + preverbs,
        [*suffixes, *_family_suffixes(suffixes)],
    )


def _is_mislabelled(text: str, fields: tuple[str, ...]) -> bool:
    return _MISLABELLED(text + "\t" + " ".join(fields)) is not None


def _corrected(text: str, fields: tuple[str, ...]) -> tuple[str, ...]:
    if "is:POSS_SG_1" in fields and (family := re.search("(d|[áé])ék", text)):
        owner = "is:POSS_SG_2" if family[1] == "d" else "is:POSS_SG_3"
        return tuple(owner if field == "is:POSS_SG_1" else field for field in fields)
    return ("po:adj",) if fields == ("po:adv",) and text.endswith("bbi") else fields


def _guessed(text: str, flags: str) -> tuple[str, ...]:
    """The fields of a word that has none."""
    if re.search("[ae]nd[óő]$", text):
        return ("po:vrb", "ds:AndÓ_FUTPART_adj")
    return ("po:adv",) if flags in ("", ")") and re.search("[^z](n|l[ae]g|d)$", text) else ()


def _with_superlatives(entries: Sequence[Entry]) -> Iterator[Entry]:
    """The entries, and those with `leg-` that are words of their own: `legutóbbi`, `legtöbb`."""
    for text, flags, fields in entries:
        if "D" in flags and "w" not in flags and re.search("(i|s[óő]|^több)$", text):
            flags = flags.replace("D", "")
            yield Entry("leg" + text, flags, ("po:adj_num" if text == "több" else "po:adj",))
        yield Entry(text, flags, fields)


def _missing_entries() -> Iterator[Entry]:
    for row in _MISSING.split(";"):
        word, *fields = row.split()
        text, _, flags = word.partition("/")
        yield Entry(text, flags, tuple(fields))
    for adverb in _ADVERBS.split():
        yield Entry(adverb, "", ("po:adv",))
    for ending, person in _PERSONS.items():
        yield Entry(f"szám{ending}ra", "", ("po:noun_pron", "is:POSTP(számára)", f"is:{person}"))


def _pronouns(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Pronouns that are listed as adverbs or nouns only, or not at all."""
    for text, flags, fields in entries:
        if text in ("egymás", "minden", "más") and flags:
            yield Entry(text, flags, ("po:noun_pron",))
        elif demonstrative := re.fullmatch("((?:ugyan|mind|am|em)?[ae])(.{2,4})", text):
            for ending, case in _DEMONSTRATIVES.items():
                if re.fullmatch(ending, demonstrative[2]) and "po:noun_pron" not in fields:
                    yield Entry(text, "", (f"st:{demonstrative[1]}z", "po:noun_pron", f"is:{case}"))


def _family_suffixes(suffixes: Sequence[Affix]) -> Iterator[Affix]:
    """`-ék` after the possessive endings that the dictionary gives none: `barátaimék`."""
    harmonies = {s.flag: s.added[-3:] for s in suffixes if s.fields[-1] == "is:DAT"}
    endings = {(suffix.flag, suffix.added) for suffix in suffixes}
    for suffix in suffixes:
        if re.fullmatch(r"(is:PLUR )?is:POSS_\w+ is:NOM", " ".join(suffix.fields)):
            text = re.sub("a$", "á", re.sub("e$", "é", suffix.added)) + "ék"
            flags = _AFTER_FAMILY.get(harmonies.get(suffix.flag, ""))
            if flags and (suffix.flag, text) not in endings:
                yield suffix._replace(added=text, flags=flags, fields=(*suffix.fields, "is:FAM"))
