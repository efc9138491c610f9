"""The tagging conventions: from a word's emMorph analysis and its place to its possible tags.

They describe the practice of UD Hungarian-Szeged, its commoner reading where it varies. One tag is
a decision. Several, the likeliest first, are left to a labeller, and none means that nothing can be
said. A wrong tag would be learned, while a teacher fills in a missing one, so no rule guesses.
"""

import re
from functools import lru_cache

from . import word_classes as words
from .function_words import pronoun_tags, uninflected_tags
from .nerkor import Row, Tag
from .nerkor_analysis import Features, make_tag, read_analysis
from .nominals import BARE, adjective_tags, name_tags, noun_tags, numeral_tags
from .places import Place

_BY_RELATION = {"cc": Tag("CCONJ", "_"), "mark": Tag("SCONJ", "_"), "case": Tag("ADP", "_")}
_MARKS = re.compile(r"[-.,;:!?…()\[\]{}\"'„“”‘’«»‹›–—―‒‑−/•·*_]+")
_EMOTICON = re.compile(r"[:;]-?([()]+|[DPO]+)|[xX]D+|<3")
_UNITS = frozenset("%§$€£°")
_CONDITIONAL = read_analysis("[/V][Cond.NDef.3Sg]").features


@lru_cache(maxsize=2**18)
def possible_tags(row: Row, place: Place) -> tuple[Tag, ...]:
    """The tags that the conventions allow for a word with this analysis in this place."""
    tags = []
    for tag in _tags(row, place):
        # `nekem` is a dative even in `nekem van`.
        may_possess = "Case=Dat" in tag.feats and "PronType=Prs" not in tag.feats
        if not may_possess or not place.is_possessor:
            tags.append(tag)
        if may_possess and place.is_possessor is not False:
            tags.append(Tag(tag.upos, tag.feats.replace("Case=Dat", "Case=Gen")))
    return tuple(dict.fromkeys(tags))


def _tags(row: Row, place: Place) -> list[Tag]:
    form = row.form.lower()
    if not any(map(str.isalnum, form)) or _EMOTICON.fullmatch(row.form):
        return [_symbol(row.form, place)]
    if place.relation in _BY_RELATION and not place.in_long_name:
        return [_BY_RELATION[place.relation]]
    if tags := name_tags(row, place):
        return tags
    stem, features = read_analysis(row.xpos)
    # The last derivation decides: a participle is an adjective, and `kétszer` an adverb.
    word_class = (re.findall(r"/([A-Z]\w*)", stem.replace("/Supl", "")) or [""])[-1]
    if word_class == "V":
        return _verb(row, stem, features, place)
    for rule in (uninflected_tags, pronoun_tags, numeral_tags):
        if (found := rule(row, stem, features, place)) is not None:
            return found
    if word_class == "Adj" or "_Manner" in stem:
        return adjective_tags(row, stem, features, place)
    if word_class == "N" or "_Tmp_" in stem:
        return noun_tags(row, stem, features, place)
    if word_class == "CmpdPfx":  # bel- és külföld
        return [make_tag("NOUN", BARE)]
    if word_class == "X":
        return [make_tag("NOUN", BARE) if form in words.TITLES else Tag("X", "_")]
    return []


def _symbol(form: str, place: Place) -> Tag:
    if form in _UNITS and place.relation != "punct":
        return make_tag("NOUN", BARE)
    is_mark = _MARKS.fullmatch(form) and not _EMOTICON.fullmatch(form)
    return Tag("PUNCT" if is_mark or place.relation == "punct" else "SYM", "_")


def voice(lemma: str) -> str:
    """By the verb's ending, whether or not emMorph sees a derivation in it: `tájékoztat`."""
    is_causative = lemma.endswith(("tat", "tet")) and not words.UNDERIVED_VERBS.search(lemma)
    return "Cau" if is_causative else "Act"


def _verb(row: Row, stem: str, features: Features, place: Place) -> list[Tag]:
    form, lemma = row.form.lower(), row.emmorph_lemma.lower()
    if form == "volna":
        is_verb = place.relation not in ("aux", "cop") if place.relation else bool(features)
        tag = make_tag("VERB" if is_verb else "AUX", {**_CONDITIONAL, "Voice": "Act"})
        return [tag] if place.relation or not features else []
    if "VerbForm" not in features or "Case" in features:
        return []
    if form == "szabad" or place.relation == "amod:att" and features.get("Tense") == "Past":
        return adjective_tags(row._replace(lemma=form), "/Adj", BARE, place)
    features = {**features, "Voice": "Cau" if "_Caus" in stem else voice(lemma)}
    if form == "lehetett":
        features["Mood"] = "Ind"
    elif "_Mod" in stem or lemma == "lehet" and "Pot" not in features.get("Mood", ""):
        mood = features.get("Mood", "Ind")
        features["Mood"] = "Pot" if mood == "Ind" else f"{mood},Pot"
    if lemma == "fog" and (features.get("Mood"), features.get("Tense")) != ("Ind", "Pres"):
        return [make_tag("VERB", features)]  # In any other form it means "hold".
    if place.relation in ("cop", "aux"):
        return [make_tag("AUX", features)]
    if not place.relation and lemma in ("van", "lesz", "lehet", "fog"):
        return [make_tag("VERB", features), make_tag("AUX", features)]
    return [make_tag("VERB", features)]
