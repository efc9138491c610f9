"""The tagging conventions for adverbs, linking words, postpositions, pronouns and determiners.

Each public rule returns None for a word that is not its business.
"""

import re

from . import word_classes as words
from .nerkor import Row, Tag
from .nerkor_analysis import Features, make_tag
from .nominals import BARE, adjective_tags
from .places import Place

_UNINFLECTED = re.compile(r"/(Adv|Cnj|Prev|Post|Prep|QPtcl|Inj)(?!.*/(Adj|N)$)|.*/Adv$")
_MANNER = re.compile(r"(.+(?:[sóőúű]|[dlnrt]t|bb))[ae]n|(.+i)l[ae]g|(.+t[ae]?l[ae]n)[uü]l")
_POSSESSED_ENDINGS = {
    "Ine": "b[ae]n",
    "Sup": "n",
    "Sbl": "r[ae]",
    "Ela": "b[óő]l",
    "Del": "r[óő]l",
    "Ins": "v[ae]l",
    "Ill": "b[ae]",
    "Cau": "ért",
    "Ter": "ig",
}
_THIRD_PERSON = {"Number": "Sing", "Person": "3"}
_THIRD_POSSESSOR = {"Number[psor]": "Sing", "Person[psor]": "3"}
_NO_CONVERBS = ("eleve", "nyilván")
_NOUN_RELATIONS = ("nsubj", "obj", "nmod:att")


def uninflected_tags(row: Row, stem: str, features: Features, place: Place) -> list[Tag] | None:
    """Adverbs, preverbs, conjunctions, postpositions and interjections."""
    form, relation = row.form.lower(), place.relation
    if relation == "compound:preverb" or stem == "/Prev" or (form, stem) == ("neki", "/Adv"):
        return [_preverb(form)]
    if ending := re.fullmatch("szám(om|od|unk|otok|uk)ra", form):
        return [_personal("Nom", ending[1])]
    if form == "kicsit" and relation != "obj":
        return [make_tag("ADJ", {**BARE, "Case": "Acc", "Degree": "Pos"})]
    is_adverbial = relation.startswith("advmod")
    if is_adverbial and (form in words.TIMES or form in words.ADVERB_FEATURES):
        return [_adverb(form, stem)]
    if "_Manner" in stem or "_Aggreg" in stem or "_Tmp_Ante" in stem:
        return [_adverb(form, stem)] if form in words.PLAIN_ADVERBS or form == "sokan" else None
    is_personal = "Person" in features and "Pro" in stem
    if is_personal or not _UNINFLECTED.match(stem.removeprefix("/Supl ")):
        return None
    if stem.startswith("/Post") and (found := _postposition(form, stem, features, place)):
        return found
    if relation == "det":
        return [_determiner(form)]
    if form in words.TIMES and relation in _NOUN_RELATIONS:
        return [make_tag("NOUN", BARE)]
    if form in words.SEASONS and not is_adverbial:
        return [make_tag("NOUN", {**BARE, "Case": words.SEASONS[form]})]
    if form in ("nem", "ne"):
        return [_adverb(form, stem)]
    if relation == "discourse" or stem.startswith("/Inj") and not is_adverbial:
        return [Tag("INTJ", "_")]
    # Only these relations say that a linking word is an adverb here.
    if not is_adverbial and "Int" not in stem and (kind := words.LINKERS.get(form)):
        if kind != "?":
            return [Tag(kind, "_")]
        if not relation:
            return []
    if stem.startswith("/Cnj") and not relation:
        if form not in words.ADVERB_FEATURES:
            return [Tag("CCONJ", "_")] if form == "meg" else []
        return [_adverb(form, stem)]
    if (
        "_Adv" in stem
        or re.search("..v(a|e|án|én)$", form)
        and "Pro" not in stem
        and form not in _NO_CONVERBS
    ):
        return [Tag("ADV", "VerbForm=Conv")]
    if form not in words.PLAIN_ADVERBS and "Pro" not in stem:
        manner = _MANNER.fullmatch(form)
        if manner or form in words.ADJECTIVES_OF_MANNER:
            base = manner[manner.lastindex or 0] if manner else form
            degree = "/Supl " * base.startswith("leg") + "_Comp" if base.endswith("bb") else ""
            return adjective_tags(row._replace(lemma=base), f"{degree} _Manner", {}, place)
        if form == "elég" and not is_adverbial:
            return adjective_tags(row, "/Adj", BARE, place)
    return [_adverb(form, stem)]


def _adverb(form: str, stem: str) -> Tag:
    if kind := re.search(r"Pro\|(Rel|Int)", stem):
        return Tag("ADV", f"PronType={kind[1]}")
    if form in words.ADVERB_FEATURES:
        return Tag("ADV", words.ADVERB_FEATURES[form])
    if stem == "/QPtcl":
        return Tag("ADV", "PronType=Int")
    return Tag("ADV", f"PronType={_pronoun_type(form)}" if "|Pro" in stem else "_")


def _pronoun_type(word: str) -> str:
    beginnings = words.PRONOMINAL_BEGINNINGS.items()
    return next((kind for kind, beginning in beginnings if beginning.match(word)), "Dem")


def _preverb(form: str) -> Tag:
    if personal := re.fullmatch(r"(rá|hozzá|belé|nek)(e?m|e?d|ü?nk|t[eo]k|j[uü]k|ik)", form):
        return _personal(words.PREVERBS[personal[1].replace("nek", "neki")][-3:], personal[2])
    upos, _, case = words.PREVERBS.get(form, "ADV").partition(" ")
    if upos == "PRON":
        return _personal(case, "")
    if upos == "NOUN":
        return make_tag(upos, {**BARE, "Case": case})
    if upos == "PART":
        return Tag(upos, "_")
    return _adverb(form, "/Adv|Pro" if form in ("itt", "ott") else "/Adv")


def _personal(case: str, ending: str) -> Tag:
    person = "1" if re.search("m|nk", ending) else "2" if re.search("d|t.k", ending) else "3"
    agreement = {"Number": "Plur" if ending.endswith("k") else "Sing", "Person": person}
    return make_tag("PRON", {"Case": case, **agreement, "PronType": "Prs"})


def _postposition(form: str, stem: str, features: Features, place: Place) -> list[Tag]:
    """A postposition that no tree attaches as `case`. No tag leaves it to the rules for adverbs."""
    # NerKor writes the person of `számomra` and `nevében` now as a possessor, now as a verb's.
    agreement = {name: features.get(f"{name}[psor]", features.get(name)) for name in _THIRD_PERSON}
    person = {name: value for name, value in agreement.items() if value}
    personal = make_tag("PRON", {"Case": "Nom", **_THIRD_PERSON, **person, "PronType": "Prs"})
    if "(Poss)" not in stem:
        if person:
            return [personal]
        return [] if place.relation else [Tag("ADP", "_")]
    if form == "számára":
        return [personal] if place.relation else [Tag("ADP", "_"), personal]
    if form in words.POSSESSED_POSTPOSITIONS:
        return [Tag("ADP", "_")]
    possessor = {f"{name}[psor]": value for name, value in person.items()}
    for case, ending in _POSSESSED_ENDINGS.items():
        if re.search(f"{ending}$", form):
            return [make_tag("NOUN", {**BARE, "Case": case, **_THIRD_POSSESSOR, **possessor})]
    return [Tag("ADP", "_")]


def pronoun_tags(row: Row, stem: str, features: Features, place: Place) -> list[Tag] | None:
    """Articles, pronouns and words of amount."""
    form, lemma, relation = row.form.lower(), row.emmorph_lemma.lower(), place.relation
    if "rt.Def" in stem or relation == "det" and form == "a":
        return [Tag("DET", "Definite=Def|PronType=Art")]
    if "rt.NDef" in stem or form == "egy":
        is_article = relation == "det" if relation else "rt.NDef" in stem
        number = make_tag("NUM", {**BARE, "NumType": "Card"})
        return [Tag("DET", "Definite=Ind|PronType=Art") if is_article else number]
    if lemma in ("sok", "kevés") and "_Comp" in stem:
        lemma = "leg" * ("/Supl" in stem) + ("több" if lemma == "sok" else "kevesebb")
    inflection = {**BARE, **features, **({"Case": "Ess"} if "/Adv" in stem[-4:] else {})}
    if lemma in words.DEMONSTRATIVES and (relation == "det" or not relation and "/Det" in stem):
        case = "Sup" if form.endswith(("zen", "zon")) else inflection["Case"]
        agreement = {"Case": case, "Number": inflection["Number"], "Person": "3"}
        return [make_tag("DET", {**agreement, "PronType": "Dem"})]
    if relation == "det":
        if lemma in words.QUALITIES:
            return [make_tag("DET", {**BARE, "Person": "3", "PronType": "Dem"})]
        return [_determiner(form)]
    if lemma in words.ORDINARY_ADJECTIVES:
        return adjective_tags(row, "/Adj", inflection, place)
    if lemma in words.AMOUNTS and not stem.startswith("/N ") and stem != "/N":
        return _amount(inflection, relation)
    if lemma == "saját":
        own = make_tag("PRON", {**inflection, "Person": "3", "Poss": "Yes", "PronType": "Prs"})
        return [own] if relation else []
    is_quantifier = "/Num" in stem and re.match("mind|(jó)?néhány", lemma)
    if "Pro" in stem or stem.startswith("/Det") or is_quantifier or lemma == "mindenféle":
        return _pronoun(form, lemma, stem, inflection, place)
    return None


def _determiner(form: str) -> Tag:
    return Tag("DET", words.DETERMINER_FEATURES.get(form, "Definite=Ind|PronType=Ind"))


def _amount(inflection: Features, relation: str) -> list[Tag]:
    if relation in ("amod:att", "nummod", "compound"):
        return [make_tag("NUM", {**inflection, "NumType": "Card"})]
    if any("[" in name for name in inflection):  # legtöbbjük
        return [make_tag("PRON", {**inflection, "Person": "3", "PronType": "Ind"})]
    case = {} if inflection["Case"] in ("Nom", "Ess") else {"Case": inflection["Case"]}
    tag = make_tag("DET", {**case, "Definite": "Ind", "PronType": "Ind"})
    return [tag] if relation or inflection != BARE else []


def _pronoun(form: str, lemma: str, stem: str, inflection: Features, place: Place) -> list[Tag]:
    features = {"Person": "3", **inflection}
    if form in ("minket", "bennünket"):  # NerKor often reads it as "our what".
        features, lemma, stem = {"Case": "Acc", "Number": "Plur", "Person": "1"}, "mi", ""
    if features["Case"] == "Tem":  # akkor
        return [_adverb(form, stem)]
    if re.match("(ön|jó|egy)?mag[aáu]", lemma):
        # In the nominative, `maga` and `maguk` are mostly "he himself" or the polite "you".
        if (features["Case"], features["Person"]) != ("Nom", "3") or "Number[psed]" in features:
            features["Reflex"] = "Yes"
        return [make_tag("PRON", {**features, "PronType": "Prs"})]
    if kind := re.search(r"Pro\|(Rel|Int)", stem):
        features["PronType"] = kind[1]
    elif lemma in words.PERSONAL_PRONOUNS or lemma in words.POLITE_PRONOUNS:
        own = {name: value for name, value in features.items() if "psor" not in name}  # őfelsége
        return [make_tag("PRON", {**own, "PronType": "Prs"})]
    else:
        features["PronType"] = "Rcp" if lemma == "egymás" else _pronoun_type(lemma)
    if "Person" in inflection:  # NerKor gives the possessor of `egyikük` as its person.
        possessor = {f"{name}[psor]": inflection[name] for name in _THIRD_PERSON}
        features |= {**_THIRD_PERSON, **possessor}
    pronoun = make_tag("PRON", features)
    is_bare = inflection == BARE
    if lemma in words.QUALITIES and is_bare:
        adjective = make_tag("ADJ", {**BARE, "Degree": "Pos"})
        return [adjective] if place.relation else []
    if not place.relation and is_bare and not stem.startswith("/N|"):
        return [_determiner(form)] if form in ("minden", "mindkét") else []
    return [pronoun]
