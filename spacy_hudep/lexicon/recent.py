"""The readings of the latest words, so that the lemmatizer does not repeat the encoder's search."""

import numpy

from ..compiled import borrowing_kernel
from ..hash_table import get_value, new_table, set_value
from ..layers.spellings import EMPTY_HASH, Spelled, extend_hash
from .arrays import USUAL_READINGS, Tables, new_readings
from .search import find_readings

CAPACITY = 4096


class RecentReadings:
    """`found` has an entry for each distinct word, and is only ever added to."""

    def __init__(self, tables: Tables) -> None:
        self.found = new_readings(tables, CAPACITY, USUAL_READINGS * CAPACITY)
        self._tables, self._index, self._count = tuple(tables), new_table(CAPACITY, numpy.uint64), 0

    def add(self, words: Spelled, entries: numpy.ndarray) -> bool:
        """Fill in each word's entry. False if out of room, and then nothing more may be added."""
        known = self._count
        if known + len(entries) > CAPACITY:
            return False
        self._count = _number_words(words.typed, words.offsets, self._index, known, entries)
        return self._count == known or find_readings(
            self._tables, *words, entries, known, self.found
        )


@borrowing_kernel
def _number_words(
    typed: numpy.ndarray,
    offsets: numpy.ndarray,
    index: numpy.ndarray,
    count: int,
    entries: numpy.ndarray,
) -> int:
    """Give new words the numbers from `count` on, and return the new count."""
    for number in range(len(entries)):
        key = EMPTY_HASH
        for place in range(offsets[number], offsets[number + 1]):
            key = extend_hash(key, typed[place])
        entries[number] = get_value(index, key) - 1
        if entries[number] < 0:
            entries[number], count = count, count + 1
            set_value(index, key, count)
    return count
