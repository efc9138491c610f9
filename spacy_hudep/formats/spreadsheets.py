"""The rows of CSV and TSV files, each with the text that it was read from."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from .lines import BYTE_ORDER_MARK, InputError

# In a tie the earlier one wins, since a comma is the likeliest to be part of a column's name.
_SEPARATORS = "\t;,"
# A table of one column has no separator, and Excel leaves the other locale's one unquoted in it.
_NO_SEPARATOR = "\x1f"
_DECLARATION = re.compile(r'sep=([^"\r\n ])\s*', re.IGNORECASE)
_LONGEST_CELL = 2**31 - 1


class SheetRow(NamedTuple):
    """`cells` is empty for what is no row: a blank line, bare separators or Excel's `sep=;`."""

    line: int
    raw: str
    cells: list[str]
    # False where quotation marks are ordinary characters.
    has_quoting: bool = True

    def locate_cells(self) -> Iterator[tuple[int, int, bool]]:
        """Where each cell's content lies in `raw`, and whether it is between quotation marks."""
        position = int(self.raw.startswith(BYTE_ORDER_MARK))
        for cell in self.cells:
            while self.has_quoting and self.raw.startswith(" ", position):
                position += 1
            is_quoted = self.has_quoting and self.raw.startswith('"', position)
            end = position + len(cell) + is_quoted * (1 + cell.count('"'))
            yield position + is_quoted, end, is_quoted
            position = end + is_quoted + 1


def read_rows(
    lines: Iterable[tuple[int, str]], path: str | Path, separator: str = "", wanted: str = ""
) -> Iterator[SheetRow]:
    """Every row, the header first. An error quotes nothing from the file.

    Unless it is given, the separator is the one that gives the header a `wanted` column, or else
    the most columns.
    """
    csv.field_size_limit(_LONGEST_CELL)
    queue = _Lines(lines)
    width = 0
    for number, line in queue:
        first = line.removeprefix(BYTE_ORDER_MARK)
        declared = None if width else _DECLARATION.fullmatch(first)
        if declared or not first.strip(f"{separator or _SEPARATORS} \r\n"):
            separator = declared[1] if declared else separator
            yield SheetRow(number, line, [])
            continue
        separator = separator or _choose_separator(first, wanted)
        row = _read_row(number, line, queue, separator, path)
        width = width or len(row.cells)
        if len(row.cells) < width or any(row.cells[width:]):
            cause = f"{len(row.cells)} cells, where the first row, which is the header, has {width}"
            raise InputError(path, number, f"{cause}; is a separator or a line break unquoted?")
        yield row._replace(cells=row.cells[:width])


class _Lines:
    """Numbered lines, which can be put back."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self._lines = iter(lines)
        self.returned: deque[tuple[int, str]] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        return self.returned.popleft() if self.returned else next(self._lines)


def _read_row(number: int, line: str, queue: _Lines, separator: str, path: str | Path) -> SheetRow:
    first = line.removeprefix(BYTE_ORDER_MARK)
    further: list[tuple[int, str]] = []

    def texts() -> Iterator[str]:
        yield first
        for item in queue:
            further.append(item)
            yield item[1]

    try:
        cells = next(csv.reader(texts(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        if separator != "\t":
            raise InputError(path, number, f"badly quoted CSV: {error}") from None
        # Spreadsheets quote their TSV, but most programs do not, and prose may begin with a quote.
        queue.returned.extendleft(reversed(further))
        return SheetRow(number, line, first.rstrip("\r\n").split("\t"), has_quoting=False)
    return SheetRow(number, line + "".join(text for _, text in further), cells)


def _choose_separator(header: str, wanted: str) -> str:
    splits = {
        separator: next(csv.reader([header], delimiter=separator, skipinitialspace=True))
        for separator in _NO_SEPARATOR + _SEPARATORS
    }
    return max(
        splits, key=lambda key: (find_column(splits[key], wanted) is not None, len(splits[key]))
    )


def name_columns(header: Sequence[str]) -> list[str]:
    """Distinct names. A repeated or missing one gets the column's number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = normalize("NFC", cell.strip()) or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)


def find_column(names: Sequence[str], wanted: str) -> int | None:
    """The place of the column of that name, in another letter case if there is no such."""
    for spell in (str, str.casefold):
        *spellings, key = (spell(normalize("NFC", name.strip())) for name in (*names, wanted))
        if key and key in spellings:
            return spellings.index(key)
    return None
