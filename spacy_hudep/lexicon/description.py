"""A word's readings as a row of flags, for a network to read."""

import numpy as np

from ..compiled import kernel
from .arrays import (
    COMPOUND,
    COST,
    DERIVED,
    END,
    FIRST_VALUE,
    GUESSED,
    HYPHENATED,
    KIND,
    LEMMA_LINK,
    LISTS,
    NAME,
    RESTORED,
    SEEN,
    STEM,
    STEM_LINK,
    Chart,
    Tables,
)
from .search import find_readings, write_tag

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


@kernel
def describe_words(
    tables: Tables,
    columns: np.ndarray,
    name_lists: np.ndarray,
    letters: np.ndarray,
    typed: np.ndarray,
    offsets: np.ndarray,
    chart: Chart,
    flags: np.ndarray,
) -> None:
    """Set the flags of each word, whose `letters` are its `typed` ones in lower case.

    columns: (fields + 2,), where the flags of each field, of restored words and of lists begin.
    name_lists: (sets, lists), which lists each set has.
    """
    links, tag = chart.links, chart.tag
    for number in range(len(flags)):
        start, size = offsets[number], offsets[number + 1] - offsets[number]
        has_capital = size > 0 and letters[start] != typed[start]
        found = find_readings(tables, letters[start : start + size], has_capital, chart)
        flags[number, _UNKNOWN] = 1
        is_exact, is_common, cheapest = False, False, 1 << 20
        for reading in range(found):
            link = chart.readings[reading]
            if not links[link, SEEN] & (RESTORED | NAME | GUESSED):
                is_common, cheapest = True, min(cheapest, links[link, COST])
            is_exact |= is_common or (has_capital and not links[link, SEEN] & (RESTORED | GUESSED))

        for reading in range(found):
            link = chart.readings[reading]
            seen, stem = links[link, SEEN], links[link, STEM_LINK]
            write_tag(tables, chart, reading)
            if seen & RESTORED and is_exact:
                if tag[0] >= FIRST_VALUE and not seen & NAME:
                    flags[number, columns[len(tag)] + tag[0] - FIRST_VALUE] = 1
                continue
            is_bare = links[link, LEMMA_LINK] == link
            if seen & NAME:
                if is_common and links[stem, END] < min(size, _SHORTEST_NAME_IN_A_WORD):
                    continue
                manner = _BARE_NAME if is_bare else _INFLECTED_NAME
                flags[number, _DERIVED_NAME if seen & DERIVED else manner] = 1
                lists = tables.kinds[links[stem, KIND], LISTS]
                for column in range(name_lists.shape[1]):
                    flags[number, columns[len(tag) + 1] + column] |= name_lists[lists, column]
                if is_common and not has_capital and not seen & DERIVED:
                    continue
            elif links[link, COST] > cheapest + 1:
                continue
            elif seen & GUESSED:
                flags[number, _GUESSED] = 1
            elif seen & STEM:
                flags[number, _DERIVED if seen & DERIVED else _COMMON] |= not seen & COMPOUND
                flags[number, _COMPOUND] |= seen & COMPOUND > 0
                flags[number, _BARE_WORD] |= is_bare
            flags[number, _UNKNOWN] &= seen & GUESSED > 0 or not seen & STEM
            flags[number, _HYPHENATED] |= seen & HYPHENATED > 0
            flags[number, _RESTORED] |= seen & RESTORED > 0
            for field in range(len(tag)):
                if tag[field] >= FIRST_VALUE:
                    flags[number, columns[field] + tag[field] - FIRST_VALUE] = 1
