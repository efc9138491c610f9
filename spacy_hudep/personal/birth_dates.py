"""Dates of birth, which only the words around them tell from other dates."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .labels import BIRTH_LABEL, is_label_near, label_before
from .text import Find, Stretches, Text, digits_of

_YEAR = r"(?:1[6-9]|20)\d\d"
_MONTH_NUMBER = r"(?:1[0-2]|0?[1-9])"
MONTH_NAME = r"(?:jan|feb|mar|apr|ma[jy]|ju[nl]|aug|sz?ep|o[kc]t|nov|dec)[a-z]{0,7}"
_MONTH = rf"(?:{_MONTH_NUMBER}|{MONTH_NAME}|[ivx]{{1,4}})"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_DAY_WORD = r"(?:elsej|[a-z]{2,15}dik)[a-z]{0,3}"
_GAP = r"(?:\ ?[./-]\s{0,2}|\s{1,2})"
_DATE = re.compile(
    rf"""(?=\d)(?<![\d/-])(?<!\d\.)(?:
        {_YEAR}(?:{_GAP}(?:evi?\ )?{_MONTH}|\.?{MONTH_NAME})(?:\.?\ ho(?:nap)?)?{_GAP}?
        (?<!\d)(?:{_DAY}|(?<=\s){_DAY_WORD})
      | {_DAY}(?:st|nd|rd|th)?{_GAP}{_MONTH}{_GAP}{_YEAR}
      | {_MONTH_NUMBER}/{_DAY}/{_YEAR}
      | \d\d(?:[./-]\ ?{_MONTH}[./-]\ ?|\.?\ {MONTH_NAME}\.?\ )\d\d?
    )(?![\d:])""",
    re.VERBOSE,
)
# These are dates only beside a word for birth: 19850614, 1985 júniusában, 1985-ben, június 14-én.
_LOOSE_DATE = re.compile(
    rf"""\b(?:(?:{_YEAR}|\d\d)[01]\d[0-3]\d|[0-3]\d[01]\d{_YEAR}
    |{_YEAR}(?:\.?\ {MONTH_NAME}|\ [01]\d\ [0-3]\d)?
    |\d\d\ [01]\d\ [0-3]\d|{MONTH_NAME}\.?\ (?:{_DAY_WORD}|{_DAY}(?:(?:st|nd|rd|th)?,\ {_YEAR})?)
    |[3-9]\d(?=-(?:b[ae]n|[aeo]s)\ szulet))(?![\d:/])""",
    re.VERBOSE,
)
_BIRTH_WORD = re.compile(rf"\b(?:{BIRTH_LABEL}|jott a vilagra)")
_BORN = r"(?:szulet(?:ett|tem|tel|esu)|szul|vilagra)\b"
# With a colon or a date after it, the word is the label of the next value.
_BORN_AFTER = re.compile(
    rf"\.?[^\d\n.;:(),]{{0,35}}(?:, az? [ivx\d]{{1,5}}\. keruletben )?\b{_BORN}(?![ .]*[:\d])"
)
# Elsewhere `sz.` means number.
_BORN_IN_SHORT = re.compile(r"(?:^|[(\n]|, )sz[.:] ?\Z")
# Decisions are born too, and in `born in Eger and died` the next date is another.
_DECISION = r"(?:dontes|itelet|hatarozat|megallapodas|egyezseg|torveny)"
_NOT_A_BIRTH = re.compile(rf"{_DECISION}(?: $| {_BORN})|{_BORN}(?: az? {_DECISION}|[^\d:]* es $)")
# What may part a date from its owner: `Kiss Anna, `, `Kiss Anna (Eger, `, or the end of a cell.
_BESIDE_NAME = re.compile(
    r"[ ,;/|\t\n–-]{1,4}(?:mrs?\t)?|(?P<bracket> \((?:[\w .-]{2,25}, ){0,2}\*? ?)"
)
_MORE_DIGITS = re.compile(r"[-/.]\d| \d{3}")
_TIME = re.compile(r"\.?,? {1,2}\d\d?[:.]\d\d")
# A later date beside a name is more often that of a letter, a payment or a visit.
_LAST_UNLABELLED_YEAR = 2012


def is_date(text: Text, position: int) -> bool:
    """Whether a date begins there, and not a longer number that begins like one."""
    date = _DATE.match(text.folded, position)
    return date is not None and not _MORE_DIGITS.match(text.folded, date.end())


def find_birth_dates(text: Text, cells: Stretches, owners: Stretches) -> Iterator[Find]:
    """`owners` are the names and identifiers, beside which an old date needs no label."""
    dates = list(text.find_all(_DATE, "BIRTHDATE"))
    births = {
        date
        for date in dates
        if _is_announced(text, date, cells)
        or _is_owned(text, date, owners)
        or _is_answer(text, date)
    }
    # A label at a row's head is that of each of its cells.
    in_row = False
    for previous, date in pairwise(dates):
        in_row = in_row or label_before(text, previous.start) == "BIRTHDATE"
        in_row = in_row and text.folded[previous.end : date.start] in ("\t", ".\t")
        births.update([date] if in_row else [])
    digits = {digits_of(text.folded[date.start : date.end]) for date in births}
    yield from (date for date in dates if digits_of(text.folded[date.start : date.end]) in digits)
    if any(cell.kind == "BIRTHDATE" for cell in cells.finds) or _BIRTH_WORD.search(text.folded):
        whole = Stretches(dates)
        for date in text.find_all(_LOOSE_DATE, "BIRTHDATE"):
            if not whole.at(date.start) and _is_announced(text, date, cells):
                yield date


def _is_announced(text: Text, date: Find, cells: Stretches) -> bool:
    if (cell := cells.at(date.start)) and cell.kind == "BIRTHDATE":
        return True
    after = _BORN_AFTER.match(text.folded, date.end)
    if after and _NOT_A_BIRTH.search(text.folded, after.start(), after.end() + 20):
        return False
    is_labelled = after or label_before(text, date.start) == "BIRTHDATE"
    return bool(is_labelled) and not _NOT_A_BIRTH.search(text.before(date.start, 60))


def _is_answer(text: Text, date: Find) -> bool:
    """Whether it is an old date, some words or lines after a word for birth."""
    if not _is_old(text, date):
        return False
    lead = text.before(date.start, 60)
    is_near = _BORN_IN_SHORT.search(lead) or is_label_near(text, date.start, "BIRTHDATE")
    return bool(is_near) and not re.search(_DECISION, lead)


def _is_old(text: Text, date: Find) -> bool:
    year = re.search(_YEAR, text.folded[date.start : date.end])
    return int(year[0]) <= _LAST_UNLABELLED_YEAR if year else text.folded[date.start] > "3"


def _is_owned(text: Text, date: Find, owners: Stretches) -> bool:
    owner = owners.last_before(date.start)
    gap = owner and _BESIDE_NAME.fullmatch(text.folded, owner.end, date.start)
    if not gap or _TIME.match(text.folded, date.end):
        return False
    is_bracketed = (
        gap["bracket"] and text.folded[date.end : date.end + 4].lstrip(". ")[:1] in ")–-;"
    )
    return bool(is_bracketed) or _is_old(text, date)
