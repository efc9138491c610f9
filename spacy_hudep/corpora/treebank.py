"""The files of the model-labelled treebank, whose formats `data/treebank/README.md` describes."""

import os.path
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..formats.lines import InputError, read_lines
from .nerkor import Tag
from .places import Arc
from .sentences import Reading


class Key(NamedTuple):
    """Which sentence of the corpora a line is about."""

    genre: str
    source: str
    number: str


class Tree(NamedTuple):
    arcs: list[Arc]
    path: Path
    line: int

    def fitting(self, words: list[str]) -> list[Arc]:
        """The arcs, which must be one for each of these words."""
        if len(words) != len(self.arcs):
            cause = f"{len(self.arcs)} arcs for a sentence of {len(words)} tokens"
            raise InputError(self.path, self.line, cause)
        return self.arcs


class Choice(NamedTuple):
    """A labeller's pick among a word's readings. The tag `_` says that none is right."""

    tag: Tag
    edit: str

    def apply(self, word: str, readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
        """What is left of the readings. Where the rules have since decided, they stand."""
        if len(readings) < 2:
            return readings
        if self.tag.upos == "_":
            return ()
        tagged = tuple(reading for reading in readings if reading.tag == self.tag)
        exact = tuple(reading for reading in tagged if edit(word, reading.lemma) == self.edit)
        return exact or tagged or readings


def edit(word: str, lemma: str) -> str:
    """A lemma without its text: how many letters the word loses, and which it gains."""
    shared = len(os.path.commonprefix([word.lower(), lemma.lower()]))
    return f"{len(word) - shared}{lemma[shared:]}" if lemma else "_"


def read_trees(folder: Path, part: str) -> dict[Key, Tree]:
    """The trees of `train`, `dev` or `test`, in the order of their files."""
    trees: dict[Key, Tree] = {}
    for path in sorted((folder / part).glob("*.tsv")):
        for line, (source, number, arcs) in _read_fields(path, 3):
            key = Key(path.stem, source, number)
            try:
                if key in trees:
                    raise ValueError(f"the sentence has a tree on line {trees[key].line} too")
                trees[key] = Tree(_parse_arcs(arcs), path, line)
            except ValueError as error:
                raise InputError(path, line, str(error)) from None
    return trees


def _parse_arcs(text: str) -> list[Arc]:
    arcs = []
    for item in text.split():
        head, _, relation = item.partition("|")
        if not head.isdecimal() or not relation or (head == "0") != (relation == "root"):
            raise ValueError(f"{item!r} is not `head|relation` or `0|root`")
        arcs.append(Arc(int(head), relation))
    children: dict[int, list[int]] = {}
    for number, arc in enumerate(arcs, 1):
        children.setdefault(arc.head, []).append(number)
    reached = children.get(0, [])[:1]
    for number in reached:
        reached += children.get(number, [])
    if len(reached) != len(arcs):
        raise ValueError("the arcs are not one tree")
    return arcs


def read_choices(folder: Path, part: str) -> dict[Key, dict[int, Choice]]:
    """The labellers' choices for each sentence, by the word's index."""
    choices: dict[Key, dict[int, Choice]] = {}
    for path in sorted((folder / "choices" / part).glob("*.tsv")):
        for line, (source, number, position, upos, feats, change) in _read_fields(path, 6):
            if not position.isdecimal():
                raise InputError(path, line, f"{position!r} is not a token's number")
            sentence = choices.setdefault(Key(path.stem, source, number), {})
            sentence[int(position) - 1] = Choice(Tag(upos, feats), change)
    return choices


def read_participles(folder: Path) -> dict[str, bool]:
    """Whether each word that looks like a participle is one, where a labeller has said."""
    path = folder / "choices" / "participles.tsv"
    participles = {}
    for line, (word, kind) in _read_fields(path, 2) if path.exists() else ():
        if kind not in ("adjective", "participle"):
            raise InputError(path, line, f"{kind!r} is neither `adjective` nor `participle`")
        participles[word] = kind == "participle"
    return participles


def _read_fields(path: Path, count: int) -> Iterator[tuple[int, list[str]]]:
    for number, line in read_lines(path):
        if line.strip():
            if len(fields := line.strip().split("\t")) != count:
                raise InputError(path, number, f"expected {count} fields, found {len(fields)}")
            yield number, fields
