"""Hungarian words that the tagging conventions treat one by one, since no rule covers them."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: value for value, words in groups.items() for word in words.split()}


# Linking words, by what they are when no tree says so. `?` depends on the sentence.
LINKERS = _by_word(
    {
        "CCONJ": """és s de ám hanem vagy avagy illetve illetőleg ill. valamint pedig azonban
            viszont ugyanis tehát hiszen hisz sőt azaz vagyis szintén ugyancsak ellenben márpedig
            mégpedig méghozzá csakhogy dehát úgyhogy nemhogy mindazonáltal egyszersmind és/vagy
            mármint tudniillik""",
        "SCONJ": """hogy ha hogyha hacsak mert merthogy mivel minthogy miután bár habár ámbár noha
            holott jóllehet mint mintha mintsem semhogy semmint nehogy amennyiben""",
        "?": """is se sem mind majd így ezért ugyan nemcsak mégis akár persze hát igen ugye nos
            szóval továbbá""",
    }
)

# The features of adverbs and preverbs. Those of the other pronominal adverbs follow from how they
# begin, and the remaining adverbs have none.
ADVERB_FEATURES = _by_word(
    {
        "PronType=Neg": "nem ne sem se sose sosem sohasem sohase",
        "PronType=Int": "-e ‑e vajon hogy hogyan mennyire miért milyen",
        "PronType=Rel": "amikor ahol ahogy ahogyan amint amíg míg miközben mialatt mielőtt mint",
        "PronType=Ind": "több egyrészt másrészt",
        "PronType=Tot": "mind soha mindig mindenütt mindenhol mindenképp mindenképpen mindenáron",
        "PronType=Dem": """így úgy akkor ezért azért azután ezután annál addig ugyanakkor emellett
            ezáltal ezenkívül ezúton""",
        "Degree=Pos": "be ki le fel föl alá elő előre össze vissza végül",
        "Degree=Pos|PronType=Dem": "ide oda",
        "Degree=Cmp": "előbb utóbb korábban továbbra",
        "Degree=Sup": "legjobban",
        "_": """aztán olyan ilyen oly elég egész jó jóval sokkal pont közel
            másképp másként mostantól mostanra mostanáig mindmáig""",
    }
)
PRONOMINAL_BEGINNINGS = {
    "Ind": re.compile("vala(?!mennyi$)|(jó)?né|bár|akár|más|egy"),
    "Tot": re.compile("mind(?![ae]z)|valamennyi$"),
    "Neg": re.compile("se|so"),
}
# Adverbs that look like an adjective with an ending, as `gyorsan` and `gyakorlatilag` are.
PLAIN_ADVERBS = _words(
    """jól jobban legjobban korábban különösen egészen hamarosan rövidesen szívesen nevezetesen
    összesen véletlenül valóban elsősorban igazán gyakran egyenesen"""
)
ADJECTIVES_OF_MANNER = _words(
    "könnyen könnyedén ritkán tisztán bőven mélyen hosszan lassan szépen nehezen nyíltan"
)
# Nouns that are adverbs when they tell a time without an ending.
TIMES = _words(
    """nap reggel délelőtt délután este éjjel éjszaka nappal vasárnap hétvégén másnap aznap ma
    holnap tegnap tavaly"""
)
SEASONS = {"tavasszal": "Ins", "nyáron": "Sup", "ősszel": "Ins", "télen": "Sup"}
MONTH = re.compile(
    r"(jan|febr?|márc|ápr|máj|jún|júl|aug|szept|okt|nov|dec)(\.|uár|i?us|ilis|usztus|ember|óber)"
)

# Preverbs that are not adverbs, with their part of speech and case.
PREVERBS = _by_word(
    {
        "PART": "meg utol",
        "PRON All": "hozzá",
        "PRON Sbl": "rá reá",
        "PRON Ill": "bele belé",
        "PRON Dat": "neki",
        "PRON Sup": "rajta",
        "NOUN Sbl": "létre észre helyre sorra közre",
        "NOUN Ill": "végbe",
        "NOUN Tra": "közzé",
        "NOUN Sup": "számon",
    }
)
# Possessed nouns that have become postpositions. The others, such as `alapján`, remain nouns.
POSSESSED_POSTPOSITIONS = _words(
    "számára révén nyomán ellenére következtében kapcsán mentén múltán"
)

DEMONSTRATIVES = _words(
    """az ez e eme ama ezen azon amaz emez ugyanaz ugyanez ugyanazon ugyanezen mindaz mindez
    mindazon mindezen"""
)
# Pronouns of quality, which are adjectives until they stand for a noun.
QUALITIES = _words("olyan ilyen oly ily ugyanolyan ugyanilyen amolyan afféle efféle némi")
# emMorph's pronominal adjectives and numerals that count as ordinary adjectives.
ORDINARY_ADJECTIVES = _words(
    """többi egyetlen egyetlenegy elég elegendő eddigi addigi mostani akkori ekkori itteni ottani
    tucatnyi ezernyi végtelen számtalan"""
)
# Words of amount, which are determiners even without their noun.
AMOUNTS = _words("sok több legtöbb kevés kevesebb legkevesebb számos rengeteg pár összes sok-sok")
# The features of a determiner that is no article or demonstrative, unless it is simply indefinite.
DETERMINER_FEATURES = _by_word(
    {
        "Definite=Def|PronType=Ind": "egyik mindhárom mindnégy",
        "Definite=Def|PronType=Tot": "mindkét mindegyik",
        "Definite=Ind|PronType=Tot": "minden valamennyi",
        "Definite=Ind|PronType=Neg": "semmi semmilyen",
        "Definite=Def|PronType=Neg": "semmiféle",
        "Definite=Def|PronType=Prs": "saját",
        "Definite=Def|PronType=Int": "milyen melyik mely miféle",
    }
)
PERSONAL_PRONOUNS = _words("én te ő mi ti ők")
POLITE_PRONOUNS = _words("ön őfelsége őszentsége")
TITLES = _words("dr. dr mr. mr mrs. mrs ms. prof. özv.")

# Words with a participle's ending that are plain adjectives, whatever depends on them.
ADJECTIVES = _words(
    """jó apró olcsó forró fő első utolsó belső külső alsó felső hátsó végső középső szélső zsidó
    bruttó nettó önálló hajlandó méltó állandó nyilvánvaló alapvető hasonló jellemző kedvező kiváló
    kiemelkedő kötelező különböző megfelelő vonzó múlt volt ismert közismert érintett nyitott
    fejlett bonyolult elégedett elfoglalt nyugodt halott őrült roppant"""
)
# And some that are participles even with nothing depending on them.
PARTICIPLES = _words(
    """való lévő levő meglévő jövő következő előző követő lehető illető elmúlt kiemelt vonatkozó
    szóló történő"""
)
COMPARATIVES = _words("utóbbi előbbi korábbi későbbi")
# Verbs in -tat and -tet that are not felt as the causative of another verb.
UNDERIVED_VERBS = re.compile(
    r"(mutat|folytat|kutat|oktat|iktat|vitat|firtat|kattat|kecsegtet|büntet|veszélyeztet|erőltet|"
    r"tüntet|ültet|viseltet|lüktet|csörtet|vágtat|kaptat|baktat)$"
)

# Words before an infinitive that carries the person: `mennem kell`.
IMPERSONAL = _words("kell szabad muszáj sikerül illik tilos")
# Verbs that lack some persons, moods or tenses in their usual sense.
DEFECTIVE = _words(
    "van nincs sincs lesz lehet fog szokik tetszik fáj történik esik tűnik kiderül előfordul"
)
# Nouns that serve as postpositions or tell the time, and so keep their form.
RELATIONAL_NOUNS = _words("sor alap érdek eset értelem keret idő vég elej eleje rész cél év mód")
# Nouns that readily take -ék, "and those who belong with them".
PEOPLE = _words(
    """apa anya apu anyu szülő fiú lány testvér nővér húg báty öcs nagymama nagypapa nagybácsi
    nagynéni unoka sógor após anyós barát barátnő szomszéd főnök kolléga tanár orvos doktor úr
    bácsi néni gazda elnök miniszter igazgató"""
)
