"""The reference annotation of Examples, lined up with the words that a model sees."""

from collections.abc import Sequence
from typing import Any

import numpy
from numpy import int64, ndarray
from spacy.training import Example

from .batch import INSIDE, START, UNDECIDED, Batch


class Gold:
    """A word that is not one to one with a reference word has no gold annotation.

    batch: the predicted Docs, divided into the reference's sentences.
    reference: the reference Docs.
    sources: (batch.n_words,), each word's reference word, or -1.
    marks: (batch.n_words,), the reference's sentence boundaries, `UNDECIDED` where it has none.
    """

    def __init__(self, examples: Sequence[Example]) -> None:
        self.batch = Batch(example.predicted for example in examples)
        self.reference = Batch(example.reference for example in examples)
        if numpy.array_equal(self.batch.hashes, self.reference.hashes):
            self.sources, self.marks = numpy.arange(self.batch.n_words), self.reference.marks
        else:
            self.sources, self.marks = self._align(examples)
        self.batch.mark(numpy.where(self.marks == UNDECIDED, self.batch.marks, self.marks))

    def _align(self, examples: Sequence[Example]) -> tuple[ndarray, ndarray]:
        batch, reference = self.batch, self.reference
        word_at = reference.to_tokens(numpy.arange(reference.n_words), -1)
        sources = numpy.full(batch.n_tokens, -1, int64)
        marks = numpy.full(batch.n_tokens, INSIDE, int64)
        offsets = zip(examples, batch.token_offsets, reference.token_offsets, strict=False)
        for example, offset, reference_offset in offsets:
            alignment = example.alignment
            forth, back = alignment.x2y, alignment.y2x
            tokens = numpy.flatnonzero(forth.lengths)
            matches = forth.data[(forth.lengths.cumsum() - forth.lengths)[tokens]]
            words = word_at[reference_offset + matches]
            opens = (back.data[(back.lengths.cumsum() - back.lengths)[matches]] == tokens) & (
                words >= 0
            )
            whole = (forth.lengths[tokens] == 1) & (back.lengths[matches] == 1)
            sources[offset + tokens[whole]] = words[whole]
            marks[offset + tokens[opens]] = reference.marks[words[opens]]
        marks = marks[batch.tokens]
        marks[batch.word_offsets[:-1][numpy.diff(batch.word_offsets) > 0]] = START
        return sources[batch.tokens], marks

    def aligned(self, reference_values: ndarray, missing: Any = -1) -> ndarray:
        """Turn one value per reference word into one per predicted word."""
        return numpy.append(reference_values, numpy.array(missing, reference_values.dtype))[
            self.sources
        ]
