"""Several numbers as one value in a kernel, which the compiler keeps in vector registers.

Numba vectorizes simple loops by itself, but holds no sums in registers across an outer loop. These
are LLVM's portable vectors: on a processor with narrower registers, each takes several.

`+`, `-`, `*` and `/` work on floats, and a scalar stands for itself in every lane. An `index`
counts the items of a contiguous array as if it were flat, and is not checked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy import ndarray

from ..compiled import inline_kernel
from ..prefetch import CACHE_LINE


class Lanes(types.Type):
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Lanes({dtype} x {count})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        item = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(item, kind.count))


def instruction(define: Callable[..., Any]) -> Any:
    """A function for kernels. From its arguments' types, `define` gives its signature and code."""
    return intrinsic(prefer_literal=True)(define)


def shuffle(builder: Any, first: Any, second: Any, lanes: Any) -> Any:
    """Pick lanes, which are numbered through both vectors."""
    lanes = list(lanes)
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def repeat(builder: Any, scalar: Any, count: int) -> Any:
    empty = ir.VectorType(scalar.type, 1)(ir.Undefined)
    one = builder.insert_element(empty, scalar, ir.IntType(32)(0))
    return shuffle(builder, one, one, [0] * count)


def convert(context: Any, builder: Any, value: Any, source: Any, target: Any) -> Any:
    """A scalar or lanes as the type `target`. Lanes change only from one float to another."""
    if not isinstance(target, Lanes):
        return context.cast(builder, value, source, target)
    if not isinstance(source, Lanes):
        return repeat(builder, context.cast(builder, value, source, target.dtype), target.count)
    cast = builder.fpext if source.dtype.bitwidth < target.dtype.bitwidth else builder.fptrunc
    return cast(value, context.get_value_type(target))


def address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of the item that the first two arguments name: an array and an index."""
    array, index = signature.args[:2]
    assert array.layout == "C"
    data = context.make_array(array)(context, builder, arguments[0]).data
    return builder.gep(data, [context.cast(builder, arguments[1], index, types.intp)])


def write(builder: Any, pointer: Any, value: Any) -> None:
    builder.store(value, builder.bitcast(pointer, value.type.as_pointer()), align=1)


@instruction
def load(typing: Any, array: Any, index: Any, count: Any) -> Any:
    """count: a constant."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = context.get_value_type(signature.return_type).as_pointer()
        item = address(context, builder, signature, arguments)
        return builder.load(builder.bitcast(item, pointer), align=1)

    return Lanes(array.dtype, count.literal_value)(array, index, count), emit


@instruction
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        value = convert(context, builder, arguments[2], lanes, Lanes(array.dtype, lanes.count))
        write(builder, address(context, builder, signature, arguments), value)

    return types.void(array, index, lanes), emit


def _limit(comparison: str, x: Any, limit: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value, bound = arguments[0], convert(context, builder, arguments[1], limit, x)
        return builder.select(builder.fcmp_ordered(comparison, value, bound), bound, value)

    return x(x, limit), emit


@instruction
def at_least(typing: Any, x: Any, limit: Any) -> Any:
    """For a float or lanes of them. NaN stays."""
    return _limit("<", x, limit)


@instruction
def at_most(typing: Any, x: Any, limit: Any) -> Any:
    return _limit(">", x, limit)


def _define_operator(function: Any, name: str) -> None:
    def result(left: Any, right: Any) -> Lanes | None:
        return next((kind for kind in (left, right) if isinstance(kind, Lanes)), None)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs, target = zip(arguments, signature.args, strict=True), signature.return_type
        left, right = (convert(context, builder, value, kind, target) for value, kind in pairs)
        return getattr(builder, name)(left, right, flags=["contract"])

    type_callable(function)(lambda context: result)
    for operands in ((Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes)):
        lower_builtin(function, *operands)(emit)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def aligned_copy(array: ndarray) -> ndarray:
    copy = aligned.__wrapped__(array.size, array).reshape(array.shape)  # type: ignore[attr-defined]
    copy[...] = array
    return copy


@inline_kernel
def aligned(length: int, like: ndarray) -> ndarray:
    """A buffer that starts on a cache line, which doubles the speed of loading from it."""
    buffer = numpy.empty(length + CACHE_LINE, like.dtype)
    skip = (-numpy.int64(buffer.ctypes.data) % CACHE_LINE) // like.itemsize
    return buffer[skip : skip + length]
