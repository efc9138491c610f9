"""The treebank's tag for a NerKor word out of context, where a rule can tell it."""

import re
from collections.abc import Mapping

from .nerkor import Row, Tag
from .nerkor_analysis import read_analysis

Features = Mapping[str, str]

_DEGREES = {
    "/Adj": "Pos",
    "/Adj|Attr": "Pos",
    "/Adj|Pred": "Pos",
    "/N _Adjz:i/Adj": "Pos",
    "/N _Adjz_Loc:beli/Adj": "Pos",
    "/Adj _Comp/Adj": "Cmp",
    "/Supl /Adj _Comp/Adj": "Sup",
}
_PRONOUN_TYPES = {
    lemma: kind
    for kind, lemmas in {
        "Dem": "az ez ugyanaz ugyanez mindaz mindez amaz emez",
        "Ind": "valaki valami más",
        "Prs": "ön",
        "Rcp": "egymás",
        "Tot": "mindenki minden",
    }.items()
    for lemma in lemmas.split()
}
_UNINFLECTED = {
    "/Det|Art.Def": Tag("DET", "Definite=Def|PronType=Art"),
    "/Det|Art.NDef": Tag("DET", "Definite=Ind|PronType=Art"),
    "/Adv|Pro|Int": Tag("ADV", "PronType=Int"),
    "/Adv|Pro|Rel": Tag("ADV", "PronType=Rel"),
    "/QPtcl": Tag("ADV", "PronType=Int"),
    "/V _AdvPtcp/Adv": Tag("ADV", "VerbForm=Conv"),
    "/Num _Mlt-Iter/Adv": Tag("ADV", "_"),
    "/Num|Attr _Mlt-Iter/Adv": Tag("ADV", "_"),
    "/Inj-Utt": Tag("INTJ", "_"),
    "/Post": Tag("ADP", "_"),
}
# emMorph calls many participles plain adjectives (`elmúlt`, `megfelelő`); the treebank does not.
_PARTICIPLE_LIKE = re.compile(r"([óő]|[jlnrstz]t|nyt|lyt|bbi)$")
_PARTICIPLE_LOOKALIKES = frozenset(["jó", "apró", "utolsó", "első", "belső", "külső", "olcsó"])
# Adverbs that the treebank may read as inflected adjectives or nouns, or give a type or degree.
_ANALYSABLE_ADVERB = re.compile(
    r"^(mind|vala|bár|akár|se|so|né|más|egy|ugyan|leg|ne$)|"
    r"(l[ae]g|n|[uü]l|bb|v[ae]|r[ae]|b[ae]|[ae]l|[óő]l|ig|ként|képp|kor|részt|[óő]t?|[^n]t)$"
)
# As opposed to quantifiers (`sok`, `néhány`), which the treebank tags by their function.
_NUMBER_WORD = re.compile(
    r"(?!(\w+)-\1$)"  # `egy-egy` is distributive.
    r"(nulla|egy|kettő|két|három|négy|öt|hat|hét|nyolc|kilenc|tíz|tizen|húsz|huszon|harminc|"
    r"negyven|ötven|hatvan|hetven|nyolcvan|kilencven|száz|ezer|millió|milliárd|-)+"
)


def make_tag(upos: str, features: Features) -> Tag:
    """A tag with its features in the order of CoNLL-U."""
    pairs = [f"{name}={features[name]}" for name in sorted(features, key=str.lower)]
    return Tag(upos, "|".join(pairs) or "_")


def tag_by_rule(row: Row) -> Tag | None:
    """The tag of a word outside names. `Case=Dat` and `VERB` may yet change with the context."""
    stem, features = read_analysis(row.xpos)
    word_class = re.split(r"[ |]", stem.removeprefix("/Supl "))[0]
    if not any(map(str.isalnum, row.form)):
        is_mark = word_class in ("", "Hyph:Dash", "Hyph:Hyph", "Hyph:Slash")
        return Tag("PUNCT", "_") if is_mark and row.form[0] not in "%§$€&+=×@#" else None
    if not features:
        if stem == "/Adv" and not _ANALYSABLE_ADVERB.search(row.form.lower()):
            return Tag("ADV", "_")
        if stem in _UNINFLECTED:
            return _UNINFLECTED[stem]
    if "VerbForm" in features:
        return _verb(stem, features)
    if "|Pro" in stem or word_class == "/Post":
        return _pronoun(row, stem, features)
    if stem.removesuffix(" _Manner/Adv") in _DEGREES:
        return _adjective(row, stem, features)
    if word_class == "/Num":
        return _numeral(row, stem, features)
    if stem in ("/N", "/N|Unit", "/N|Unit|Abbr", "/N Hyph:Hyph") and "Case" in features:
        return make_tag("NOUN", {"Number": "Sing", **features})
    return None


def _verb(stem: str, features: Features) -> Tag | None:
    if not re.fullmatch(r"/V( _Caus/V)?( _Mod/V)?", stem):
        return None
    features = {**features, "Voice": "Cau" if "_Caus" in stem else "Act"}
    if "_Mod" in stem:
        mood = features.get("Mood", "Ind")
        features["Mood"] = "Pot" if mood == "Ind" else f"{mood},Pot"
    return make_tag("VERB", features)


def _adjective(row: Row, stem: str, features: Features) -> Tag | None:
    degree = _DEGREES[stem.removesuffix(" _Manner/Adv")]
    lemma = row.lemma.lower()
    if degree == "Pos" and _PARTICIPLE_LIKE.search(lemma) and lemma not in _PARTICIPLE_LOOKALIKES:
        return None
    if stem.endswith("_Manner/Adv"):
        # The treebank has adverbs such as `jól` and `jobban` beside adjectives such as `gyorsan`.
        is_adjective = not features and lemma != "jó" and row.form.lower().endswith(("n", "l"))
        features = {"Case": "Ess"} if is_adjective else {}
    # With other endings an adjective stands for a noun, and the treebank often tags it as one.
    singular = len(features) == 1 and features.get("Case") in ("Nom", "Ess", "Tra", "Dat")
    plural = features == {"Case": "Nom", "Number": "Plur"} and re.search("(ak|[őűi]ek)$", row.form)
    if not singular and not plural:
        return None
    return make_tag("ADJ", {"Degree": degree, "Number": "Sing", **features})


def _numeral(row: Row, stem: str, features: Features) -> Tag | None:
    if "Case" not in features:
        return None
    inflection = {"Number": "Sing", **features}
    if stem == "/Num|Digit _OrdDate/N":
        return make_tag("NOUN", {**inflection, "Number[psor]": "Sing", "Person[psor]": "3"})
    if len(features) > 1:
        return None
    if re.fullmatch(r"/Num(\|Digit|\|Roman)? _Ord/Adj", stem):
        return make_tag("ADJ", {**inflection, "NumType": "Ord"})
    if stem == "/Num|Digit" and re.fullmatch(r"\d+,\d+(-[^\W\d]+)?", row.form):
        return make_tag("NUM", {**inflection, "NumType": "Frac"})
    in_digits = stem == "/Num|Digit" and re.fullmatch(r"\d+([-–]\d+)?(-[^\W\d]+)?", row.form)
    if in_digits or stem in ("/Num", "/Num|Attr") and _NUMBER_WORD.fullmatch(row.lemma.lower()):
        return make_tag("NUM", {**inflection, "NumType": "Card"})
    return None


def _pronoun(row: Row, stem: str, features: Features) -> Tag | None:
    inflection = {"Number": "Sing", "Person": "3", **features}
    lemma = row.emmorph_lemma.lower()
    if stem in ("/Post", "/Post|(Poss)") and "Person" in features:  # `mellettem`, `számunkra`
        return make_tag("PRON", {**inflection, "Case": "Nom", "PronType": "Prs"})
    # `akkor` is an adverb, and the treebank has too few possessed pronouns to show a convention.
    if features.get("Case", "Tem") == "Tem" or any("[" in name for name in features):
        return None
    if stem == "/N|Pro" and "Person" in features:
        if "mag" not in row.form.lower():
            return make_tag("PRON", {**inflection, "PronType": "Prs"})
        if (features["Case"], features["Person"]) == ("Nom", "3"):
            return None  # `maga` is also the polite "you".
        return make_tag("PRON", {**inflection, "PronType": "Prs", "Reflex": "Yes"})
    kind = {"/N|Pro|Rel": "Rel", "/N|Pro|Int": "Int", "/N|Pro": _PRONOUN_TYPES.get(lemma)}.get(stem)
    if kind:
        return make_tag("PRON", {**inflection, "PronType": kind})
    if stem == "/Det|Pro" and _PRONOUN_TYPES.get(lemma) == "Dem":
        return make_tag("DET", {**inflection, "PronType": "Dem"})
    return None
