"""A word's readings as a row of flags, for a network to read."""

import numpy

from ..compiled import borrowing_kernel, inner_kernel
from .arrays import (
    COMPOUND,
    DERIVED,
    FIRST_VALUE,
    GUESSED,
    HYPHENATED,
    LEMMA_END,
    NAME,
    READING_COST,
    READING_LISTS,
    READING_TRAITS,
    RESTORED,
    STEM,
    STEM_END,
    STEM_START,
    Readings,
)

# The first flags. Then come the values of each field, the parts of speech that the word could also
# have if it had lost accents, and the lists of names.
PROPERTIES = (
    "unknown",
    "common word",
    "derived word",
    "compound",
    "ends in a known word",
    "hyphenated",
    "lacks accents",
    "uninflected word",
    "uninflected name",
    "inflected name",
    "derived from a name",
)
(
    _UNKNOWN,
    _COMMON,
    _DERIVED,
    _COMPOUND,
    _GUESSED,
    _HYPHENATED,
    _RESTORED,
    _BARE_WORD,
    _BARE_NAME,
    _INFLECTED_NAME,
    _DERIVED_NAME,
) = range(len(PROPERTIES))
# Too many common words can be read as a shorter name with an ending: min|t.
_SHORTEST_NAME_IN_A_WORD = 5
_NO_COST = 1 << 20


@borrowing_kernel
def describe_words(
    found: Readings,
    entries: numpy.ndarray,
    letters: numpy.ndarray,
    typed: numpy.ndarray,
    offsets: numpy.ndarray,
    columns: numpy.ndarray,
    name_lists: numpy.ndarray,
    flags: numpy.ndarray,
) -> None:
    """Set each word's flags.

    letters, typed, offsets: the words, as in `Spelled`.
    columns: (fields + 1,), where the flags of each field and then of restored words begin.
    name_lists: (sets, lists), which lists each set has.
    """
    for number in range(len(flags)):
        first, last = found.offsets[entries[number]], found.offsets[entries[number] + 1]
        start, end, own = offsets[number], offsets[number + 1], flags[number]
        has_capital = start < end and letters[start] != typed[start]
        own[_UNKNOWN], is_exact, cheapest = 1, False, _NO_COST
        for reading in range(first, last):
            traits = found.rows[reading, READING_TRAITS] & (STEM | RESTORED | NAME | GUESSED)
            is_exact |= traits == STEM or (traits == STEM | NAME and has_capital)
            if traits == STEM:
                cheapest = min(cheapest, found.rows[reading, READING_COST])
        for reading in range(first, last):
            row, tag = found.rows[reading], found.tags[reading]
            traits, size = row[READING_TRAITS], end - start
            lemma_size = found.lemma_offsets[reading + 1] - found.lemma_offsets[reading]
            is_bare = row[LEMMA_END] == size and lemma_size == size
            if traits & RESTORED and is_exact:
                if traits & (STEM | NAME | HYPHENATED) == STEM:
                    own[columns[len(tag)] + tag[0] - FIRST_VALUE] = 1
                continue
            if traits & NAME:
                lists, is_common = name_lists[row[READING_LISTS]], cheapest < _NO_COST
                counts = _describe_name(
                    row, letters[start:end], typed[start:end], is_bare, is_common, lists, own
                )
            else:
                counts = row[READING_COST] <= cheapest + 1
            if counts:
                _describe_word(traits, is_bare, own)
                for field in range(len(tag)):
                    if tag[field] >= FIRST_VALUE:
                        own[columns[field] + tag[field] - FIRST_VALUE] = 1


@inner_kernel
def _describe_name(
    row: numpy.ndarray,
    word: numpy.ndarray,
    typed: numpy.ndarray,
    is_bare: bool,
    is_common: bool,
    lists: numpy.ndarray,
    flags: numpy.ndarray,
) -> bool:
    """Flag the name's lists, and say whether its tag is worth flagging too."""
    traits, size, stem = row[READING_TRAITS], len(word), row[STEM_START]
    if traits & HYPHENATED and word[stem] == typed[stem]:  # 2017-ben, but Big-Ben
        return False
    if is_common and row[STEM_END] < min(size, _SHORTEST_NAME_IN_A_WORD):
        return False
    manner = _BARE_NAME if is_bare else _INFLECTED_NAME
    flags[_DERIVED_NAME if traits & DERIVED else manner] = 1
    for column in range(len(lists)):
        flags[len(flags) - len(lists) + column] |= lists[column]
    return word[0] != typed[0] or not is_common or traits & DERIVED > 0


@inner_kernel
def _describe_word(traits: int, is_bare: bool, flags: numpy.ndarray) -> None:
    if traits & (STEM | NAME | GUESSED) == STEM:
        flags[_COMPOUND if traits & COMPOUND else _DERIVED if traits & DERIVED else _COMMON] = 1
        flags[_BARE_WORD] |= is_bare
    flags[_UNKNOWN] &= traits & (STEM | GUESSED) != STEM
    flags[_GUESSED] |= traits & GUESSED > 0
    flags[_HYPHENATED] |= traits & HYPHENATED > 0
    flags[_RESTORED] |= traits & RESTORED > 0
