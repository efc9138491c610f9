"""Functions that kernels call, compiled only as a part of their callers.

Numba optimizes each function alone and makes machine code of it, and then does both again in each
caller. It has no option to leave out the first round, which nothing ever runs.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable


class _Unfinished(JITCodeLibrary):
    """LLVM code that can be linked into a kernel, but not run."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def inline_calls(callee: Callable[..., Any], body: Callable[..., Any], **options: Any) -> None:
    """Where a kernel calls `callee`, merge `body` into it. options: those of `numba.njit`."""

    @cache
    def translate(*arguments: Any) -> Any:
        flags: Any = Flags()
        context = cpu_target.target_context
        cpu_target.options.parse_as_flags(flags, {"nopython": True, "forceinline": True, **options})
        flags.no_compile = flags.no_cpython_wrapper = True
        library = _Unfinished(context.codegen(), body.__qualname__)
        typing = cpu_target.typing_context
        result = compile_extra(typing, context, body, arguments, None, flags, {}, library)
        return result.signature, result.fndesc, library

    @wraps(body)
    def infer(*arguments: Any) -> Any:
        return translate(*arguments)[0]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _, descriptor, library = translate(*signature.args)
        context.add_linking_libs([library])
        return context.call_internal(builder, descriptor, signature, arguments)

    type_callable(callee)(lambda context: infer)
    lower_builtin(callee, types.VarArg(types.Any))(emit)
