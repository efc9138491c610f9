"""Compiled kernels on disk.

Numba's own cache keys a kernel by its file alone, although it has compiled in the constants and
kernels of other files. It also raises on a damaged file or a full disk, and does not read a folder
that it cannot write to.
"""

import os
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

import numba
from llvmlite.binding import add_symbol
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime._nrt_python import c_helpers
from numba.core.serialize import dumps
from numba.core.sigutils import normalize_signature
from numba.misc.appdirs import user_cache_dir

# Parsing the files with `ast` would add a noticeable pause to every start.
_RELATIVE_IMPORTS = re.compile(r"from (\.+)([\w.]*) import (\([^)]*\)|.*)").findall
_DIGEST_SIZE = 32


class KernelCache(NullCache):
    """One file for each version of a kernel, named after everything that its code depends on.

    A file holds the compiled code after its SHA-256 digest.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._source = Path(function.__code__.co_filename)
        self._name = re.sub(r"[^\w.]", "", f"{self._source.stem}.{function.__qualname__}")
        # Now, since a running process may first call the kernel after the files are upgraded.
        self._stamp = _stamp_sources(self._source)

    def load_overload(self, signature: Any, context: Any) -> CompileResult | None:
        _link_runtime()
        for file in self._files(signature, context.codegen()):
            with suppress(OSError):
                data = file.read_bytes()
                digest, payload = data[:_DIGEST_SIZE], data[_DIGEST_SIZE:]
                if sha256(payload).digest() == digest:
                    return CompileResult._rebuild(context, *pickle.loads(payload))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        """Where nothing can be written, each process compiles for itself."""
        if result.library.has_dynamic_globals:  # addresses that only this process has
            return
        payload = dumps(result._reduce())
        for file in self._files(signature, result.codegen):
            with suppress(OSError):
                _write_whole(file, sha256(payload).digest() + payload)
                self._remove_outdated()
                return

    def _files(self, signature: Any, codegen: Any) -> Iterator[Path]:
        types = list(map(str, normalize_signature(signature)[0]))
        tools = sys.implementation.cache_tag, numba.__version__
        variant = short_hash(repr((types, tools, codegen.magic_tuple())).encode())
        chosen = numba.config.CACHE_DIR  # type: ignore[attr-defined]
        preferred = chosen or self._source.with_name("__pycache__")
        for folder in (preferred, user_cache_dir("spacy_hudep", appauthor=False)):
            yield Path(folder, f"{self._name}-{self._stamp}-{variant}.kernel")

    def _remove_outdated(self) -> None:
        """Only beside the source: other folders may serve several installed versions."""
        for file in self._source.with_name("__pycache__").glob(f"{self._name}-*.kernel"):
            if self._stamp not in file.name:
                file.unlink()


@cache
def _link_runtime() -> None:
    """Name the C functions of Numba's runtime, which is all that saved machine code needs.

    Numba's own cache sets up the whole compiler for this, which takes 0.1 seconds and 30 MB.
    """
    for name, address in c_helpers.items():
        add_symbol(name if name.startswith("_") else f"NRT_{name}", address)


def short_hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _write_whole(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(uuid4().hex)
    try:
        unfinished.write_bytes(data)
        os.replace(unfinished, file)
    finally:
        unfinished.unlink(missing_ok=True)


@cache
def _stamp_sources(source: Path) -> str:
    """A hash of the file and of all that it reaches by relative imports."""
    files = [source]
    for file in files:
        files += [imported for imported in _read_source(file)[1] if imported not in files]
    return short_hash("".join(_read_source(file)[0] for file in files).encode())


@cache
def _read_source(file: Path) -> tuple[str, list[Path]]:
    """The file's hash, and the files that it imports."""
    text = file.read_text("utf-8")
    imported = []
    for dots, module, names in _RELATIVE_IMPORTS(text):
        target = file.parents[len(dots) - 1].joinpath(*module.split("."))
        if target.is_dir():
            imported += [target / f"{name}.py" for name in ["__init__", *re.findall(r"\w+", names)]]
        else:
            imported.append(target.with_suffix(".py"))
    return short_hash(text.encode()), list(filter(Path.exists, dict.fromkeys(imported)))
