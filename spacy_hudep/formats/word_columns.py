"""The words of a batch of Docs as columns, which every text format is written from."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy
from numpy.typing import NDArray
from spacy import attrs
from spacy.tokens import Doc

from ..annotations.iob import IOB_INSIDE
from .passages import Passage

_STRINGS = ["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "ENT_TYPE"]
_NAMES = [*_STRINGS, "ENT_IOB", "HEAD", "SENT_START", "IDX", "LENGTH", "IS_SPACE", "SPACY"]
_ATTRIBUTES = [attrs.IDS[name] for name in _NAMES]


class WordColumns:
    """Every word of the Docs in order, without whitespace tokens, in one tree a sentence.

    Token objects would cost more than parsing does, so all is done on arrays of the whole batch.

    starts, ends: Character offsets in the word's own Doc.
    spaces: Whether whitespace, or the end of the Doc, comes before the next word.
    ids: The place in the sentence, from 1.
    heads: The head's place, 0 for a root and -1 if the pipeline has no parser.
    sentences: For each Doc, the range of words in each of its sentences.
    """

    def __init__(self, docs: Sequence[Doc], passages: Sequence[Passage]) -> None:
        self._strings = docs[0].vocab.strings
        self._text_of: Callable[[int], str] = self._strings.__getitem__
        table = numpy.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs])
        numbers = dict(zip(_NAMES, table.view("int64").T, strict=True))
        doc_of = numpy.repeat(numpy.arange(len(docs)), [len(doc) for doc in docs])
        is_sentence = numpy.array([passage.is_sentence for passage in passages])[doc_of]
        is_given = numpy.array([passage.source is not None for passage in passages])[doc_of]
        is_word = (numbers["IS_SPACE"] == 0) | is_given
        kept = numpy.flatnonzero(is_word)
        self._keys = dict(zip(_NAMES, table[kept].T, strict=True))
        self.starts = numbers["IDX"][kept]
        self.ends = self.starts + numbers["LENGTH"][kept]

        # A blank token may hold invisible characters alone, which part words without a space.
        spaced = (numbers["SPACY"] != 0) | _changes(doc_of[::-1])[::-1]
        for index in numpy.flatnonzero(~is_word).tolist():
            spaced[index] |= any(map(str.isspace, self._text_of(int(table[index, 0]))))
        self.spaces = numpy.logical_or.reduceat(spaced, kept)

        opens = _changes(doc_of) | ((numbers["SENT_START"] == 1) & ~is_sentence)
        is_first = _changes(opens.cumsum()[kept])
        firsts, sentence_of = numpy.flatnonzero(is_first), is_first.cumsum() - 1
        self.ids = numpy.arange(len(kept)) - firsts[sentence_of] + 1
        self.sentences: list[list[slice]] = [[] for _ in docs]
        bounds = pairwise([*firsts.tolist(), len(kept)])
        for index, (first, end) in zip(doc_of[kept[firsts]].tolist(), bounds, strict=True):
            self.sentences[index].append(slice(first, end))

        self.heads = numpy.full(len(kept), -1)
        if self._keys["DEP"].any():
            self._attach(_word_heads(numbers["HEAD"], is_word), sentence_of)

        self.has_entity_tags = bool(numbers["ENT_IOB"].any())
        self._entities = self._find_entities(numbers["ENT_IOB"], kept)

    def _attach(self, heads: NDArray, sentence_of: NDArray) -> None:
        """Make the first word with no head in its sentence the root, and hang any others on it.

        There are others where a pipeline has split a sentence that the input gave as one.
        """
        orphans = numpy.flatnonzero((heads < 0) | (sentence_of[heads] != sentence_of))
        roots = orphans[_changes(sentence_of[orphans])]
        heads[orphans] = roots[numpy.searchsorted(roots, orphans, side="right") - 1]
        self.heads = self.ids[heads]
        self.heads[roots] = 0
        self._keys["DEP"][orphans] = self._strings.add("dep")
        self._keys["DEP"][roots] = self._strings.add("ROOT")

    def _find_entities(self, iob: NDArray, kept: NDArray) -> list[tuple[slice, str]]:
        # An entity may have begun on whitespace, so the words are grouped anew into runs.
        opens_run = _changes((iob != IOB_INSIDE).cumsum()[kept]) | (self.ids == 1)
        bounds = numpy.append(numpy.flatnonzero(opens_run), len(kept))
        keys = self._keys["ENT_TYPE"][bounds[:-1]]
        runs = numpy.flatnonzero(keys)
        spans = map(slice, bounds[runs].tolist(), bounds[runs + 1].tolist())
        return list(zip(spans, map(self._text_of, keys[runs].tolist()), strict=True))

    def column(self, attribute: str, convert: Callable[[str], str] = str) -> list[str]:
        """An attribute's text for each word. `convert` is called once for each distinct value."""
        keys, places = numpy.unique(self._keys[attribute], return_inverse=True)
        values = list(map(convert, map(self._text_of, keys.tolist())))
        return numpy.array(values, dtype=object)[places].tolist()

    def entities_in(self, sentence: slice) -> list[tuple[slice, str]]:
        """The range of words and the label of each entity in a sentence."""
        first, end = (
            bisect_left(self._entities, index, key=lambda entity: entity[0].start)
            for index in (sentence.start, sentence.stop)
        )
        return self._entities[first:end]

    def entity_tags(self) -> list[str]:
        """`B-PER`, `I-PER` or the empty string for each word."""
        tags = [""] * len(self.ids)
        for span, label in self._entities:
            tags[span] = [f"B-{label}"] + [f"I-{label}"] * (span.stop - span.start - 1)
        return tags


def _changes(values: NDArray) -> NDArray:
    """Where a value differs from the one before it, counting the first."""
    return numpy.diff(values, prepend=-1) != 0


def _word_heads(offsets: NDArray, is_word: NDArray) -> NDArray:
    """The index among words of each word's nearest ancestor that is a word, or -1."""
    heads = numpy.arange(len(offsets)) + offsets
    # spaCy's own parser does make whitespace a head. Each round doubles the distance skipped.
    for _ in range(len(heads).bit_length()):
        if is_word[heads].all():
            break
        heads = numpy.where(is_word[heads], heads, heads[heads])
    return numpy.where(is_word[heads] & (offsets != 0), is_word.cumsum()[heads] - 1, -1)[is_word]


@lru_cache(maxsize=4096)
def sort_features(features: str) -> str:
    """Features in UD's order, which unlike spaCy's ignores case; empty if there are none."""
    pairs = (pair.partition("=") for pair in features.split("|") if pair not in ("", "_"))
    joined = (f"{name}={','.join(sorted(v.split(','), key=str.lower))}" for name, _, v in pairs)
    return "|".join(sorted(joined, key=str.lower))
