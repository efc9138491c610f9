"""An open-addressing table from 64-bit hashes to positive numbers, for compiled code.

A table is a (size, 2) array: a key and a value in each slot, and the value 0 in an empty one.
With `uint32` it keeps only the low half of each key, which with the slot's place tells nearly all
keys apart. Saved lemmatizers hold such tables as they lie in memory.
"""

from typing import Any

import numpy
from numpy import int64, ndarray, uint64

from .compiled import inline_kernel, inner_kernel
from .prefetch import prefetch


def new_table(n_entries: int, dtype: Any) -> ndarray:
    """Room for so many entries, with a third or more to spare. dtype: `uint32` or `uint64`."""
    size = 2
    while size <= 3 * n_entries // 2 + 1:
        size *= 2
    return numpy.zeros((size, 2), dtype)


@inline_kernel
def get_value(table: ndarray, key: Any) -> Any:
    """The key's value, or 0."""
    return int64(table[_find_slot(table, key), 1])


@inline_kernel
def set_value(table: ndarray, key: Any, value: int) -> None:
    slot = _find_slot(table, key)
    table[slot, 0], table[slot, 1] = key, value


@inner_kernel
def prefetch_value(table: ndarray, key: Any) -> None:
    prefetch(table, 2 * int64(_first_slot(table, key)))


@inner_kernel
def _first_slot(table: ndarray, key: Any) -> Any:
    return (uint64(key) >> uint64(32)) & uint64(len(table) - 1)


@inner_kernel
def _find_slot(table: ndarray, key: Any) -> Any:
    """The slot that holds the key, or else the empty one where it belongs."""
    slot = _first_slot(table, key)
    while table[slot, 1] and table[slot, 0] != table.dtype.type(key):
        slot = (slot + uint64(1)) & uint64(len(table) - 1)
    return slot
