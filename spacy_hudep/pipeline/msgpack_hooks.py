"""Spares srsly a search of all registries for each msgpack message.

`nlp.pipe(n_process=2)` packs and unpacks every Doc, and each time srsly lists the entry points of
all installed packages and every registered function, in search of encoders and decoders. That takes
longer than analysing a paragraph. The answer changes only when a function is registered.
"""

from collections.abc import Callable
from typing import Any

import catalogue
from srsly import msgpack


class _Remembered:
    """A registry's `get_all`, which searches again when any registry has changed."""

    def __init__(self, get_all: Callable[[], dict[str, Any]]) -> None:
        self._get_all = get_all
        self._last: tuple[list[Any] | None, dict[str, Any]] = None, {}

    def __call__(self) -> dict[str, Any]:
        registered, (known, found) = list(catalogue.REGISTRY.values()), self._last
        if registered != known:
            found = self._get_all()
            self._last = registered, found
        return dict(found)


def remember_hooks() -> None:
    for name in ("msgpack_encoders", "msgpack_decoders"):
        registry = getattr(msgpack, name, None)  # Older srsly has none.
        if registry and not isinstance(registry.get_all, _Remembered):
            registry.get_all = _Remembered(registry.get_all)
