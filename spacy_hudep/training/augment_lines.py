"""Line breaks within sentences: those that a name goes on over, and those that end it."""

from random import Random

import numpy

from ..annotations.iob import IOB_INSIDE, IOB_OUTSIDE
from .draft import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, MORPH, NO_START, POS, SENT_START, TAG, Draft

_PREVIOUS = numpy.array(-1).astype("uint64")


def wrap_lines(draft: Draft, random: Random) -> None:
    """Break the lines at one width, as a mail program or a PDF does."""
    width, used = random.randint(36, 100), 0
    counts = numpy.ones(len(draft.words), int)
    for token, word in enumerate(draft.words):
        if token and draft.spaces[token - 1] and used + len(word) > width and not word.isspace():
            counts[token - 1], used = 2, 0
        used = 0 if "\n" in word else used + len(word) + draft.spaces[token]
    breaks = draft.repeat(counts)[:-1][counts == 2] + 1
    columns = draft.columns
    for token in breaks.tolist():
        draft.words[token], draft.spaces[token - 1], draft.spaces[token] = "\n", 0, 0
        columns[token, [LEMMA, POS, TAG, MORPH]] = 0
        if columns[token, DEP]:
            columns[token, HEAD] = _PREVIOUS
            columns[token, DEP] = draft.vocab.strings.add("dep")
        if columns[token + 1, ENT_IOB] == IOB_INSIDE:
            columns[token, ENT_IOB] = IOB_INSIDE
        elif columns[token, ENT_IOB]:
            columns[token, [ENT_IOB, ENT_TYPE]] = IOB_OUTSIDE, 0


def join_lines(draft: Draft, random: Random) -> None:
    """Make one sentence of some neighbouring lines, as a sentence model may. The trees go."""
    starts = numpy.flatnonzero(draft.columns[1:, SENT_START] == 1) + 1
    for start in starts.tolist():
        if draft.words[start - 1].count("\n") == 1 and random.random() < 0.6:
            draft.columns[start, SENT_START] = NO_START
            draft.columns[:, [HEAD, DEP]] = 0
