"""Deciding sentence boundaries: the rules that outrank a model's scores, and writing to Docs."""

import numpy
from numpy import int64, ndarray, uint64
from spacy.attrs import ENT_IOB, SENT_START

from ..compiled import kernel
from .batch import INSIDE, START, UNDECIDED, Batch
from .iob import IOB_INSIDE
from .layout import PARAGRAPH

# Longer "sentences" are split, even against preset boundaries, since parsing can be quadratic.
MAX_SENTENCE_WORDS = 1000


@kernel
def needs_boundaries(marks: ndarray) -> bool:
    """Whether a boundary is undecided or a sentence is too long."""
    length = 0
    for mark in marks:
        length = 1 if mark == START else length + 1
        if mark == UNDECIDED or length > MAX_SENTENCE_WORDS:
            return True
    return False


def set_boundaries(batch: Batch, layout: ndarray, scores: ndarray, *, write: bool = True) -> None:
    """Decide every open boundary in the batch, and its Docs. A positive score favours a start.

    Preset boundaries come first, then blank lines, then preset entities, then the scores.
    """
    columns = batch.token_attributes([SENT_START, ENT_IOB])
    marks = _decide(batch.marks, layout, scores, batch.tokens, columns)
    batch.mark(marks)
    if write:
        batch.write([SENT_START], token_marks(batch, columns[:, 0]).view(uint64))


@kernel
def _decide(
    preset: ndarray, layout: ndarray, scores: ndarray, tokens: ndarray, columns: ndarray
) -> ndarray:
    marks = preset.copy()
    for word in range(len(marks)):
        if marks[word] == UNDECIDED:
            free = columns[tokens[word], 1] != IOB_INSIDE
            starts = layout[word] == PARAGRAPH or (free and scores[word] > 0)
            marks[word] = START if starts else INSIDE
    last = 0
    for word in range(len(marks)):
        if marks[word] == START:
            last = word
        elif word - last == MAX_SENTENCE_WORDS:
            best = word
            for other in range(last + MAX_SENTENCE_WORDS // 4, word):
                if scores[other] > scores[best] and columns[tokens[other], 1] != IOB_INSIDE:
                    best = other
            marks[best], last = START, best
    return marks


def token_marks(batch: Batch, preset: ndarray) -> ndarray:
    """Each token's mark. Whitespace stays with the sentence before it, unless preset otherwise."""
    if not batch.has_whitespace:
        return batch.marks
    return _token_marks(batch.marks, batch.tokens, batch.token_offsets, preset.astype(int64))


@kernel
def _token_marks(marks: ndarray, tokens: ndarray, offsets: ndarray, preset: ndarray) -> ndarray:
    result = numpy.full(len(preset), INSIDE, int64)
    word = 0
    for doc in range(len(offsets) - 1):
        first, end = offsets[doc], offsets[doc + 1]
        if first < end:
            result[first] = START
        previous = -1
        while word < len(tokens) and tokens[word] < end:
            opener = token = tokens[word]
            if marks[word] == START and previous >= 0:
                while preset[opener] != START and opener > previous + 1:
                    opener -= 1
                result[opener if preset[opener] == START else token] = START
            previous = token
            word += 1
    return result
