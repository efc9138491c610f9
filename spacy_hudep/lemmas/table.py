"""A hash table from (kind, text) to a positive number, for compiled code to read.

It holds no text, only fingerprints, and is stored as it lies in memory, so it loads at once.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from zlib import crc32

import numpy

from ..compiled import inline_kernel, kernel
from ..hash_table import get_value, new_table, set_value
from ..layers.spellings import offsets_of, to_letters

# A key starts from this and takes in the letters of its text from the last to the first, so one
# pass over a word gives the keys of all of its suffixes.
EMPTY_TEXT = numpy.uint64(0x243F6A8885A308D3)

# A filter with a bit for each key, and a `hash_table`. Most look-ups fail, and the filter is small
# enough to stay in cache.
Table = tuple[numpy.ndarray, numpy.ndarray]


@lru_cache(maxsize=4096)
def kind_of(*parts: str) -> int:
    """A number that stands for a name, the same in every process."""
    return crc32("\t".join(parts).encode("utf-8", "surrogatepass"))


def pack(texts: Sequence[str]) -> tuple[numpy.ndarray, numpy.ndarray]:
    """All code points end to end, and the `len(texts) + 1` offsets that bound each text."""
    return to_letters("".join(texts)), offsets_of(texts)


def build_table(entries: Mapping[tuple[int, str], int]) -> Table:
    slots = new_table(len(entries), numpy.uint32)
    table = (numpy.zeros(len(slots), numpy.uint8), slots)
    kinds = numpy.array([kind for kind, _ in entries], numpy.int64)
    values = numpy.array(list(entries.values()), numpy.int64)
    _fill(table, kinds, *pack([text for _, text in entries]), values)
    return table


@inline_kernel
def mix(key: numpy.uint64, number: int) -> numpy.uint64:
    product = (numpy.uint64(key) ^ numpy.uint64(number)) * numpy.uint64(0x9E3779B97F4A7C15)
    return product ^ (product >> numpy.uint64(29))


@inline_kernel
def _filter_bit(bits: numpy.ndarray, key: numpy.uint64) -> tuple[numpy.uint64, numpy.uint64]:
    return (key >> numpy.uint64(32)) & numpy.uint64(len(bits) - 1), numpy.uint64(1) << (
        key >> numpy.uint64(61)
    )


@inline_kernel
def look_up(table: Table, text_key: numpy.uint64, kind: int) -> int:
    """The value of a text of a kind, or 0."""
    bits, slots = table
    key = mix(text_key, kind)
    byte, bit = _filter_bit(bits, key)
    return get_value(slots, key) if bits[byte] & bit else 0


@kernel
def _fill(
    table: Table,
    kinds: numpy.ndarray,
    letters: numpy.ndarray,
    offsets: numpy.ndarray,
    values: numpy.ndarray,
) -> None:
    bits, slots = table
    for entry in range(len(values)):
        key = EMPTY_TEXT
        for position in range(offsets[entry + 1] - 1, offsets[entry] - 1, -1):
            key = mix(key, letters[position])
        key = mix(key, kinds[entry])
        byte, bit = _filter_bit(bits, key)
        bits[byte] |= bit
        set_value(slots, key, values[entry])
