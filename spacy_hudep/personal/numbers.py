"""Going through a text's numbers, to find those that identify or reach someone."""

import re
from collections.abc import Container, Iterable, Iterator

from .identifiers import read_identifiers
from .labels import label_after, label_before
from .phones import read_phone
from .text import Find, Stretches, Text, digits_of

_NUMBER = re.compile(r"\d+(?:[-.]\d+|(?<!\d{4}) \d{3}\b)*")
# What is personal has six digits, or else letters before it, as a licence plate has.
_LONG_ENOUGH = re.compile(
    r"(?:\d[-–/.,_|() \t\n]{0,4}){6}|\d{1,5} ?[A-Z]{1,4} ?\d"
    r"|(?<=[A-Za-z-])|(?<=[A-Z] )|(?<=[a-z-] )\d{3}\b"
)
# What follows an amount, or a statute's section.
_AMOUNT = re.compile(
    r"(?:[.,]-)? ?(?:(?:ft|huf|eur|usd|db|kg|km|m2)\b(?!:? ?\d)|forint|euro|darab|[€$%])"
    r"|-ert\b| fo(?:s|t|re|vel)?\b(?! (?:u|ut|utca|ter)\b)|\.? ?(?:§|cikk(?!sz)|bekezd)"
)
_CURRENCY = re.compile(r"(?:\b(?:huf|eur|usd)|[€$£]) ?\Z")
_LONGEST_AMOUNT = 10
_LONGEST_SERIES = 4
_LIST_GAP = re.compile(r" ?(?:[,;/]|es|vagy|illetve|ill\.) ?")
_BULLET = r"\n(?:[-–*•] ?)?"
_NEXT_LINE = re.compile(f"[,;]?{_BULLET}")
_LINE_START = re.compile(rf"{_BULLET}\Z")
_LONGEST_RECORD = 120
_CELL_GAP = r"(?:[\t;|]|  | [–-] )"
_NUMBER_CELL = re.compile(
    rf"{_CELL_GAP} ?(\d{{8,11}}|[1-9]\d \d{{3}} \d{{3}})(?= ?{_CELL_GAP}|$)", re.M
)


def find_numbers(text: Text, cells: Stretches, known: Container[str]) -> Iterator[Find]:
    """ID and PHONE. `known` has the digits of numbers that were found to be personal before."""
    found: dict[str, str] = {}
    others = []
    position, list_label, opens_line = 0, "", False
    while number := _NUMBER.search(text.folded, position):
        first, floor, position = number.start(), position, number.end()
        gap = _NEXT_LINE if opens_line and text.folded.find("\n", floor, first) >= 0 else _LIST_GAP
        label = list_label if gap.fullmatch(text.folded, floor, first) else ""
        list_label = ""
        if not _LONG_ENOUGH.match(text.spelled, first):
            continue
        label = label_after(text, first) or label or _label_of(text, cells, first)
        readings = [*read_identifiers(text, first, floor, label), *read_phone(text, first, label)]
        readings = [find for find in readings if not _is_amount(text, find, label)]
        if readings:
            best = max(readings, key=lambda find: (find.end - find.start, find.kind == label))
            find = best._replace(start=min(find.start for find in readings))
            found[digits_of(text.folded[find.start : find.end])] = find.kind
            position, list_label = max(position, find.end), label
            opens_line = bool(_LINE_START.search(text.before(find.start, 3)))
            yield find
        elif len(digits := digits_of(number[0])) >= 6:
            others.append((number.span(), digits))
    # A number that had a label once is personal wherever else it stands.
    for (start, end), digits in others:
        if digits in found or digits in known:
            yield Find(start, end, found.get(digits, "ID"))


def find_record_numbers(text: Text, births: Iterable[Find], cells: Stretches) -> Iterator[Find]:
    """The long numbers that follow a date of birth in its row, where no header says otherwise."""
    for birth in births:
        rest = text.folded[birth.end : birth.end + _LONGEST_RECORD].partition("\n")[0]
        for cell in _NUMBER_CELL.finditer(rest):
            start, end = birth.end + cell.start(1), birth.end + cell.end(1)
            if not cells.at(start) and not cell[1].endswith("000"):
                yield Find(start, end, "ID")


def _is_amount(text: Text, find: Find, label: str) -> bool:
    # An account's currency stands before it too: `EUR 11111111-22222222`.
    is_short = len(digits_of(text.folded[find.start : find.end])) <= _LONGEST_AMOUNT
    has_currency = is_short and not label and _CURRENCY.search(text.before(find.start, 5))
    return bool(has_currency or _AMOUNT.match(text.folded, find.end))


def _label_of(text: Text, cells: Stretches, first: int) -> str:
    """A column's header labels a cell's first number. Later ones may have labels of their own."""
    cell = cells.at(first)
    if cell and first - cell.start <= _LONGEST_SERIES:
        return cell.kind
    return label_before(text, first) or (cell.kind if cell else "")
