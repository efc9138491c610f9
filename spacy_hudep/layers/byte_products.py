"""The innermost step of a matrix product, with the processor's best instruction for bytes.

Here an int32 input or weight is a quad: four bytes, which belong to four inputs in a row. Weights
are signed and inputs are counted from `ZERO_POINT`. The sums are exact, so they are the same on any
processor. Each function also takes floats, so that a kernel serves training too.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.core.registry import cpu_target

from .lanes import Lanes, address, convert, instruction, repeat, shuffle, write

# Pairs of products may be added in 16 bits: 2 * 255 * 64 is the most that fits.
WEIGHT_RANGE = 64
INPUT_RANGE = 127


class Method(NamedTuple):
    """emit: from a builder and one register each of sums, inputs and weights, the new sums.

    lanes: the int32 in a register.
    columns: how many sums of each of four rows the registers hold at once.
    """

    emit: Callable[..., Any]
    lanes: int
    columns: int
    zero_point: int = 128


def _integers(bits: int, like: Any) -> Any:
    """The type that cuts the same register into integers of this size."""
    return ir.VectorType(ir.IntType(bits), like.type.count * like.type.element.width // bits)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(get_or_insert_function(builder.module, kind, f"llvm.{name}"), arguments)


def _in_one(name: str, bits: int) -> Callable[..., Any]:
    """bits: of the integers as which LLVM takes the inputs and weights."""

    def emit(builder: Any, sums: Any, *factors: Any) -> Any:
        cut = [builder.bitcast(factor, _integers(bits, sums)) for factor in factors]
        return _call(builder, name, sums.type, sums, *cut)

    return emit


def _by_pairs(multiply: str, widen: str) -> Callable[..., Any]:
    def emit(builder: Any, sums: Any, *factors: Any) -> Any:
        cut = [builder.bitcast(factor, _integers(8, sums)) for factor in factors]
        pairs = _call(builder, multiply, _integers(16, sums), *cut)
        return builder.add(sums, _call(builder, widen, sums.type, pairs, pairs.type(1)))

    return emit


def _portably(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    def halves(value: Any, shift_right: Any) -> tuple[Any, Any]:
        bits = value.type(value.type.element.width // 2)
        return shift_right(builder.shl(value, bits), bits), shift_right(value, bits)

    inputs = halves(builder.bitcast(inputs, _integers(16, sums)), builder.lshr)
    weights = halves(builder.bitcast(weights, _integers(16, sums)), builder.ashr)
    pairs = builder.bitcast(builder.add(*map(builder.mul, inputs, weights)), sums.type)
    return builder.add(sums, builder.add(*halves(pairs, builder.ashr)))


# By the feature that it needs, the best first.
METHODS = {
    "avx512vnni": Method(_in_one("x86.avx512.vpdpbusd.512", 32), 16, 64),
    "avxvnni": Method(_in_one("x86.avx512.vpdpbusd.256", 32), 8, 16),
    "avx512bw": Method(_by_pairs("x86.avx512.pmaddubs.w.512", "x86.avx512.pmaddw.d.512"), 16, 64),
    "avx2": Method(_by_pairs("x86.avx2.pmadd.ub.sw", "x86.avx2.pmadd.wd"), 8, 16),
    "ssse3": Method(_by_pairs("x86.ssse3.pmadd.ub.sw.128", "x86.sse2.pmadd.wd"), 4, 8),
    "dotprod": Method(_in_one("aarch64.neon.sdot.v4i32.v16i8", 8), 4, 16, zero_point=0),
}
PORTABLE = Method(_portably, 4, 8)


def choose_method(processor: str, features: str) -> Method:
    """Both as LLVM names them. It may list no features for Apple's processors."""
    present = features.split(",") + ["+dotprod"] * processor.startswith("apple-m")
    return next((METHODS[name] for name in METHODS if f"+{name}" in present), PORTABLE)


_METHOD = choose_method(*cpu_target.target_context.codegen().magic_tuple()[1:])
COLUMNS, ZERO_POINT = _METHOD.columns, _METHOD.zero_point


def by_register(builder: Any, method: Method, *operands: Any) -> Any:
    """Apply the method to vectors whose length is any power of two."""
    count = operands[0].type.count

    def apply(lanes: Any) -> Any:
        return by_register(builder, method, *(shuffle(builder, x, x, lanes) for x in operands))

    if count == method.lanes:
        return method.emit(builder, *operands)
    if count < method.lanes:
        padded = apply(range(2 * count))
        return shuffle(builder, padded, padded, range(count))
    return shuffle(builder, apply(range(count // 2)), apply(range(count // 2, count)), range(count))


@instruction
def multiply_add(typing: Any, sums: Any, value: Any, weights: Any) -> Any:
    """`sums + value * weights`, for one input or one quad of them."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        inputs = repeat(builder, arguments[1], sums.count)
        if sums.dtype == types.int32:
            return by_register(builder, _METHOD, arguments[0], inputs, arguments[2])
        product = builder.fmul(inputs, arguments[2], flags=["contract"])
        return builder.fadd(arguments[0], product, flags=["contract"])

    return sums(sums, sums.dtype, sums), emit


@instruction
def put_input(typing: Any, inputs: Any, index: Any, column: Any, value: Any) -> Any:
    """Store a float or lanes, within `INPUT_RANGE`, in the row of inputs that begins at `index`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        row, result = address(context, builder, signature, arguments), arguments[3]
        if inputs.dtype == types.int32:
            whole, byte = ir.IntType(32), ir.IntType(8)
            row = builder.bitcast(row, byte.as_pointer())
            if isinstance(value, Lanes):
                whole, byte = ir.VectorType(whole, value.count), ir.VectorType(byte, value.count)
            # Cutting off a positive number's fraction rounds it down.
            result = builder.fadd(result, convert(context, builder, _HALF_UP, types.float32, value))
            result = builder.add(builder.fptosi(result, whole), whole(ZERO_POINT - 128))
            result = builder.trunc(result, byte)
        write(builder, builder.gep(row, [arguments[2]]), result)

    return types.void(inputs, index, types.intp, value), emit


_HALF_UP = ir.FloatType()(128.5)


def _to_floats(cast: str, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if signature.return_type == lanes:
            return arguments[0]
        return getattr(builder, cast)(arguments[0], context.get_value_type(signature.return_type))

    floats = Lanes(types.float32, lanes.count) if lanes.dtype == types.int32 else lanes
    return floats(lanes), emit


@instruction
def as_floats(typing: Any, sums: Any) -> Any:
    return _to_floats("sitofp", sums)


@instruction
def view_floats(typing: Any, bits: Any) -> Any:
    """The floats that were stored among quads."""
    return _to_floats("bitcast", bits)
