"""Destinations that appear whole or not at all."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from .loading import CommandError

Write = Callable[[bytes], object]

_SHARD_NAME = re.compile(r"\d{6,}\.spacy")


@contextmanager
def open_file(path: Path | None) -> Iterator[Write]:
    """Write to standard output, or to a file that is replaced only if all goes well."""
    # Renaming over a device or a named pipe would replace it rather than write to it.
    if path is None or (path.exists() and not path.is_file()):
        with open(path or sys.stdout.fileno(), "wb", closefd=path is not None) as stream:
            yield partial(_write_now, stream)
        return
    with _staging(path) as (draft, target):
        with draft.open("wb") as file:
            yield file.write
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _write_now(stream: BinaryIO, data: bytes) -> None:
    stream.write(data)
    stream.flush()


@contextmanager
def open_shards(path: Path | None) -> Iterator[Write]:
    """Write each piece to a numbered file, in a folder that is replaced only if all goes well."""
    if path is None:
        raise CommandError("docbin output is a folder: name it with --output")
    _check_replaceable(path)
    with _staging(path) as (draft, target):
        draft.mkdir()
        numbers = count(1)
        yield lambda data: (draft / f"{next(numbers):06}.spacy").write_bytes(data)
        if target.exists():
            _check_replaceable(path)
            shutil.copymode(target, draft)
            target.rename(draft.with_name("replaced"))
        draft.rename(target)


def _check_replaceable(folder: Path) -> None:
    if folder.exists() and not all(_SHARD_NAME.fullmatch(name) for name in os.listdir(folder)):
        raise CommandError(f"{folder}: holds files other than shards; name a new or empty folder")


@contextmanager
def _staging(path: Path) -> Iterator[tuple[Path, Path]]:
    """A temporary name on the target's own file system, and the target behind any links."""
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise CommandError(f"{path}: is read-only")
    try:
        folder = TemporaryDirectory(prefix=".hudep-", dir=target.parent)
    except OSError as error:
        raise CommandError(f"{path}: cannot write in its folder: {error.strerror}") from None
    with folder as name:
        yield Path(name, "draft"), target
