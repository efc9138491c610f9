"""The places in forms and tables that a label or a header has reserved for one kind of value."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from .labels import column_kind, field_kind
from .name_words import LONGEST_WORD, describe
from .text import Find, Stretches, Text

# What parts a label from its value: a colon, a tab, a dotted line or the line's end.
_AFTER_LABEL = re.compile(r"(?::|\t|\.{3}|…|__|,? ?\n)[ \t.:_…*>]{0,80}\n?[ \t]{0,80}")
_VALUE = re.compile(r"[^\t\n|]{1,300}")
_LONGEST_LABEL = 40
_LINE = re.compile(r"[^\n]+")
_NOT_IN_HEADER = re.compile(r":|\d{5}|\d[-./ ]\d")
_HEADER = "HEADER"
_SEPARATORS = "\t|;,/"


class Header(NamedTuple):
    separator: str
    kinds: list[str]


def find_fields(text: Text, cells: Stretches) -> Iterator[Find]:
    """The rest of the line or cell after each label of a name or an address."""
    for gap in _AFTER_LABEL.finditer(text.folded):
        label = text.before(gap.start(), _LONGEST_LABEL).rpartition("\n")[2].strip(" .*")
        # Without a mark, only a short line is a label, and not the end of a wrapped one.
        is_marked = gap[0][0] not in ", \n"
        if not is_marked and label.count(" ") > 1:
            continue
        cell = cells.at(gap.start() - 1)
        kind = "" if cell and cell.kind == _HEADER else field_kind(label, is_marked=is_marked)
        if kind and (value := _VALUE.match(text.folded, gap.end())):
            yield Find(*value.span(), kind)


def find_cells(text: Text, header: Header | None) -> tuple[list[Find], Header | None]:
    """The cells under a header that names their kind, and the header in force at the end."""
    cells = []
    for line in _LINE.finditer(text.spelled):
        values = line[0].split(header.separator) if header else []
        if header and len(values) == len(header.kinds):
            starts = accumulate((len(value) + 1 for value in values), initial=line.start())
            for start, value, kind in zip(starts, values, header.kinds, strict=False):
                if kind and value.strip():
                    indent = len(value) - len(value.lstrip())
                    cells.append(Find(start + indent, start + len(value.rstrip()), kind))
        elif (new := read_header(line[0])) or not header or header.separator not in line[0]:
            header = new
            cells += [Find(*line.span(), _HEADER)] if new else []
    return cells, header


def read_header(line: str) -> Header | None:
    separator = next(filter(line.__contains__, _SEPARATORS), None)
    if not separator or _NOT_IN_HEADER.search(line):
        return None
    names = [name.strip() for name in line.split(separator)]
    if any(len(name) > LONGEST_WORD or name.count(" ") > 3 for name in names):
        return None
    if any(describe(word).given for name in names for word in name.split()):
        return None
    kinds = list(map(column_kind, names))
    # A label with its value beside it, or a list in prose, needs more to be taken for a header.
    if len(names) == 2 or separator in ",/":
        known = sum(
            bool(k or (n and describe(n).is_role)) for k, n in zip(kinds, names, strict=True)
        )
        if known < 2:
            return None
    return Header(separator, kinds) if any(kinds) else None
