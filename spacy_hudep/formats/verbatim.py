"""Text, JSON Lines and CSV read so that parts of their values can be replaced and nothing else."""

import json
import re
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..personal.fields import read_header
from .json_values import load_record
from .lines import BYTE_ORDER_MARK, InputError
from .passages import LONGEST_PASSAGE, OVERHEAD, NumberedLines, cut_text
from .spreadsheets import find_column, name_columns, read_rows

# Each of these stands for one character.
_JSON_ESCAPE = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.")
_CSV_ESCAPE = re.compile('""')
_JSON_NUMBER = re.compile(r"-?\d[\d.eE+-]*")
_JSON_TOKEN = re.compile(r'["{}\[\]]|-?\d')
_COLON = re.compile(r"\s*:")
_read_json_value = json.JSONDecoder().raw_decode
_LAST_HEADER_LINE = 6


class Replacement(NamedTuple):
    """Characters of a value's text, and what to write instead, which needs no escaping."""

    start: int
    end: int
    text: str


class Value(NamedTuple):
    """`text` as it reads, and its `start` in the raw record.

    name: its column or key; None for a column's or key's own name.
    is_number: a JSON number, which needs quotation marks if it is changed.
    parent: the key of the JSON object that it is in.
    """

    text: str
    start: int
    name: str | None = ""
    escapes: re.Pattern[str] | None = None
    is_number: bool = False
    parent: str = ""


@dataclass
class Record:
    """A line of JSON, a row, or a piece of running text. Together they are the whole file."""

    raw: str
    line: int
    values: list[Value] = field(default_factory=list)
    opens_document: bool = True

    @property
    def weight(self) -> int:
        return len(self.raw) + OVERHEAD

    def replace(self, changes: Iterable[tuple[Value, Sequence[Replacement]]]) -> str:
        """The raw text with the changes, which are in order and do not overlap."""
        pieces, position = [], 0
        for value, replacements in changes:
            if value.is_number and replacements:
                replacements = [Replacement(0, len(value.text), f'"{replacements[0].text}"')]
            for start, end, text in self._in_raw(value, replacements):
                pieces += [self.raw[position:start], text]
                position = end
        return "".join(pieces) + self.raw[position:]

    def _in_raw(self, value: Value, replacements: Sequence[Replacement]) -> Iterator[Replacement]:
        # The places of the escaped characters, and how much longer the raw text is up to each.
        places, surplus = [], [0]
        if value.escapes and replacements:
            longest = value.start + 12 * len(value.text)
            for escape in value.escapes.finditer(self.raw, value.start, longest):
                places.append(escape.start() - value.start - surplus[-1])
                surplus.append(surplus[-1] + len(escape[0]) - 1)
        for *offsets, text in replacements:
            start, end = (value.start + it + surplus[bisect_left(places, it)] for it in offsets)
            yield Replacement(start, end, text)


def cut_at_lines(text: str, limit: int) -> list[str]:
    """Like `cut_text`, but a line's end comes first, since dates and addresses are full of dots."""
    pieces, start = [], 0
    while len(text) - start > limit:
        half, end = start + limit // 2, start + limit
        breaks = (text.rfind(mark, half, end) + len(mark) for mark in ("\n\n", "\n\r\n", "\n"))
        fallback = start + len(cut_text(text[start : end + 1], limit)[0])
        end = next((place for place in breaks if place > half + 2), fallback)
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]


def read_text(lines: NumberedLines) -> Iterator[Record]:
    """The whole text is one document, in pieces."""
    pending: list[str] = []
    length, line, opens_document = 0, 1, True

    def records(pieces: list[str]) -> Iterator[Record]:
        nonlocal line, opens_document
        for piece in filter(None, pieces):
            text = piece.removeprefix(BYTE_ORDER_MARK)
            yield Record(piece, line, [Value(text, len(piece) - len(text))], opens_document)
            line, opens_document = line + piece.count("\n"), False

    for _, text in lines:
        pending.append(text)
        length += len(text)
        if length > LONGEST_PASSAGE:
            *pieces, rest = cut_at_lines("".join(pending), LONGEST_PASSAGE)
            yield from records(pieces)
            pending, length = [rest], len(rest)
    yield from records(["".join(pending)])


def read_records(lines: NumberedLines, path: str | Path, kept: Container[str]) -> Iterator[Record]:
    """Every key, string and number at any depth, but for those of the `kept` top-level fields."""
    for number, line in lines:
        if content := line.removeprefix(BYTE_ORDER_MARK).strip():
            load_record(content, path, number)
        yield Record(line, number, list(_find_json_values(line, kept)))


def _find_json_values(line: str, kept: Container[str]) -> Iterator[Value]:
    """The line is valid JSON. The library reads the values, but tells none's place."""
    names = [""]  # The key in force at each depth. A list's items go by the list's.
    parents = [""]
    position = 0
    while token := _JSON_TOKEN.search(line, position):
        start, position = token.span()
        value = None
        if token[0] in "{[":
            parents.append(names[-1] if token[0] == "{" else parents[-1])
            names.append(names[-1])
        elif token[0] in "}]":
            del names[-1], parents[-1]
        elif number := _JSON_NUMBER.match(line, start):
            value, position = Value(number[0], start, names[-1], is_number=True), number.end()
        else:
            text, position = _read_json_value(line, start)
            value = Value(text, start + 1, names[-1], _JSON_ESCAPE)
            if _COLON.match(line, position):
                value, names[-1] = value._replace(name=None), text
        if value and names[1] not in kept:
            yield value._replace(parent=parents[-1])


def read_sheet(
    lines: NumberedLines, path: str | Path, kept: Iterable[str], separator: str = ""
) -> Iterator[Record]:
    """Every cell outside the `kept` columns, the header's too: it may be a row of data."""
    names: list[str] = []
    skipped: set[int | None] = set()
    may_be_title = False
    for row in read_rows(lines, path, separator):
        is_header = bool(row.cells) and not names
        if is_header:
            names = name_columns(row.cells)
            columns = {name: find_column(names, name) for name in kept}
            if missing := [name for name, column in columns.items() if column is None]:
                raise InputError(path, row.line, f"the header has no column {missing[0]!r} to keep")
            skipped = set(columns.values())
            # A title fills one cell, and a single column's name is seldom more than a word.
            filled = list(filter(None, row.cells))
            may_be_title = len(filled) == 1 and (len(row.cells) > 1 or " " in filled[0])
        elif may_be_title and row.line <= _LAST_HEADER_LINE and read_header(row.raw.strip()):
            # Taken for data, it would not label the dates and numbers under it.
            raise InputError(path, row.line, "this looks like the header: remove the rows above it")
        places = zip(row.cells, row.locate_cells(), strict=True)
        values = [
            Value(cell, start, None if is_header else names[n], _CSV_ESCAPE if is_quoted else None)
            for n, (cell, (start, _, is_quoted)) in enumerate(places)
            if n not in skipped
        ]
        yield Record(row.raw, row.line, values)
