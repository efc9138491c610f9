"""`numpy.empty` and `numpy.zeros` for kernels. The dtype must be given, and no size be negative.

Numba compiles its own versions anew for each dtype and number of dimensions, which would add a
tenth to the first run. These are a few instructions in their caller.
"""

from typing import Any

from numba import types
from numba.core.cgutils import memset, unpack_tuple
from numba.extending import intrinsic


def _allocate(shape: Any, dtype: Any, *, clear: bool) -> Any:
    is_tuple = isinstance(shape, types.BaseTuple)
    axes = types.UniTuple(types.intp, len(shape) if is_tuple else 1)
    kind = types.Array(dtype.dtype, len(axes), "C")

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sizes = unpack_tuple(builder, arguments[0]) if is_tuple else arguments[:1]
        item = context.get_data_type(kind.dtype)
        steps = [context.get_constant(types.intp, context.get_abi_sizeof(item))]
        for size in reversed(sizes):
            steps.insert(0, builder.mul(steps[0], size))
        n_bytes, *strides = steps
        alignment = context.get_preferred_array_alignment(kind.dtype)
        memory = context.nrt.meminfo_alloc_aligned(builder, n_bytes, alignment)
        data = builder.bitcast(context.nrt.meminfo_data(builder, memory), item.as_pointer())
        if clear:
            memset(builder, data, n_bytes, 0)
        array = context.make_array(kind)(context, builder)
        context.populate_array(
            array, data=data, shape=sizes, strides=strides, itemsize=strides[-1], meminfo=memory
        )
        return array._getvalue()

    return kind(axes if is_tuple else types.intp, dtype), emit


def _empty(typing: Any, shape: Any, dtype: Any) -> Any:
    return _allocate(shape, dtype, clear=False)


def _zeros(typing: Any, shape: Any, dtype: Any) -> Any:
    return _allocate(shape, dtype, clear=True)


empty: Any = intrinsic(_empty)
zeros: Any = intrinsic(_zeros)
