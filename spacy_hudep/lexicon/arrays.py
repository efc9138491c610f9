"""The arrays that the lexicon's compiled code works on.

A word is a chain of pieces: prefixes, stems, derivational suffixes and endings. Each piece belongs
to a group, and names the class, a set of groups, that the next piece must come from. Pieces that
differ in their text alone share a kind.
"""

from typing import NamedTuple

import numpy

from ..allocation import empty
from ..compiled import inline_kernel

# A longer token is no word.
LONGEST_WORD = 64
_MOST_LINKS = 384
# Room for so many readings a word is nearly always enough.
USUAL_READINGS = 3

# A piece's traits.
FINAL = 1  # a word may end with it
STEM = 2
DERIVED = 4  # it makes a new lemma out of the pieces before it
JOINS = 8  # a compound may go on after it
NOMINAL = 16  # a compound needs such a piece after its last joint
NAME = 32
DEGREE_PREFIX = 64  # it is no part of the lemma, and its label overrides the others
TAKES_DEGREE_PREFIX = 128
SUBSTANDARD = 256  # it is read, but never written
RARE = 512  # a more usual form has the same tag
# A chain has the traits of its pieces since the last joint, and these.
RESTORED = 1024  # the word lacks the chain's accents
COMPOUND = 2048
GUESSED = 4096  # it begins with letters that the lexicon does not know
HYPHENATED = 8192  # a hyphen joins two words, or an ending to unknown letters

# Columns of `Tables.kinds`. Its lemma is the text so far less CUT letters, and then replacement
# ADDED, which is -1 if the piece keeps the lemma. Kind 0 stands for joints and unknown letters.
GROUP, NEXT_CLASS, LABEL, CUT, ADDED, TRAITS, LISTS = range(7)
# The first classes: what may begin a word, a compound's later part, or follow unknown letters.
AT_START, AT_JOINT, AT_HYPHEN, EMPTY_CLASS = range(4)
# Groups below this one have the stems and prefixes. The suffixes are few and often looked up, so
# they have an index of their own, which stays in the processor's cache.
FIRST_SUFFIX_GROUP = 8
# Values in `Tables.labels`. A field's own values follow them.
INHERITED, ABSENT, FIRST_VALUE = range(3)

# Columns of `Chart.links`. A link is a piece at the end of a chain, whose earlier links are found
# through PARENT. NEIGHBOUR is another link with the same END. SEEN has the chain's traits.
PARENT, NEIGHBOUR, END, TEXT, KIND, CLASS, SEEN, COST, LEMMA_LINK, STEM_LINK = range(10)
NO_TEXT = -1
DERIVATION_COST, JOINT_COST, GUESS_COST = 1, 4, 12
# Columns of `Readings.rows`: the chain's traits and cost, its last stem's lists of names and bounds
# in the word, and where the last piece of its lemma ends.
READING_TRAITS, READING_COST, READING_LISTS, STEM_START, STEM_END, LEMMA_END = range(6)


class Tables(NamedTuple):
    codes: numpy.ndarray  # for each code point up to the last known one, its place in `alphabet`
    alphabet: numpy.ndarray  # code points; the first stands for unknown letters
    unaccented: numpy.ndarray  # for each code, that of the letter without its accents
    letters: numpy.ndarray  # the codes of the stems' and then the suffixes' distinct texts
    offsets: numpy.ndarray  # (texts + 1,) into `letters`
    # `hash_table`s from an unaccented text to the number + 1 of the first of its spellings
    stem_index: numpy.ndarray
    suffix_index: numpy.ndarray
    first_piece: numpy.ndarray  # (texts + 1,) into `pieces`
    pieces: numpy.ndarray  # each piece's kind
    kinds: numpy.ndarray
    classes: numpy.ndarray  # (classes, groups / 8): a bit for each group
    labels: numpy.ndarray  # (labels, fields); the first field is the part of speech
    replacement_letters: numpy.ndarray  # code points
    replacement_offsets: numpy.ndarray


class Chart(NamedTuple):
    codes: numpy.ndarray  # the word
    last_link: numpy.ndarray  # for each position, the latest link that ends there, or -1
    links: numpy.ndarray


class Readings(NamedTuple):
    """The whole chains of many words. Each word has an entry, which equal words may share."""

    offsets: numpy.ndarray  # (entries + 1,) into the next three
    rows: numpy.ndarray
    tags: numpy.ndarray  # (readings, fields)
    lemma_offsets: numpy.ndarray  # (readings + 1,)
    lemma_letters: numpy.ndarray  # lower-case code points


@inline_kernel
def new_chart() -> Chart:
    return Chart(
        empty(LONGEST_WORD, numpy.uint8),
        empty(LONGEST_WORD + 1, numpy.int32),
        empty((_MOST_LINKS, STEM_LINK + 1), numpy.int32),
    )


def new_readings(tables: Tables, entries: int, room: int) -> Readings:
    return Readings(
        numpy.zeros(entries + 1, numpy.int64),
        numpy.empty((room, LEMMA_END + 1), numpy.int32),
        numpy.empty((room, tables.labels.shape[1]), numpy.uint8),
        numpy.zeros(room + 1, numpy.int64),
        numpy.empty(16 * room + 2 * LONGEST_WORD, numpy.uint32),
    )
