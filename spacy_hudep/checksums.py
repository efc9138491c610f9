"""Noticing damage to saved files. Those of release 0.1.0 have no checksums, and pass unchecked."""

import json
from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

_SEAL = b"crc32 %08x\n"
_LIST_NAME = "checksums.json"


def seal(data: bytes) -> bytes:
    """Put a line with the checksum in front."""
    return _SEAL % crc32(data) + data


def unseal(sealed: bytes) -> memoryview:
    if not sealed.startswith(b"crc32"):
        return memoryview(sealed)
    data = memoryview(sealed)[len(_SEAL % 0) :]
    if not sealed.startswith(_SEAL % crc32(data)):
        raise ValueError("the checksum is wrong")
    return data


def list_checksums(folder: Path, names: Iterable[str]) -> None:
    """Write down which of these files the folder has now, and their checksums."""
    files = filter(Path.exists, map(folder.joinpath, names))
    checksums = {file.name: crc32(file.read_bytes()) for file in files}
    (folder / _LIST_NAME).write_text(json.dumps(checksums) + "\n")


def is_saved(file: Path) -> bool:
    """Whether the file exists, or should."""
    return file.exists() or _listed_checksum(file) is not None


def read_listed(file: Path) -> bytes:
    data = file.read_bytes()
    if _listed_checksum(file) not in (None, crc32(data)):
        raise ValueError(f"{file} is truncated or damaged. Install or copy the pipeline again.")
    return data


def _listed_checksum(file: Path) -> int | None:
    listing = file.with_name(_LIST_NAME)
    try:
        return json.loads(listing.read_bytes()).get(file.name) if listing.exists() else None
    except ValueError as error:
        raise ValueError(f"{listing} is truncated or damaged: {error}") from error
