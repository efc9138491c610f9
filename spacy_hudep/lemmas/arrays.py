"""The arrays that the lemmatizer's compiled code works on."""

from typing import NamedTuple

import numpy

from .words import LONGEST_WORD

# The kind of a table entry is a word class, which is below 2**32, plus one of these.
RULES_PER_PREFIX = 1 << 32  # times a prefix's number. A suffix: a place in `RuleTables.rule_edits`
LEMMA_COUNT = -(1 << 32)  # a lemma: how many forms have it
STEM = -(2 << 32)  # an irregular stem: the edit that makes it a lemma
ENDING_COUNT = -(3 << 32)  # an ending: how many words take it
ANY_CLASS = 0

# Columns of `EncodedWords.classes`. A tag is a part of speech together with all its features.
TAG, POS, CAPITALS = range(3)
FEATURE_COUNT = 31
_MOST_CANDIDATES = 32


class RuleTables(NamedTuple):
    filter_bits: numpy.ndarray  # with `slots`, a `Table`
    slots: numpy.ndarray
    rule_edits: numpy.ndarray  # each rule's edit numbers, closed by -1
    replacement_letters: numpy.ndarray
    replacement_offsets: numpy.ndarray
    prefix_letters: numpy.ndarray  # longest first, and the empty prefix last
    prefix_offsets: numpy.ndarray
    weights: numpy.ndarray  # a power of two of them, or none


class EncodedWords(NamedTuple):
    letters: numpy.ndarray  # lower case, at most LONGEST_WORD a word
    offsets: numpy.ndarray
    classes: numpy.ndarray  # (words, 3)


class Workspace(NamedTuple):
    suffixes: numpy.ndarray  # the keys of the word's suffixes, by length
    lemma_suffixes: numpy.ndarray
    candidates: numpy.ndarray  # edit numbers, longest suffix first
    features: numpy.ndarray  # (candidates, FEATURE_COUNT): places in the weights
    scores: numpy.ndarray


def new_workspace() -> Workspace:
    return Workspace(
        numpy.empty(LONGEST_WORD + 2, numpy.uint64),
        numpy.empty(2 * LONGEST_WORD + 1, numpy.uint64),
        numpy.empty(_MOST_CANDIDATES, numpy.int64),
        numpy.empty((_MOST_CANDIDATES, FEATURE_COUNT), numpy.uint64),
        numpy.empty(_MOST_CANDIDATES, numpy.float32),
    )
