"""The valid analyses of Hungarian words, as frames with slots.

A label is a tag as the morphologizer writes it: `Case=Ine|Number=Sing|POS=NOUN`. Its frame is
`POS=NOUN +case +number +owned`: the features that stay fixed through a paradigm, and the names of
the slots that vary. Any value of one slot goes with any value of the others, so a tagger that picks
a frame and then a value for each slot can give a whole paradigm, and nothing outside it.

A label that belongs to no paradigm here, such as an adverb's or one of another language, is a
frame by itself, without slots.
"""

from collections.abc import Iterable, Mapping

_PERSONS = [f"Number={number}|Person={person}" for number in ("Sing", "Plur") for person in "123"]
_POSSESSORS = ["", *(person.replace("=", "[psor]=") for person in _PERSONS)]
_PERSONAL_CASES = "Nom Acc Dat Ins Cau Ine Ela Ill Sup Del Sbl Ade Abl All"
_CASES = f"{_PERSONAL_CASES} Gen Ter Tra Ess Abs Tem"
_CONJUGATIONS = [f"Definite={kind}|{person}" for kind in ("Ind", "Def") for person in _PERSONS]
_PAST_MOODS = ("Ind", "Pot")  # The past conditional is two words: `ment volna`.

# Each slot's values, as features joined by `|`. The empty value adds no feature.
# Saved taggers depend on these values and their order.
SLOTS: dict[str, tuple[str, ...]] = {
    # The locative (`Győrött`) and the distributive (`fejenként`) follow no other ending, so they
    # are frames of their own.
    "case": tuple(f"Case={case}" for case in _CASES.split()),
    "personal-case": tuple(f"Case={case}" for case in _PERSONAL_CASES.split()),
    "number": tuple(
        f"Number={number}|{possessor}".rstrip("|")
        for possessor in _POSSESSORS
        for number in ("Sing", "Plur")
    ),
    "bare-number": ("Number=Sing", "Number=Plur"),
    "owned": ("", "Number[psed]=Sing", "Number[psed]=Plur"),  # -é and -éi
    "person": tuple(_PERSONS),
    "mood": (
        *(f"Mood={mood}|Tense=Pres" for mood in ("Ind", "Cnd", "Imp", "Pot", "Cnd,Pot", "Imp,Pot")),
        *(f"Mood={mood}|Tense=Past" for mood in _PAST_MOODS),
    ),
    "conjugation": (*_CONJUGATIONS, "Definite=2|Number=Sing|Person=1"),  # The last is -lak.
}

_NOMINALS = [
    "POS=NOUN",
    "POS=PROPN",
    *(f"Degree={degree}|POS=ADJ" for degree in ("Pos", "Cmp", "Sup")),
    *(f"VerbForm=Part{tense}|POS=ADJ" for tense in ("Pres", "Past", "Fut")),
    "NumType=Ord|POS=ADJ",
    "NumType=Card|POS=NUM",
    "NumType=Frac|POS=NUM",
    *(f"Person=3|PronType={kind}|POS=PRON" for kind in ("Dem", "Ind", "Int", "Neg", "Rel", "Tot")),
]

OPEN_FRAMES: tuple[str, ...] = (
    *(f"{fixed} +case +number +owned" for fixed in _NOMINALS),
    "Number=Sing|Person=3|PronType=Rcp|POS=PRON +case +owned",
    "PronType=Prs|POS=PRON +personal-case +person +owned",
    "PronType=Prs|Reflex=Yes|POS=PRON +personal-case +person +owned",
    "Person=3|PronType=Dem|POS=DET +case +bare-number",
    "VerbForm=Fin|Voice=Act|POS=VERB +mood +conjugation",
    "VerbForm=Fin|Voice=Cau|POS=VERB +mood +conjugation",
    "VerbForm=Inf|Voice=Act|POS=VERB +person",
    "VerbForm=Inf|Voice=Cau|POS=VERB +person",
    "VerbForm=Inf|Voice=Act|POS=AUX +person",
    # The copula takes no object, and the future auxiliary has one mood and tense.
    "Definite=Ind|VerbForm=Fin|Voice=Act|POS=AUX +mood +person",
    "Definite=Def|Mood=Ind|Tense=Pres|VerbForm=Fin|Voice=Act|POS=AUX +person",
)


def slots_of(frame: str) -> list[str]:
    """The names of a frame's slots."""
    return frame.split(" +")[1:]


def split(label: str) -> tuple[str, dict[str, str]]:
    """The frame of any label and the value of each of its slots. Features may be in any order."""
    features = set(label.split("|"))
    for frame, fixed in _FIXED.items():
        if not fixed <= features:
            continue
        rest, values = features - fixed, {}
        for slot in slots_of(frame):
            own = frozenset(rest & _FEATURES[slot])
            if own not in _VALUES[slot]:
                break
            rest, values[slot] = rest - own, _VALUES[slot][own]
        else:
            if not rest:
                return frame, values
    return label, {}


def join(frame: str, values: Mapping[str, str]) -> str:
    """The label of a frame with these values, its features in spaCy's order and `POS` last."""
    fixed, *slots = frame.split(" +")
    if not slots:
        return frame
    features = _parts([fixed, *(values[slot] for slot in slots)])
    return "|".join(sorted(features, key=lambda feature: (feature[:4] == "POS=", feature)))


def _parts(values: Iterable[str]) -> frozenset[str]:
    return frozenset(feature for value in values for feature in value.split("|") if feature)


_FIXED = {frame: _parts(frame.split(" +")[:1]) for frame in OPEN_FRAMES}
_FEATURES = {slot: _parts(values) for slot, values in SLOTS.items()}
_VALUES = {slot: {_parts([value]): value for value in values} for slot, values in SLOTS.items()}
