"""Whole paradigms in carrier sentences, from the words and sentences of `data/paradigms.json`."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from .paradigms import Cell, Paradigms

HALVES = ("dev", "test")
# All cells are used, but those with -é or -éi would then be two thirds of a noun's.
OWNED_SHARE = 0.06


class Item(NamedTuple):
    """The word at `text[start:]` is right with this lemma and any one of these sets of features."""

    text: str
    start: int
    lemma: str
    upos: str
    feats: list[str]
    stem_class: str


class ParadigmTest:
    def __init__(self, path: Path) -> None:
        self._halves: dict[str, Any] = json.loads(path.read_bytes())

    def words(self, half: str) -> Iterator[tuple[str, str, str]]:
        """The part of speech, stem class and lemma of each word. `!` marks an intransitive verb."""
        for upos, classes in self._halves[half]["words"].items():
            for name, lemmas in classes.items():
                yield from ((upos, name, lemma) for lemma in lemmas.split())

    @property
    def lemmas(self) -> set[str]:
        """Those of both halves, which generated training sentences must leave alone."""
        return {lemma.rstrip("!") for half in HALVES for _, _, lemma in self.words(half)}

    def items(self, half: str, paradigms: Paradigms) -> Iterator[Item]:
        random, carriers = Random(0), self._halves[half]["carriers"]
        for upos, name, word in self.words(half):
            lemma = word.rstrip("!")
            # Two cells with one form and the same carriers cannot be told apart, so both are right.
            forms = defaultdict(list)
            cells = paradigms.cells(lemma, upos)
            variants = Counter(cell.tag for cell in cells)
            for cell in cells:
                kind = _carrier_kind(cell)
                # Where the dictionary allows a noun two forms, one is often odd: `bokort`.
                if upos == "NOUN" and variants[cell.tag] > 1:
                    continue
                if word == lemma or not kind.startswith(("Def", "2")):
                    forms[kind, cell.form].append(cell.tag.feats)
            if not forms:
                raise ValueError(f"The dictionary has no paradigm for {lemma!r}.")
            for (kind, form), feats in forms.items():
                if "psed" in feats[0] and random.random() > OWNED_SHARE:
                    continue
                # The irregular verbs have preverbs, which a command would split off.
                fitting = [c for c in carriers[kind] if name != "irregular" or c[0] != "_"]
                before, _, after = random.choice(fitting).partition("_")
                before = before.replace("a(z)", _article(form))
                text = before + form + after
                yield Item(text[0].upper() + text[1:], len(before), lemma, upos, feats, name)


def _article(form: str) -> str:
    return "az" if form[0] in "aáeéiíoóöőuúüű" else "a"


def _carrier_kind(cell: Cell) -> str:
    """A case, `Inf`, or the definiteness and whether the mood is imperative or conditional."""
    slots = cell.slots
    if "case" in slots:
        return slots["case"].removeprefix("Case=")
    if "person" in slots:
        return "Inf"
    mood = slots["mood"].removeprefix("Mood=").partition("|")[0]
    kind = {"Imp": "Imp", "Imp,Pot": "Purpose", "Cnd": "Cnd", "Cnd,Pot": "Cnd"}.get(mood, "Ind")
    return f"{slots['conjugation'].partition('|')[0].removeprefix('Definite=')} {kind}"
