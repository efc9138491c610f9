"""Words as arrays of code points, for compiled code."""

from codecs import utf_32_le_decode
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy
from numpy import int64, ndarray, uint32, uint64

from ..compiled import inline_kernel

EMPTY_HASH = uint64(0xCBF29CE484222325)


class Spelled(NamedTuple):
    """Words as code points, end to end."""

    letters: ndarray  # in lower case
    typed: ndarray
    offsets: ndarray  # (words + 1,)


def spell(words: Sequence[str]) -> Spelled:
    """The arrays are shared, since each part of an embedder asks for the same words."""
    return _spell(tuple(words))


@lru_cache(maxsize=2)
def _spell(words: tuple[str, ...]) -> Spelled:
    text = "".join(words)
    both = to_letters(fold(text) + text)
    return Spelled(both[: len(text)], both[len(text) :], offsets_of(words))


def offsets_of(texts: Sequence[str]) -> ndarray:
    return numpy.array([0, *accumulate(map(len, texts))], int64)


def to_letters(text: str) -> ndarray:
    # Python has a short cut to this codec, which begins with a byte order mark.
    return numpy.frombuffer(bytearray(text, "utf-32", "surrogatepass"), uint32, -1, 4)


def text_of(letters: ndarray) -> str:
    return utf_32_le_decode(letters.data, "surrogatepass", True)[0]


def fold(text: str) -> str:
    """Lower-case the text letter by letter: İ would become two letters, and Σ look around."""
    return text.replace("İ", "I").replace("Σ", "σ").lower()


@inline_kernel
def extend_hash(state: Any, value: Any) -> Any:
    """Add one code point to a hash that began as `EMPTY_HASH`. Saved weights depend on this."""
    state = (uint64(state) ^ uint64(value)) * uint64(0x9E3779B97F4A7C15)
    return state ^ (state >> uint64(32))
