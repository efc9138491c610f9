"""The one way that this package compiles a function with Numba."""

import gc
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial, update_wrapper
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler import Compiler

from .inlining import inline_calls
from .kernel_cache import KernelCache, short_hash

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered and fused, which vectorizes them, but NaN and infinity keep their meaning.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}
_OPTIONS: dict[str, Any] = {
    "fastmath": _FAST_MATH,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,  # They fuse expressions of whole arrays, where kernels have loops.
}


class _Compiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        """Numba makes so many objects that the garbage collector would search them all the time."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(func)
        finally:
            if was_collecting:
                gc.enable()


def _compile(function: Function, **options: Any) -> Function:
    if function.__closure__:
        # The name tells a kernel's variants apart, on disk and among the loaded machine code.
        values = [cell.cell_contents for cell in function.__closure__]
        constants = [value.__qualname__ if callable(value) else value for value in values]
        function.__qualname__ += "_" + short_hash(pickle.dumps(constants))
    dispatcher: Any = numba.njit(
        function, nogil=True, pipeline_class=_Compiler, **_OPTIONS, **options
    )
    with suppress(OSError):  # Without its source file a kernel has no key.
        dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compile on first call, and keep the machine code on disk for later processes."""
    return _compile(function)


def inline_kernel(function: Function) -> Function:
    """Like `kernel`, for a small function that is merged into the kernels that call it."""
    # Numba must not recognize the kernel, or it would compile it whole for each caller's types.
    entry = update_wrapper(partial(kernel(function)), function)
    inline_calls(entry, function, _nrt=True, **_OPTIONS)
    return cast(Function, entry)


def borrowing_kernel(function: Function) -> Function:
    """Like `kernel`, for a function that neither creates nor returns an array.

    It counts no references, which Numba does for each array of a tuple at each call.
    """
    return _compile(function, _nrt=False)


def inner_kernel(function: Function) -> Function:
    """A `borrowing_kernel` that is merged into its callers. Python calls it uncompiled."""
    inline_calls(function, function, _nrt=False, **_OPTIONS)
    return function
