"""A bounded cache of vectors that depend on the word type alone."""

from collections.abc import Callable, Sequence
from itertools import repeat

import numpy
from numpy import float32, int64, ndarray, uint64

from ..compiled import borrowing_kernel
from ..hash_table import get_value, new_table, set_value
from ..locking import LOCK

CAPACITY = 6144
_STEP = CAPACITY // 4
_NO_VECTORS = numpy.empty((0, 0), float32)


class WordCache:
    """Keyed by the hash of a word's text, which it never needs to resolve.

    widths: of the vectors that each word has. When it is full, the most used words stay.
    """

    def __init__(self, widths: Sequence[int]) -> None:
        self._vectors = [numpy.empty((CAPACITY, width), float32) for width in widths]
        self._keys, self._uses = numpy.zeros(CAPACITY, uint64), numpy.zeros(CAPACITY, int64)
        self._index = new_table(CAPACITY, uint64)
        self._free = numpy.arange(CAPACITY)

    def lookup(
        self, hashes: ndarray, compute: Callable[[list[int]], Sequence[ndarray]]
    ) -> list[ndarray]:
        """Return the vectors of `hashes`, calling `compute` on those that are new."""
        if len(hashes) > _STEP:
            results = [numpy.empty((len(hashes), v.shape[1]), "float32") for v in self._vectors]
            for first in range(0, len(hashes), _STEP):
                step = slice(first, first + _STEP)
                for result, part in zip(results, self.lookup(hashes[step], compute), strict=True):
                    result[step] = part
            return results
        rows, results = numpy.empty(len(hashes), int64), []
        with LOCK:
            if len(self._free) < len(hashes):
                self._keep_only(self._uses.argsort()[CAPACITY // 2 :])
            try:
                n_new = _place(hashes, self._index, self._free, self._keys, self._uses, rows)
                new, self._free = self._free[:n_new], self._free[n_new:]
                computed = compute(self._keys[new].tolist()) if n_new else repeat(_NO_VECTORS)
                for vectors, values in zip(self._vectors, computed, strict=False):
                    results.append(numpy.empty((len(rows), vectors.shape[1]), float32))
                    _store_and_fetch(vectors, new, values, rows, results[-1])
            except BaseException:
                self._keep_only(rows[:0])
                raise
        return results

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
    """`vectors[new] = values`, then `fetched[:] = vectors[rows]`."""
    for word in range(len(new)):
        vector = vectors[new[word]]
        for k in range(len(vector)):
            vector[k] = values[word, k]
    for word in range(len(rows)):
        vector = vectors[rows[word]]
        for k in range(len(vector)):
            fetched[word, k] = vector[k]
