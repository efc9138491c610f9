"""A hash table from (kind, text) to a positive number, for compiled code to read.

It holds no text, only fingerprints, and is stored as it lies in memory, so it loads at once.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from ..compiled import inline_kernel, kernel
from ..hash_table import get_value, new_table, set_value
from ..layers.spellings import offsets_of, to_letters

# A key starts from this and takes in the letters of its text from the last to the first, so one
# pass over a word gives the keys of all of its suffixes.
EMPTY_TEXT = np.uint64(0x243F6A8885A308D3)

# A filter with a bit for each key, and a `hash_table`. Most look-ups fail, and the filter is small
# enough to stay in cache.
Table = tuple[np.ndarray, np.ndarray]


@lru_cache(maxsize=4096)
def kind_of(*parts: str) -> int:
    """A number that stands for a name, the same in every process."""
    return crc32("\t".join(parts).encode("utf-8", "surrogatepass"))


def pack(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """All code points end to end, and the `len(texts) + 1` offsets that bound each text."""
    return to_letters("".join(texts)), offsets_of(texts)


def build_table(entries: Mapping[tuple[int, str], int]) -> Table:
    slots = new_table(len(entries), np.uint32)
    table = (np.zeros(len(slots), np.uint8), slots)
    kinds = np.array([kind for kind, _ in entries], np.int64)
    values = np.array(list(entries.values()), np.int64)
    _fill(table, kinds, *pack([text for _, text in entries]), values)
    return table


@inline_kernel
def mix(key: np.uint64, number: int) -> np.uint64:
    product = (np.uint64(key) ^ np.uint64(number)) * np.uint64(0x9E3779B97F4A7C15)
    return product ^ (product >> np.uint64(29))


@inline_kernel
def _filter_bit(bits: np.ndarray, key: np.uint64) -> tuple[np.uint64, np.uint64]:
    return (key >> np.uint64(32)) & np.uint64(len(bits) - 1), np.uint64(1) << (key >> np.uint64(61))


@inline_kernel
def look_up(table: Table, text_key: np.uint64, kind: int) -> int:
    """The value of a text of a kind, or 0."""
    bits, slots = table
    key = mix(text_key, kind)
    byte, bit = _filter_bit(bits, key)
    return get_value(slots, key) if bits[byte] & bit else 0


@kernel
def _fill(
    table: Table,
    kinds: np.ndarray,
    letters: np.ndarray,
    offsets: np.ndarray,
    values: np.ndarray,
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
