"""The one lock around state that threads share, which a fork never finds taken.

A forked process has only the thread that forked, so a lock that another thread held would stay
locked there for ever, with its data half written. A fork therefore waits for this lock, and for
Numba's, under which kernels are compiled and loaded.
"""

import os
import threading
from functools import cached_property
from typing import Any, TypeVar

from numba.core.compiler_lock import global_compiler_lock

Value = TypeVar("Value")

LOCK = threading.RLock()

if hasattr(os, "register_at_fork"):
    # A fork takes them in the reverse order, as does a thread that compiles while it holds `LOCK`.
    for _lock in (global_compiler_lock, LOCK):
        os.register_at_fork(
            before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
        )


class locked_cached_property(cached_property[Value]):
    """Before Python 3.12, `cached_property` computes under a lock of its own."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        with LOCK:
            return super().__get__(instance, owner)
