"""The words of a batch of Docs as columns, which every text format is written from."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy
from numpy.typing import NDArray
from spacy import attrs
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ..annotations.iob import IOB_BEGIN, IOB_INSIDE
from .extras import NO_EXTRAS, ONTONOTES, Extras, format_confidence
from .passages import Passage

_STRINGS = ["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "ENT_TYPE"]
_NAMES = [*_STRINGS, "ENT_IOB", "HEAD", "SENT_START", "IDX", "LENGTH", "IS_SPACE", "SPACY"]
_ATTRIBUTES = [attrs.IDS[name] for name in _NAMES]


class Mention(NamedTuple):
    words: slice
    label: str
    confidence: float | None


class Mentions:
    """Entities or other spans, in order. None overlaps another or crosses a sentence."""

    def __init__(self, mentions: Iterable[Mention], n_words: int) -> None:
        self._mentions, self._n_words = list(mentions), n_words

    def within(self, sentence: slice) -> list[Mention]:
        first, end = (
            bisect_left(self._mentions, index, key=lambda mention: mention.words.start)
            for index in (sentence.start, sentence.stop)
        )
        return self._mentions[first:end]

    def tags(self) -> list[str]:
        """`B-PER`, `I-PER` or the empty string for each word."""
        tags = [""] * self._n_words
        for words, label, _ in self._mentions:
            tags[words] = [f"B-{label}"] + [f"I-{label}"] * (words.stop - words.start - 1)
        return tags

    def confidences(self) -> list[str]:
        """Each one's confidence at its first word, and the empty string at all other words."""
        column = [""] * self._n_words
        for words, _, confidence in self._mentions:
            column[words.start] = format_confidence(confidence)
        return column


class WordColumns:
    """Every word of the Docs in order, without whitespace tokens, in one tree a sentence.

    Token objects would cost more than parsing does, so all is done on arrays of the whole batch.

    starts, ends: Character offsets in the word's own Doc.
    spaces: Whether whitespace, or the end of the Doc, comes before the next word.
    ids: The place in the sentence, from 1.
    heads: The head's place, 0 for a root and -1 if the pipeline has no parser.
    sentences: For each Doc, the range of words in each of its sentences.
    entities, ontonotes: The second is None unless `extras` asks for it.
    arc_confidences: For each word, or None unless `extras` asks for them.
    """

    def __init__(
        self, docs: Sequence[Doc], passages: Sequence[Passage], extras: Extras = NO_EXTRAS
    ) -> None:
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
        self._kept = kept
        marks = _Marks(numbers["ENT_IOB"], table[:, _NAMES.index("ENT_TYPE")], None)
        if extras.confidence:
            marks = _mark_spans(docs, [doc.ents for doc in docs], with_confidence=True)
        self.entities = self._find_mentions(marks)
        self.ontonotes = None
        if extras.ontonotes:
            # Another pipeline's spans may overlap, which a tag for each word cannot say.
            groups = [filter_spans(doc.spans.get(ONTONOTES, ())) for doc in docs]
            self.ontonotes = self._find_mentions(_mark_spans(docs, groups, extras.confidence))
        self.arc_confidences = self._judge_arcs(docs) if extras.confidence else None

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

    def _judge_arcs(self, docs: Sequence[Doc]) -> list[float | None]:
        """An arc that `_attach` has made is not the parser's, and has no confidence."""
        tokens = [token for doc in docs for token in doc]
        words = zip(self._kept.tolist(), self._keys["DEP"].tolist(), strict=True)
        return [
            _rounded(tokens[index]._.arc_confidence) if tokens[index].dep == label else None
            for index, label in words
        ]

    def _find_mentions(self, marks: "_Marks") -> Mentions:
        # An entity may have begun on whitespace, so the words are grouped anew into runs.
        opens_run = _changes((marks.iob != IOB_INSIDE).cumsum()[self._kept]) | (self.ids == 1)
        bounds = numpy.append(numpy.flatnonzero(opens_run), len(self._kept))
        runs = numpy.flatnonzero(marks.labels[self._kept[bounds[:-1]]])
        firsts = self._kept[bounds[runs]]
        words = map(slice, bounds[runs].tolist(), bounds[runs + 1].tolist())
        labels = map(self._text_of, marks.labels[firsts].tolist())
        sure = [None] * len(runs) if marks.confidences is None else marks.confidences[firsts]
        return Mentions(map(Mention, words, labels, sure), len(self._kept))

    def column(self, attribute: str, convert: Callable[[str], str] = str) -> list[str]:
        """An attribute's text for each word. `convert` is called once for each distinct value."""
        keys, places = numpy.unique(self._keys[attribute], return_inverse=True)
        values = list(map(convert, map(self._text_of, keys.tolist())))
        return numpy.array(values, dtype=object)[places].tolist()


class _Marks(NamedTuple):
    """Spans as a value for each token of the batch."""

    iob: NDArray
    labels: NDArray
    confidences: NDArray | None


def _mark_spans(
    docs: Sequence[Doc], groups: Sequence[Iterable[Span]], with_confidence: bool
) -> _Marks:
    size, offset = sum(map(len, docs)), 0
    iob, labels = numpy.zeros(size, "int64"), numpy.zeros(size, "uint64")
    confidences = numpy.full(size, None)
    for doc, spans in zip(docs, groups, strict=True):
        for span in filter(len, spans):
            tokens = slice(offset + span.start, offset + span.end)
            iob[tokens], labels[tokens] = IOB_INSIDE, span.label
            iob[tokens.start] = IOB_BEGIN
            if with_confidence:
                confidences[tokens] = _rounded(span._.confidence)
        offset += len(doc)
    return _Marks(iob, labels, confidences)


def _rounded(confidence: float | None) -> float | None:
    return None if confidence is None else round(confidence, 3)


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
