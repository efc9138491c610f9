"""Words as arrays of code points, for compiled code."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy
from numpy import ndarray, uint64

from ..compiled import inline_kernel

EMPTY_HASH = uint64(0xCBF29CE484222325)


def code_points(words: Sequence[str]) -> tuple[ndarray, ndarray]:
    """Return all the words' code points, and the (n_words + 1,) offsets of the words."""
    offsets = numpy.fromiter(accumulate(map(len, words), initial=0), numpy.int64, len(words) + 1)
    return numpy.frombuffer("".join(words).encode("utf-32-le"), numpy.uint32), offsets


@inline_kernel
def extend_hash(state: Any, value: Any) -> Any:
    """Add one code point to a hash that began as `EMPTY_HASH`. Saved weights depend on this."""
    state = (uint64(state) ^ uint64(value)) * uint64(0x9E3779B97F4A7C15)
    return state ^ (state >> uint64(32))
