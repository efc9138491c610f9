"""Destinations that are replaced only by a whole result. What a failed run finished is kept."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from gzip import GzipFile
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ..formats.files import write_whole
from ..formats.suffixes import is_compressed
from .loading import CommandError

Write = Callable[[bytes], object]

_SHARD_NAME = re.compile(r"\d{6,}\.spacy")
_MOST_LINKS = 40


@contextmanager
def open_file(path: Path | None) -> Iterator[Write]:
    """Write to standard output, or to a file that is replaced only if all goes well."""
    path = path or Path("-")
    descriptor = sys.stdout.fileno() if path == Path("-") else _find_descriptor(path)
    # Renaming over a device or a named pipe would replace it rather than write to it.
    if descriptor is not None or (path.exists() and not path.is_file()):
        place = path if descriptor is None else descriptor
        with open(place, "wb", closefd=descriptor is None) as file, _packing(file, path) as stream:
            yield partial(_write_now, stream)
        return
    with _staging(path) as (draft, target):
        finished = 0

        def write(data: bytes) -> None:
            nonlocal finished
            _write_now(stream, data)
            finished += len(data)

        try:
            with draft.open("wb") as file, _packing(file, path) as stream:
                yield write
        except BaseException:
            if finished:
                if not is_compressed(path):
                    os.truncate(draft, finished)  # A full disk leaves half a piece.
                _keep_part(draft, target)
            raise
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _find_descriptor(path: Path) -> int | None:
    """The open descriptor that a name such as /dev/stdout stands for.

    The file behind it is the shell's to truncate or append to, so it is not opened anew.
    """
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
            return int(path.name)
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    raise CommandError(f"{path}: too many levels of symbolic links")


@contextmanager
def _packing(file: BinaryIO, path: Path) -> Iterator[BinaryIO | GzipFile]:
    if is_compressed(path):
        with GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
            yield packed
    else:
        yield file


def _write_now(stream: BinaryIO | GzipFile, data: bytes) -> None:
    stream.write(data)
    stream.flush()


@contextmanager
def open_shards(path: Path | None) -> Iterator[Write]:
    """Write each piece to a numbered file, in a folder that is replaced only if all goes well."""
    if path is None or is_compressed(path):
        raise CommandError("docbin output is a folder of compressed files: name it with --output")
    _check_replaceable(path)
    with _staging(path) as (draft, target):
        draft.mkdir()
        numbers = count(1)
        try:
            yield lambda data: write_whole(draft / f"{next(numbers):06}.spacy", data)
            _check_replaceable(path)
        except BaseException:
            if os.listdir(draft):
                _keep_part(draft, target)
            raise
        if target.exists():
            shutil.copymode(target, draft)
            target.rename(draft.with_name("replaced"))
        draft.rename(target)


def _check_replaceable(folder: Path) -> None:
    if folder.exists() and not all(_SHARD_NAME.fullmatch(name) for name in os.listdir(folder)):
        raise CommandError(f"{folder}: holds files other than shards; name a new or empty folder")


def _keep_part(draft: Path, target: Path) -> None:
    """`out.jsonl.gz` gets `out.partial.jsonl.gz`, so the extensions still tell the format."""
    suffix = "".join(target.suffixes[-2 if is_compressed(target) else -1 :])
    stem = target.name.removesuffix(suffix)
    names = (f"{stem}.partial{number if number > 1 else ''}{suffix}" for number in count(1))
    kept = next(path for path in map(target.with_name, names) if not os.path.lexists(path))
    if target.exists():
        shutil.copymode(target, draft)
    draft.rename(kept)
    print(f"hudep: the finished part is kept in {kept}", file=sys.stderr)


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
