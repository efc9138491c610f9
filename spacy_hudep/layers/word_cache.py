"""A bounded cache of vectors that depend on the word type alone."""

from collections.abc import Callable

import numpy
from numpy import float32, int64, ndarray, uint64

from ..compiled import borrowing_kernel
from ..hash_table import get_value, new_table, set_value
from ..locking import LOCK
from ..prefetch import prefetch_row

CAPACITY = 16_384
# The inputs of so many words' new ones stay in the processor's cache.
_WORDS_AT_ONCE = 512
_WORDS_AHEAD = 3
_NO_VECTORS = numpy.empty((0, 0), float32)


class WordCache:
    """Keyed by the hash of a word's text, which it never needs to resolve.

    When it is full, the most used words stay.
    """

    def __init__(self, width: int) -> None:
        self._vectors = numpy.empty((CAPACITY, width), float32)
        self._keys, self._uses = numpy.zeros(CAPACITY, uint64), numpy.zeros(CAPACITY, int64)
        self._index = new_table(CAPACITY, uint64)
        self._free = numpy.arange(CAPACITY)

    def lookup(self, hashes: ndarray, compute: Callable[[list[int]], ndarray]) -> ndarray:
        """Return the vectors of `hashes`, calling `compute` on those that are new."""
        found = numpy.empty((len(hashes), self._vectors.shape[1]), float32)
        for first in range(0, len(hashes), _WORDS_AT_ONCE):
            part = hashes[first : first + _WORDS_AT_ONCE]
            rows = numpy.empty(len(part), int64)
            with LOCK:
                if len(self._free) < len(part):
                    self._keep_only(self._uses.argsort()[CAPACITY // 4 :])
                try:
                    n_new = _place(part, self._index, self._free, self._keys, self._uses, rows)
                    new, self._free = self._free[:n_new], self._free[n_new:]
                    values = compute(self._keys[new].tolist()) if n_new else _NO_VECTORS
                    _store_and_fetch(self._vectors, new, values, rows, found[first:])
                except BaseException:
                    self._keep_only(rows[:0])
                    raise
        return found

    def _keep_only(self, rows: ndarray) -> None:
        # Halving the counts lets the words of a past topic go in the end.
        uses = self._uses[rows] // 2
        self._index[:], self._uses[:] = 0, 0
        _place(self._keys[rows], self._index, rows, self._keys, self._uses, numpy.empty_like(rows))
        self._uses[rows] += uses
        self._free = numpy.flatnonzero(self._uses == 0)


@borrowing_kernel
def _place(
    hashes: ndarray, index: ndarray, free: ndarray, keys: ndarray, uses: ndarray, rows: ndarray
) -> int:
    """Fill in each word's row, and return how many of the `free` rows new words have taken."""
    n_new = 0
    for word, key in enumerate(hashes):
        row = get_value(index, key) - 1
        if row < 0:
            row, n_new = free[n_new], n_new + 1
            set_value(index, key, row + 1)
            keys[row] = key
        uses[row] += 1
        rows[word] = row
    return n_new


@borrowing_kernel
def _store_and_fetch(
    vectors: ndarray, new: ndarray, values: ndarray, rows: ndarray, fetched: ndarray
) -> None:
    """`vectors[new] = values`, then `fetched[: len(rows)] = vectors[rows]`."""
    for word in range(len(new)):
        vector = vectors[new[word]]
        for k in range(len(vector)):
            vector[k] = values[word, k]
    for word in range(len(rows)):
        prefetch_row(vectors, rows[min(word + _WORDS_AHEAD, len(rows) - 1)])
        vector = vectors[rows[word]]
        for k in range(len(vector)):
            fetched[word, k] = vector[k]
