"""The whitespace between the words of a sentence, as the entity recognizer sees it."""

import numpy
from numpy import ndarray
from spacy.attrs import IDX, ORTH

from .batch import START, Batch
from .characters import count_characters, count_widthless

PLAIN, _WIDE, _LINE_BREAK = range(3)
# A line break is told apart by its line's characters: lists have short lines, wrapped text long.
_LINE_LENGTHS = (24, 44)
N_GAPS = _LINE_BREAK + len(_LINE_LENGTHS) + 1


def read_gaps(batch: Batch) -> ndarray:
    """(n_words + 1,), the kind of gap before each word. Between sentences it is `PLAIN`."""
    columns = batch.token_attributes([ORTH, IDX])
    spaces = numpy.flatnonzero(batch.to_tokens(numpy.zeros(batch.n_words, bool), True))
    strings = batch[0].vocab.strings
    kinds = numpy.array([_kind(strings[key]) for key in columns[spaces, 0].tolist()], int)

    is_break = kinds == _LINE_BREAK
    breaks = spaces[is_break]
    skipped = numpy.append(0, count_characters(batch, [count_widthless]).cumsum())
    docs = batch.token_offsets.searchsorted(breaks, "right") - 1
    skipped_in_doc = skipped[breaks] - skipped[batch.token_offsets[docs]]
    line_ends = columns[breaks, 1].astype(int) - skipped_in_doc
    line_starts = numpy.where(numpy.diff(docs, prepend=-1) == 0, numpy.roll(line_ends, 1), 0)
    kinds[is_break] += numpy.searchsorted(_LINE_LENGTHS, line_ends - line_starts)

    gaps = numpy.full(batch.n_words + 1, PLAIN)
    numpy.maximum.at(gaps, batch.tokens.searchsorted(spaces), kinds)
    gaps[:-1][batch.marks == START] = gaps[-1] = PLAIN
    return gaps


def _kind(whitespace: str) -> int:
    """One extra space is a slip of the finger, and a no-break space is a space."""
    if len(f"{whitespace}.".splitlines()) > 1:
        return _LINE_BREAK
    return _WIDE if "\t" in whitespace or len(whitespace) > 1 else PLAIN
