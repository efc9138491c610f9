"""The Hunspell dictionary's morphological fields, as features of UD Hungarian-Szeged.

A step is a field's value, such as `POSS_SG_1` or `sÁg_ABSTRACT_noun`. In features, `POS` is the
part of speech, `Potential` is kept apart from `Mood`, and an empty value removes a feature.
"""

import re
from collections.abc import Mapping, Sequence

from .nerkor import Tag
from .nerkor_analysis import make_tag

Features = dict[str, str]

_NOMINATIVE = {"Case": "Nom", "Number": "Sing"}
_NOT_NOMINAL = dict.fromkeys(("Case", "Number", "NumType", "Degree"), "")
_NOT_FINITE = dict.fromkeys(("Definite", "Mood", "Number", "Person", "Tense"), "")
NOUN = {"POS": "NOUN", **_NOMINATIVE}
PROPER_NOUN = {"POS": "PROPN", **_NOMINATIVE}
_ADJECTIVE = {"POS": "ADJ", "Degree": "Pos", **_NOMINATIVE}
_NUMERAL = {"POS": "NUM", "NumType": "Card", **_NOMINATIVE}
_PRONOUN = {"POS": "PRON", "Person": "3", **_NOMINATIVE}
VERB = {"POS": "VERB", "Definite": "Ind", "Mood": "Ind", "Number": "Sing", "Person": "3"}
VERB |= {"Tense": "Pres", "VerbForm": "Fin", "Voice": "Act"}
_WORD_CLASSES = {
    "noun": NOUN,
    "noun_prs": PROPER_NOUN,
    "abr": NOUN,
    "adj": _ADJECTIVE,
    "adj_num": _NUMERAL,
    **dict.fromkeys(("vrb", "verb"), VERB),
    **dict.fromkeys(("noun_pron", "noun_ind", "adj_wh", "adj_num_wh", "adj_uni"), _PRONOUN),
    **dict.fromkeys(("adv", "adv_pron", "neg", "part", "prv", "twin"), {"POS": "ADV"}),
    **dict.fromkeys(("det", "det_def", "det_indef"), {"POS": "DET"}),
    **dict.fromkeys(("sentint", "sent"), {"POS": "INTJ"}),
    "post": {"POS": "ADP"},
    "con": {"POS": "CCONJ"},  # The dictionary has one class for all conjunctions.
}
_PRONOUN_TYPES = {
    "Neg": "se",
    "Tot": "mind(?!az|ez|ama|eme)|valamennyi",
    "Rel": "a(ki|mi|mel|mek|men|hány)",
    "Int": "(ki|mi|mely|melyik|milyen|mekkora|mennyi|hány|hányadik|miféle|minő)$",
    "Dem": "(ugyan|mind|am|em)?([ae]z|[io]ly|[ae]nnyi|[ae]kkora|[ae]fféle)|[ae]m[ae]$",
    "Rcp": "egymás",
}

_NUMBERS = {"SG": "Sing", "PL": "Plur"}
_CASES = "ACC Acc DAT Dat INSTR Ins TRANS Tra CAUS/FIN Cau INE Ine ELA Ela ILL Ill SUE Sup DEL Del"
_CASES += " SBL Sbl ADE Ade ABL Abl ALL All TERM Ter ESS Ess FORM Abs TEMP Tem"
_INFLECTIONS: dict[str, Features] = {
    **{step: {"Case": case} for step, case in re.findall(r"(\S+) (\S+)", _CASES)},
    **dict.fromkeys(("An_MODE_adv", "Ul_MODE_adv", "lAg_MODE_adv"), {"Case": "Ess"}),
    **dict.fromkeys(("képp_MODE_adv", "képpen_MODE_adv"), {"Case": "Abs"}),
    "nként_PERIOD_adv": {"Case": "Dis"},
    "stUl_COMITATIVE_adv": {"Case": "Com"},
    **dict.fromkeys(("PLUR", "PL", "FAM", "ék_FAMILIAR_noun"), {"Number": "Plur"}),
    **dict.fromkeys(("POSSESSEE", "POSS"), {"Number[psed]": "Sing"}),
    **dict.fromkeys(("bb_COMPARATIVE_adj", "bbik_DESIGNATE_adj"), {"Degree": "Cmp"}),
    "szOr_MULTIPLICATION_adv": {"POS": "ADV", **_NOT_NOMINAL},
    "hAt_MODAL_vrb": {"Potential": "Yes"},
    "ni_INFINITIVE_inf": {**_NOT_FINITE, "VerbForm": "Inf"},
}
_DERIVATIONS = {
    r"Ó_|hAtÓ_": {"POS": "ADJ", "VerbForm": "PartPres", **_NOMINATIVE},
    r"tt_": {"POS": "ADJ", "VerbForm": "PartPast", **_NOMINATIVE},
    r"AndÓ_": {"POS": "ADJ", "VerbForm": "PartFut", **_NOMINATIVE},
    r"vA_|vÁn_": {"POS": "ADV", "VerbForm": "Conv"},
    r"tAt_": {**VERB, "Voice": "Cau"},
    r"dik_": {"POS": "ADJ", "NumType": "Ord", **_NOMINATIVE},
    r"d_FR": {**_NUMERAL, "NumType": "Frac"},
    r"dikA_": {**NOUN, "Number[psor]": "Sing", "Person[psor]": "3"},
    r"szerte_|szOrtA_": {"POS": "ADV"},
    r".*_vrb": VERB,
    r".*_\(?noun": NOUN,
    r".*_adj": _ADJECTIVE,
}
_FINITE = re.compile(r"(\w+?)[_/](INDIC|COND|IMPER)_(INDEF_|DEF_)?(SG|PL)_(\d)(_OBJ_2)?").fullmatch
_PERSONAL = re.compile(r"(POSS_|INF_|noun_ref_)?(SG|PL)_(\d)").fullmatch
_MOODS = {"INDIC": "Ind", "COND": "Cnd", "IMPER": "Imp"}
_AFTER_VERBS = re.compile(r"PRES|PAST|SUBJ|INF|(ni|vA|vÁn|Ó|Ás|tt|tAt|gAt|AndÓ|Ódik|nék)_|hAt")
# The steps of a word's dictionary form.
UNINFLECTED = frozenset(["NOM", "PRES_INDIC_INDEF_SG_3"])


def word_class(name: str, lemma: str) -> Features | None:
    """The features of a word of that `po:` class in its dictionary form, if it is a word."""
    if name.startswith("noun_ref"):
        return {**_PRONOUN, "PronType": "Prs", "Reflex": "Yes", **inflection([name])}
    if name == "abr" and not lemma.islower():
        return PROPER_NOUN
    features = _WORD_CLASSES.get(name)
    if features is _PRONOUN:
        kinds = (kind for kind, start in _PRONOUN_TYPES.items() if re.match(start, lemma))
        return {**_PRONOUN, "PronType": next(kinds, "Ind")}
    return features


def derivation(steps: Sequence[str]) -> tuple[int, Features]:
    """How many steps make the lemma, and its features. Without a derivation, 0 and none."""
    for count in range(len(steps), 0, -1):
        if steps[count - 1] not in _INFLECTIONS and "SUPERLATIVE" not in steps[count - 1]:
            for start, features in _DERIVATIONS.items():
                if re.match(start, steps[count - 1]):
                    return count, features
    return 0, {}


def inflection(steps: Sequence[str]) -> Features:
    """The features that these steps change."""
    features: Features = {}
    for step in steps:
        if step == "PLUR" and "Number[psed]" in features:
            features["Number[psed]"] = "Plur"
        elif step in _INFLECTIONS:
            features |= _INFLECTIONS[step]
        elif finite := _FINITE(step):
            tense, mood, definite, number, person, has_object = finite.groups()
            features |= {
                "Definite": "2" if has_object else "Def" if definite == "DEF_" else "Ind",
                "Mood": _MOODS[mood],
                "Number": _NUMBERS[number],
                "Person": person,
                "Tense": "Past" if tense == "PAST" else "Pres",
            }
        elif personal := _PERSONAL(step):
            kind, number, person = personal.groups()
            if kind == "INF_":
                features |= _INFLECTIONS["ni_INFINITIVE_inf"]
            elif kind is None:
                features["PronType"] = "Prs"
            owner = "[psor]" if kind == "POSS_" else ""
            features |= {f"Number{owner}": _NUMBERS[number], f"Person{owner}": person}
    if any("SUPERLATIVE" in step for step in steps):
        features["Degree"] = "Sup"
    return features


def follows_verbs(steps: Sequence[str]) -> bool:
    return _AFTER_VERBS.match(steps[0]) is not None


def to_tag(features: Mapping[str, str]) -> Tag:
    features = {name: value for name, value in features.items() if value}
    if features.pop("Potential", ""):
        mood = features.get("Mood", "Ind")
        features["Mood"] = "Pot" if mood == "Ind" else f"{mood},Pot"
    if features.get("Degree") in ("Cmp", "Sup"):
        features.pop("VerbForm", "")  # A participle that is compared has become an adjective.
    upos = features.pop("POS", "X")
    return make_tag(upos, features)
