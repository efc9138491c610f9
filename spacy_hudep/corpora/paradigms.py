"""A word's forms with their tags, for generating training and test sentences."""

import re
from collections import Counter, defaultdict
from itertools import accumulate
from math import prod
from typing import NamedTuple

from ..hungarian.tagset import split
from .dictionary import Dictionary
from .nerkor import Tag
from .tag_conventions import voice

# Against 1 for other values. Without these, two thirds of the nouns would end in -é or -éi.
_WEIGHTS = {
    "Number[psed]=Sing": 0.15,
    "Number[psed]=Plur": 0.06,
    "Mood=Pot|Tense=Pres": 0.5,
    "Mood=Pot|Tense=Past": 0.5,
    "Mood=Cnd,Pot|Tense=Pres": 0.5,
    "Definite=2|Number=Sing|Person=1": 4.0,
}


class Cell(NamedTuple):
    """A form, its tag, and the tag's slots as `hungarian.tagset` has them."""

    form: str
    tag: Tag
    slots: dict[str, str]


class Paradigms:
    """Nouns' and verbs' paradigms in the tagging conventions."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._slots: dict[Tag, dict[str, str]] = {}

    def slots(self, tag: Tag) -> dict[str, str]:
        """The value of each slot of a tag's frame."""
        if tag not in self._slots:
            self._slots[tag] = split(f"{tag.feats}|POS={tag.upos}")[1]
        return self._slots[tag]

    def cells(self, lemma: str, upos: str, *, family: bool = False) -> list[Cell]:
        """The standard forms, or with `family` those in -ék. `-nak` is both dative and genitive."""
        analyses = self._dictionary.paradigm(lemma, upos)
        if family:
            usual = {analysis.form for analysis in analyses}
            rare = self._dictionary.paradigm(lemma, upos, rare=True)
            analyses = [a for a in rare if a.form not in usual and _is_family(a.form, a.feats)]
        # `emberének` is "of his man" rather than "of the man's".
        plain = {analysis.form for analysis in analyses if "psed" not in analysis.feats}
        cells = []
        for form, _, found, feats in analyses:
            if found != upos or "psed" in feats and form in plain:
                continue
            if upos == "VERB":
                if re.search("h[ae]t[óő]", form):  # The dictionary conjugates `fürödhető`.
                    continue
                feats = f"{feats.rpartition('Voice=')[0]}Voice={voice(lemma)}"
            for variant in dict.fromkeys([feats, feats.replace("Case=Dat", "Case=Gen")]):
                if slots := self.slots(Tag(upos, variant)):
                    cells.append(Cell(form, Tag(upos, variant), slots))
        return cells


def draw_weights(cells: list[Cell], shared_form: float = 1) -> list[float]:
    """Cumulative weights for drawing one of a word's cells. Some cells share their form."""
    forms = Counter(cell.form for cell in cells)
    return list(
        accumulate(
            prod(_WEIGHTS.get(value, 1) for value in cell.slots.values())
            * (shared_form if forms[cell.form] > 1 else 1)
            for cell in cells
        )
    )


def _is_family(form: str, feats: str) -> bool:
    return "Number=Plur" in feats and "psed" not in feats and "ék" in form[2:] and "kép" not in form


def stem_class(lemma: str, cells: list[Cell]) -> tuple[str, ...]:
    """Equal for words whose stems change alike and take the same endings, in some telling forms."""
    forms = defaultdict(str, {tuple(cell.slots.values()): cell.form for cell in reversed(cells)})
    plural = forms["Case=Nom", "Number=Plur", ""]
    imperative = forms["Mood=Imp|Tense=Pres", "Definite=Ind|Number=Plur|Person=3"]
    past = forms["Mood=Ind|Tense=Past", "Definite=Ind|Number=Sing|Person=3"]
    stem = lemma.removesuffix("ik") if imperative else lemma
    changes = ["" if form.startswith(stem) else "changed" for form in (plural or imperative, past)]
    return (
        *changes,
        lemma[len(stem) :],
        plural[-2:],
        imperative[-5:],
        past[-2:] * past.endswith("tt"),
    )
