"""Fetch the corpora from their pinned commits, or from a mirror, and verify them."""

import json
from dataclasses import dataclass
from hashlib import sha256
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from typing import Annotated
from urllib.parse import quote
from urllib.request import urlopen
from zipfile import BadZipFile, ZipFile

import typer

from ..formats.files import write_whole

FILES_URL = "https://raw.githubusercontent.com/{repository}/{commit}"
ARCHIVE_URL = "https://github.com/{repository}/archive/{commit}.zip"
# GitHub throttles long runs of requests, so a corpus of more files comes as the commit's archive.
MOST_SINGLE_FILES = 20
TIMEOUT_SECONDS = 60


class DownloadError(Exception):
    """A corpus could not be fetched, or is not the one that the manifest pins."""


@dataclass(frozen=True)
class Source:
    """An entry of the manifest. `files` has each folder's file names, separated by spaces."""

    repository: str
    commit: str
    sha256: str
    files: dict[str, str]

    @property
    def name(self) -> str:
        return self.repository.split("/")[1]

    @property
    def paths(self) -> list[str]:
        return [folder + name for folder, names in self.files.items() for name in names.split()]


def checksum(contents: dict[str, bytes]) -> str:
    """What `sha256sum FILES | sha256sum` prints for these paths in sorted order."""
    lines = (f"{sha256(contents[path]).hexdigest()}  {path}\n" for path in sorted(contents))
    return sha256("".join(lines).encode()).hexdigest()


def download(source: Source, folder: Path, mirror: str = "") -> bool:
    """Put the verified corpus into `folder`, writing nothing otherwise. False if it was there."""
    present = {path: folder / path for path in source.paths if (folder / path).is_file()}
    if checksum({path: file.read_bytes() for path, file in present.items()}) == source.sha256:
        return False
    contents = _fetch_corpus(source, mirror)
    if (found := checksum(contents)) != source.sha256:
        raise DownloadError(
            f"wrong checksum for the files from {mirror or 'GitHub'}: "
            f"SHA-256 {found} instead of {source.sha256}"
        )
    for path, content in contents.items():
        write_whole(folder / path, content)
    return True


def _fetch_corpus(source: Source, mirror: str) -> dict[str, bytes]:
    if mirror:
        root = mirror if "://" in mirror else Path(mirror).expanduser().resolve().as_uri()
        base = f"{root.rstrip('/')}/{source.name}"
    elif len(source.paths) <= MOST_SINGLE_FILES:
        base = FILES_URL.format(repository=source.repository, commit=source.commit)
    else:
        url = ARCHIVE_URL.format(repository=source.repository, commit=source.commit)
        try:
            with ZipFile(BytesIO(_fetch(url))) as archive:
                top = f"{source.name}-{source.commit}"
                return {path: archive.read(f"{top}/{path}") for path in source.paths}
        except (BadZipFile, KeyError) as error:
            raise DownloadError(f"{url} is not the expected archive: {error}") from error
    return {path: _fetch(f"{base}/{quote(path)}") for path in source.paths}


def _fetch(url: str) -> bytes:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            return response.read()
    except (OSError, HTTPException) as error:
        raise DownloadError(f"could not fetch {url}: {error}") from error


def main(
    output: Path,
    mirror: Annotated[
        str, typer.Option(help="A folder or URL with a folder for each repository. Empty: GitHub.")
    ] = "",
    manifest: Annotated[Path, typer.Option(exists=True)] = Path("data/corpora.json"),
) -> None:
    """Download the corpora into the folder OUTPUT. Those already there and intact are kept."""
    for entry in json.loads(manifest.read_bytes()):
        source = Source(**entry)
        try:
            fetched = download(source, output / source.name, mirror)
        except (DownloadError, OSError) as error:
            raise SystemExit(f"{source.name}: {error}") from None
        print(f"{source.name}: {'fetched' if fetched else 'already here'}, checksum verified")


if __name__ == "__main__":
    typer.run(main)
