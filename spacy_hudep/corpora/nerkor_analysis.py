"""emMorph's analyses, NerKor's native and manually checked tags, as UD features.

NerKor's own FEATS column was converted from these automatically and has faults of its own
(`mit` as a personal pronoun, `minket` in the third person), so the features are read afresh.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from .nerkor import Tag

Features = Mapping[str, str]

_SHARED_CASES = "Nom Acc Dat Ins Ine Ela Ill Del Ade All Abl Ter Cau Ess Loc"
_CASES = {
    **{case: case for case in _SHARED_CASES.split()},
    "Supe": "Sup",
    "Subl": "Sbl",
    "Transl": "Tra",
    "Temp": "Tem",
    "Acc:0": "Acc",
    "EssFor:ként": "Abs",
    "EssFor:képp": "Abs",
    "EssFor:képpen": "Abs",
    "_Distr:nként/Adv": "Dis",
}
_MOODS = {"Prs": "Ind", "Pst": "Ind", "Cond": "Cnd", "Sbjv": "Imp"}
_AGREEMENT = {
    f"{person}{code}": {"Person": person, "Number": number}
    for person in "123"
    for code, number in (("Sg", "Sing"), ("Pl", "Plur"))
}


def _inflections() -> dict[str, dict[str, str]]:
    """The features of each inflectional morpheme."""
    table = {code: {"Case": case} for code, case in _CASES.items()}
    table |= {"Pl": {"Number": "Plur"}, "AnP": {"Number[psed]": "Sing"}, **_AGREEMENT}
    # The family plural -ék has no feature of its own.
    table |= {"Fam.Pl": {"Number": "Plur"}, "AnP.Pl": {"Number[psed]": "Plur"}}
    table |= {"1": {"Person": "1", "Number": "Plur"}, "2": {"Person": "2", "Number": "Plur"}}
    table |= {"Inf": {"VerbForm": "Inf"}, "": {}, "Punct": {}}
    for code, agreement in _AGREEMENT.items():
        possessor = {f"{name}[psor]": value for name, value in agreement.items()}
        table[f"Poss.{code}"] = possessor
        table[f"Pl.Poss.{code}"] = {"Number": "Plur", **possessor}
        # A third of the treebank's personal infinitives add Tense=Pres; the majority is followed.
        table[f"Inf.{code}"] = {"VerbForm": "Inf", **agreement}
    for form, mood in _MOODS.items():
        finite = {"VerbForm": "Fin", "Mood": mood, "Tense": "Past" if form == "Pst" else "Pres"}
        table[f"{form}.1Sg›2"] = {"Definite": "2", **finite, **_AGREEMENT["1Sg"]}
        for code, agreement in _AGREEMENT.items():
            table[f"{form}.Def.{code}"] = {"Definite": "Def", **finite, **agreement}
            table[f"{form}.NDef.{code}"] = {"Definite": "Ind", **finite, **agreement}
    return table


_INFLECTIONS = _inflections()


class EmMorphAnalysis(NamedTuple):
    """`stem` is the word class with its derivations, and whatever else is no known inflection."""

    stem: str
    features: MappingProxyType[str, str]


@lru_cache(maxsize=4096)
def read_analysis(xpos: str) -> EmMorphAnalysis:
    """`[/V][_Mod/V][Prs.Def.3Sg]` has the stem `/V _Mod/V` and the features of its last part.

    A part may also be a feature as UD writes it, such as `[Case=Nom]`.
    """
    stem = []
    features: dict[str, str] = {}
    for morpheme in re.findall(r"\[((?:[^][*]|\[ps..\])*)\*?\]", xpos):
        if morpheme in _INFLECTIONS:
            features |= _INFLECTIONS[morpheme]
        elif feature := re.fullmatch(r"([A-Z]\S+)=([A-Z\d]\S*)", morpheme):
            features[feature[1]] = feature[2]
        else:
            stem.append(morpheme)
    return EmMorphAnalysis(" ".join(stem), MappingProxyType(features))


def make_tag(upos: str, features: Features) -> Tag:
    """A tag with its features in the order of CoNLL-U."""
    pairs = [f"{name}={features[name]}" for name in sorted(features, key=str.lower)]
    return Tag(upos, "|".join(pairs) or "_")
