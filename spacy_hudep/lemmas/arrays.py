"""The arrays that the lemmatizer's compiled code works on."""

from typing import NamedTuple

import numpy as np

from .words import LONGEST_WORD

# The kind of a table entry is a word class, which is below 2**32, plus one of these.
RULES_PER_PREFIX = 1 << 32  # times a prefix's number. A suffix: a place in `Tables.rule_edits`
LEMMA_COUNT = -(1 << 32)  # a lemma: how many forms have it
STEM = -(2 << 32)  # an irregular stem: the edit that makes it a lemma
ENDING_COUNT = -(3 << 32)  # an ending: how many words take it
ANY_CLASS = 0

# Columns of `Words.classes`. A tag is a part of speech together with all its features.
TAG, POS, CAPITALS = range(3)
FEATURE_COUNT = 31
_MOST_CANDIDATES = 32


class Tables(NamedTuple):
    filter_bits: np.ndarray  # with `slots`, a `Table`
    slots: np.ndarray
    rule_edits: np.ndarray  # each rule's edit numbers, closed by -1
    replacement_letters: np.ndarray
    replacement_offsets: np.ndarray
    prefix_letters: np.ndarray  # longest first, and the empty prefix last
    prefix_offsets: np.ndarray
    weights: np.ndarray  # a power of two of them, or none


class Words(NamedTuple):
    letters: np.ndarray  # lower case, at most LONGEST_WORD a word
    offsets: np.ndarray
    classes: np.ndarray  # (words, 3)


class Workspace(NamedTuple):
    suffixes: np.ndarray  # the keys of the word's suffixes, by length
    lemma_suffixes: np.ndarray
    candidates: np.ndarray  # edit numbers, longest suffix first
    features: np.ndarray  # (candidates, FEATURE_COUNT): places in the weights
    scores: np.ndarray


def new_workspace() -> Workspace:
    return Workspace(
        np.empty(LONGEST_WORD + 2, np.uint64),
        np.empty(2 * LONGEST_WORD + 1, np.uint64),
        np.empty(_MOST_CANDIDATES, np.int64),
        np.empty((_MOST_CANDIDATES, FEATURE_COUNT), np.uint64),
        np.empty(_MOST_CANDIDATES, np.float32),
    )
