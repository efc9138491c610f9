"""The lines of a user's file, and the error that points at one of them."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

STANDARD_INPUT = "-"

# Decoding with `surrogateescape` turns each bad byte into one of these, which tells its line.
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


class InputError(ValueError):
    """A fault in a user's file. The message is one line: `file:line: cause`."""

    def __init__(self, path: str | Path, line: int, cause: str) -> None:
        super().__init__(path, line, cause)

    def __str__(self) -> str:
        path, line, cause = self.args
        return f"{'<stdin>' if path == STANDARD_INPUT else path}:{line}: {cause}"


def read_lines(
    path: str | Path, encoding: str = "utf-8", max_length: int = -1
) -> Iterator[tuple[int, str]]:
    """Yield each line's number and text, with its line break as `\\n` and no byte order mark.

    A line over `max_length` characters comes in several pieces, all with the same number.
    """
    source = sys.stdin.fileno() if path == STANDARD_INPUT else path
    with open(
        source, encoding=encoding, errors="surrogateescape", closefd=path != STANDARD_INPUT
    ) as file:
        number = 1
        try:
            while line := file.readline(max_length):
                if found := _UNDECODED_BYTE.search(line):
                    cause = f"byte 0x{ord(found[0]) - 0xDC00:02x} is not valid {encoding}"
                    raise InputError(path, number, f"{cause}; is it in another encoding?")
                # Files joined with `cat` have a mark at the start of later lines too.
                yield number, line.removeprefix("\ufeff")
                number += line.endswith("\n")
        except UnicodeError as error:  # Only wide encodings, whose bytes cannot all be escaped.
            raise InputError(path, number, f"not valid {encoding} from here on: {error}") from None
