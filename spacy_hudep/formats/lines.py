"""The lines of a user's file, and the error that points at one of them."""

import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path

from .suffixes import is_compressed

STANDARD_INPUT = "-"
BYTE_ORDER_MARK = "\ufeff"

# Decoding with `surrogateescape` turns each bad byte into one of these, which tells its line.
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_ADVICE = "save it as UTF-8, or name its encoding (cp1250, utf-16...) with hudep's --encoding"


class InputError(ValueError):
    """A fault in a user's file. The message is one line: `file:line: cause`."""

    def __init__(self, path: str | Path, line: int, cause: str) -> None:
        super().__init__(path, line, cause)

    def __str__(self) -> str:
        path, line, cause = self.args
        return f"{'<stdin>' if path == STANDARD_INPUT else path}:{line}: {cause}"


def read_lines(
    path: str | Path, encoding: str = "utf-8", max_length: int = -1, *, verbatim: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each line's number and text, with its line break as `\\n` and no byte order mark.

    A line over `max_length` characters comes in several pieces, all with the same number.
    `verbatim` leaves line breaks and marks as they are.
    """
    source = sys.stdin.fileno() if path == STANDARD_INPUT else path
    with (
        gzip.open(path)
        if is_compressed(path)
        else open(source, "rb", closefd=source is path) as raw,
        TextIOWrapper(raw, encoding, "surrogateescape", newline="" if verbatim else None) as file,
    ):
        number = 1
        try:
            while line := file.readline(max_length):
                if found := _UNDECODED_BYTE.search(line):
                    cause = f"byte 0x{ord(found[0]) - 0xDC00:02x} is not valid {encoding}"
                    raise InputError(path, number, f"{cause}; {_ADVICE}")
                # Files joined with `cat` have a mark at the start of later lines too.
                yield number, line if verbatim else line.removeprefix(BYTE_ORDER_MARK)
                number += line.endswith(("\n", "\r"))
        except UnicodeError:  # Only wide encodings, whose bytes cannot all be escaped.
            cause = f"not valid {encoding} from here on; {_ADVICE}"
            raise InputError(path, number, cause) from None
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise InputError(path, number, "not gzip data from here on, or cut short") from None
