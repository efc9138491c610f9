"""The tagging conventions for names, nouns, adjectives, participles and numerals."""

import re
from types import MappingProxyType

from . import word_classes as words
from .nerkor import Row, Tag
from .nerkor_analysis import Features, make_tag, read_analysis
from .places import Place

BARE: Features = MappingProxyType({"Case": "Nom", "Number": "Sing"})

_POSSESSED = {"Number[psor]": "Sing", "Person[psor]": "3"}
_NOUN_RELATIONS = ("nsubj", "obj", "iobj", "obl", "nmod", "nmod:att", "nmod:obl", "vocative")
# `NATO-bombázás` is a common noun, while `NATO-nak` is a name.
_COMPOUND_OF_NAME = re.compile(r"-[a-záéíóöőúüű]{3,}$")
_ROMAN_ORDINAL = re.compile(r"[IVX]+\.")
_PARTICIPLES = {"Fut": "[ae]nd[óő]$", "Pres": "[óő]$", "Past": "([djlnrstz]|[ln]y)t$"}
_EMMORPH_PARTICIPLES = {"_Impf": "Pres", "_ModPtcp": "Pres", "_PerfPtcp/": "Past", "_Fut": "Fut"}


def name_tags(row: Row, place: Place) -> list[Tag]:
    """Every word of a name or title is a proper noun, and only the last is inflected."""
    form, is_entity = row.form, row.entity[0] in "BI"
    # A tree may read an entity as an ordinary phrase.
    if not place.in_long_name and (not is_entity or place.relation == "det" or _is_ordinary(row)):
        return []
    stem, features = read_analysis(row.xpos)
    if form == "és":
        return [Tag("CCONJ", "_")]
    if form.lower() in words.TITLES:
        return [make_tag("NOUN", BARE)]
    if _ROMAN_ORDINAL.fullmatch(form) and "_Ord" in stem:
        return [make_tag("ADJ", {**BARE, "NumType": "Ord"})]
    if stem == "/X" and not is_entity and form.islower():
        return [Tag("X", "_")]
    if not place.ends_name or "Case" not in features or "Person" in features:
        return [make_tag("PROPN", BARE)]
    inflection = {**BARE, **features}
    is_adjective = place.relation == "amod:att" or "/Adj" in stem and row.upos == "ADJ"
    if is_adjective and re.search("(i|[úű]|féle|-[aeoö]?s)$", row.lemma):
        return [make_tag("ADJ", {**inflection, "Degree": "Pos"})]
    is_compound = _COMPOUND_OF_NAME.search(row.lemma) and row.entity[2:] not in ("PER", "LOC")
    upos = "NOUN" if is_compound and not place.in_long_name else "PROPN"
    # NerKor's second, automatic analysis of a name catches endings that the first one missed.
    other = re.match(r"Case=(\w+)", row.feats.replace("Case=Gen", "Case=Dat"))
    cases = [inflection["Case"], *([other[1]] if other and features["Case"] == "Nom" else [])]
    return [make_tag(upos, {**inflection, "Case": case}) for case in cases]


def _is_ordinary(row: Row) -> bool:
    return row.upos not in ("PROPN", "NOUN", "X") and not row.form[0].isupper()


def noun_tags(row: Row, stem: str, features: Features, place: Place) -> list[Tag]:
    """A noun outside NerKor's entities."""
    if "_Tmp_Ante" in stem:  # két éve
        return [make_tag("NOUN", {**BARE, **_POSSESSED})]
    if "Person" in features or not features and row.upos not in ("NOUN", "PROPN"):
        return []
    inflection = {**BARE, **features}
    # NerKor leaves some names outside its entities, but also calls `GDP` and `Megrendelő` names.
    if row.upos == "PROPN" and row.lemma.isalpha() and row.lemma.istitle() and len(row.lemma) > 1:
        return [make_tag("PROPN", inflection), make_tag("NOUN", inflection)]
    if place.relation == "amod:att" and inflection == BARE and row.lemma.isalpha():
        return adjective_tags(row, "/Adj", BARE, place)
    return [make_tag("NOUN", inflection)] if features else []


def adjective_tags(row: Row, stem: str, features: Features, place: Place) -> list[Tag]:
    """An adjective or participle, which may stand for a noun. Its adverb is its essive case."""
    inflection = {**BARE, **({"Case": "Ess"} if "_Manner" in stem else features)}
    if "Person" in inflection:
        return []
    if "_Manner:0" in stem:  # hirtelen
        inflection["Case"] = "Nom"
    kinds = _kinds(row.lemma.lower(), stem, place)
    tags = [make_tag("ADJ", {**inflection, **kind}) for kind in kinds]
    if "Ptcp" in stem or "_Comp" in stem or not _may_be_noun(row.form, inflection, place.relation):
        return tags
    return [*tags, make_tag("NOUN", inflection)]


def _kinds(lemma: str, stem: str, place: Place) -> list[Features]:
    """A participle has no degree, unless it is compared and so has become an adjective."""
    if "_Comp" in stem or "/Supl" in stem or lemma in words.COMPARATIVES:
        return [{"Degree": "Sup" if "/Supl" in stem else "Cmp"}]
    plain = {"Degree": "Pos"}
    if lemma in words.ADJECTIVES:
        return [plain]
    for morpheme, tense in _EMMORPH_PARTICIPLES.items():
        if morpheme in stem:
            return [{"VerbForm": f"Part{tense}"}]
    # emMorph lists many participles as plain adjectives.
    for tense, ending in _PARTICIPLES.items():
        if re.search(ending, lemma) and "_Adjz" not in stem:
            participle = {"VerbForm": f"Part{tense}"}
            is_clear = lemma in words.PARTICIPLES or lemma.endswith(("ható", "hető"))
            is_verbal = place.governs and place.relation == "amod:att"
            return [participle] if is_clear or is_verbal else [plain, participle]
    return [plain]


def _may_be_noun(form: str, inflection: Features, relation: str) -> bool:
    if any("[" in name for name in inflection):
        return True
    if relation and relation not in _NOUN_RELATIONS and inflection["Case"] == "Nom":
        return False
    if inflection["Number"] == "Plur":  # The linking vowel of `fiatalok` is a noun's.
        return not re.search("(ak|[iőű]ek)(..?.?)?$", form)
    if inflection["Case"] == "Nom":
        return bool(relation)
    return inflection["Case"] not in ("Ess", "Tra", "Dat")


def numeral_tags(row: Row, stem: str, features: Features, place: Place) -> list[Tag] | None:
    """A number in digits or words, or None for another word."""
    if not stem.removeprefix("/Supl ").startswith("/Num") or "_Adjz" in stem:
        return None
    if "Person" in features:
        return []
    inflection = {**BARE, **features, **({"Case": "Ess"} if stem.endswith("/Adv") else {})}
    if "_OrdDate" in stem or "_Ord" in stem and place.after_month:
        return [make_tag("NOUN", {**inflection, **_POSSESSED})]
    if "_Ord" in stem:
        kind = {"Degree": "Sup"} if "/Supl" in stem else {"NumType": "Ord"}
        return [make_tag("ADJ", {**inflection, **kind})]
    lemma = row.lemma.lower()
    if lemma in ("csomó", "tucat"):
        return [make_tag("NOUN", inflection)]
    if lemma == "egy-egy":
        return [make_tag("NUM", {**inflection, "NumType": "Dist"})]
    is_fraction = "_Frac" in stem or re.fullmatch(r"\d+,\d+.*|(más)?fél|.*(ed|[ao]d|öd)", lemma)
    return [make_tag("NUM", {**inflection, "NumType": "Frac" if is_fraction else "Card"})]
