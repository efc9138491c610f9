"""Asking the processor for memory ahead of its use, in compiled code.

A new word is looked up in many places of tables that are too large for the processor's cache. One
look-up after another waits for each place in turn; prefetched, they all arrive together.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy import ndarray

from .compiled import inner_kernel

CACHE_LINE = 64
_BYTE, _NUMBER = ir.IntType(8), ir.IntType(32)
# LLVM's options: for reading, into the nearest cache, as data.
_OPTIONS = [_NUMBER(0), _NUMBER(3), _NUMBER(1)]


def _prefetch(typing_context: Any, array: Any, place: Any) -> Any:
    """`prefetch(array, place)` asks for `array.flat[place]`. A place outside it does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), _BYTE.as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, _NUMBER, _NUMBER, _NUMBER])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, *_OPTIONS])
        return context.get_dummy_value()

    return types.none(array, types.intp), generate


prefetch: Any = intrinsic(_prefetch)


@inner_kernel
def prefetch_row(table: ndarray, row: int) -> None:
    for column in range(0, table.shape[1], CACHE_LINE // table.itemsize):
        prefetch(table, row * table.shape[1] + column)
