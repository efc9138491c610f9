"""The places in forms and tables that a label or a header has reserved for one kind of value."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from .labels import Column, field_kind, read_column
from .name_words import LONGEST_WORD, describe
from .text import Find, Stretches, Text

# What parts a label from its value: a mark, a tab, a dotted line, markup or the line's end.
_AFTER_LABEL = re.compile(
    r"(?:[:\t…=>]|\.{3}|__| [-–] |  |,?\n)"
    r'(?:[ \t.:_…*>"]|</\w{1,9}>|<(?:b|br|dd|i|p|span|strong|td)>){0,80}'
    r"(?:(?<=:)\n\n(?!\n)|\n)?\t{0,9}"
)
_VALUE = re.compile(r"(?:[^\t\n|<]|<(?!/)){1,300}")
_QUOTED = re.compile(r'"[^"\n]{0,300}"')
_LONGEST_LABEL = 60
_LINE = re.compile(r"[^\n]+")
_NOT_IN_HEADER = re.compile(r":|\d{5}|\d[-./ ]\d")
_HEADER = "HEADER"
_SEPARATORS = "\t|;,/"


class Header(NamedTuple):
    separator: str
    columns: list[Column]


class HeadedCells(NamedTuple):
    """The cells under a header, by what each is whole, and by what a number in it is."""

    fields: list[Find]
    numbers: list[Find]


def find_fields(text: Text, cells: Stretches) -> Iterator[Find]:
    """The rest of the line or cell after each label."""
    for gap in _AFTER_LABEL.finditer(text.folded):
        label = text.before(gap.start(), _LONGEST_LABEL).rpartition("\n")[2].strip(" .*")
        # Without a mark, only a short line is a label, and not the end of a wrapped one.
        is_marked = gap[0][0] not in ",\n"
        if gap[0][0] in ", \n" and label.count(" ") > 1:
            continue
        cell = cells.at(gap.start() - 1)
        kind = "" if cell and cell.kind == _HEADER else field_kind(label, is_marked=is_marked)
        # Under a field that was left blank there may be a signature, but no other value.
        if "\n" in gap[0] and gap[0].strip() != ":" and kind not in ("PER", "SOMEONE", "ADDRESS"):
            continue
        if kind and (value := _VALUE.match(text.folded, gap.end())):
            yield Find(*value.span(), kind)


def find_cells(text: Text, header: Header | None) -> tuple[HeadedCells, Header | None]:
    """The cells under a header that names their kind, and the header in force at the end."""
    table = HeadedCells([], [])
    for line in _LINE.finditer(text.spelled):
        if header and (values := _split_row(line[0], header)):
            starts = accumulate((len(value) + 1 for value in values), initial=line.start())
            for start, value, column in zip(starts, values, header.columns, strict=False):
                place = start + len(value) - len(value.lstrip()), start + len(value.rstrip())
                for cells, kind in zip(table, column, strict=True):
                    cells += [Find(*place, kind)] if kind and value.strip() else []
        elif (new := read_header(line[0])) or not header or header.separator not in line[0]:
            header = new
            table.numbers.extend([Find(*line.span(), _HEADER)] if new else [])
    return table, header


def _split_row(line: str, header: Header) -> list[str]:
    """The cells at their own lengths, or none if the line is no row of that table."""
    separator, width = header.separator, len(header.columns)
    spellings = [line, _QUOTED.sub(lambda cell: cell[0].replace(separator, " "), line)]
    spellings += [_with_tabs(line)] if separator == "\t" else []
    for spelling in spellings:
        if spelling.count(separator) == width - 1:
            return spelling.split(separator)
    # Editors drop the tabs of a row's last, empty cells.
    is_short_row = separator == "\t" and max(1, width // 2) <= line.count("\t") < width
    return line.split("\t") if is_short_row and not read_header(line) else []


def _with_tabs(line: str) -> str:
    """Where spaces align the columns, the widest cell has only two after it."""
    return line.replace("  ", "\t ")


def read_header(line: str) -> Header | None:
    line = line if "|" in line or ";" in line else _with_tabs(line)
    separator = next(filter(line.__contains__, _SEPARATORS), None)
    if not separator or _NOT_IN_HEADER.search(line):
        return None
    names = [name.strip(' "') for name in line.split(separator)]
    if any(len(name) > LONGEST_WORD or name.count(" ") > 3 for name in names):
        return None
    if any(describe(word).given for name in names for word in name.split()):
        return None
    columns = list(map(read_column, names))
    # A label with its value beside it, or a list in prose, needs more to be taken for a header.
    if len(names) == 2 or separator in ",/":
        pairs = zip(columns, names, strict=True)
        if sum(any(it) or bool(name and describe(name).is_role) for it, name in pairs) < 2:
            return None
    return Header(separator, columns) if any(map(any, columns)) else None
