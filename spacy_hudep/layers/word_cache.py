"""A bounded cache of one vector per word type."""

from collections.abc import Callable
from itertools import filterfalse

import numpy
from numpy import ndarray

from ..locking import LOCK

CAPACITY = 6144
_STEP = CAPACITY // 4


class WordCache:
    """Keyed by the hash of a word's text, which it never needs to resolve. Emptied when full."""

    def __init__(self, width: int) -> None:
        self._rows: dict[int, int] = {}
        self._vectors = numpy.empty((CAPACITY, width), "float32")

    def lookup(self, hashes: ndarray, compute: Callable[[list[int]], ndarray]) -> ndarray:
        """Return the vectors of `hashes`, calling `compute` once on those that are new."""
        if len(hashes) > _STEP:
            vectors = numpy.empty((len(hashes), self._vectors.shape[1]), "float32")
            for first in range(0, len(hashes), _STEP):
                vectors[first : first + _STEP] = self.lookup(hashes[first : first + _STEP], compute)
            return vectors
        keys = hashes.tolist()
        with LOCK:
            if len(self._rows) + len(keys) > CAPACITY:
                self._rows.clear()
            rows = self._rows
            if new := list(dict.fromkeys(filterfalse(rows.__contains__, keys))):
                first, end = len(rows), len(rows) + len(new)
                self._vectors[first:end] = compute(new)
                rows.update(zip(new, range(first, end), strict=True))
            found = numpy.fromiter(map(rows.__getitem__, keys), numpy.intp, len(keys))
            return self._vectors.take(found, axis=0)
