"""The one way that this package compiles a function with Numba."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from .kernel_cache import KernelCache, short_hash

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered and fused, which vectorizes them, but NaN and infinity keep their meaning.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}


def _compile(function: Function, **options: Any) -> Function:
    if function.__closure__:
        # The name tells a kernel's variants apart, on disk and among the loaded machine code.
        values = [cell.cell_contents for cell in function.__closure__]
        constants = [value.__qualname__ if callable(value) else value for value in values]
        function.__qualname__ += "_" + short_hash(pickle.dumps(constants))
    dispatcher: Any = numba.njit(
        function, nogil=True, fastmath=_FAST_MATH, error_model="numpy", **options
    )
    with suppress(OSError):  # Without its source file a kernel has no key.
        dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compile on first call, and keep the machine code on disk for later processes."""
    return _compile(function, no_cfunc_wrapper=True)


def inline_kernel(function: Function) -> Function:
    """Like `kernel`, for a small function that is merged into the kernels that call it."""
    return _compile(function, no_cfunc_wrapper=True, forceinline=True)


def borrowing_kernel(function: Function) -> Function:
    """Like `kernel`, for a function that neither creates nor returns an array.

    It counts no references, which Numba does for each array of a tuple at each call.
    """
    return _compile(function, no_cfunc_wrapper=True, _nrt=False)


def inner_kernel(function: Function) -> Function:
    """A `borrowing_kernel` that is merged into its callers. It has no entry from Python.

    Unpacking a tuple of arrays from Python takes longer to compile than most such functions.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, register_jitable(_nrt=False, error_model="numpy", **options)(function))
