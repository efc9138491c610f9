"""The ways of writing a date. All patterns are for folded text."""

import re

from .text import Text

YEAR = r"(?:1[6-9]|20)\d\d"
_MONTH_NUMBER = r"(?:1[0-2]|0?[1-9])"
_MONTH_STARTS = "jan|feb|mar|apr|ma[jy]|jun|jul|aug|sz?ep|o[kc]t|nov|dec"
_ROMAN_MONTHS = "i|ii|iii|iv|v|vi|vii|viii|ix|x|xi|xii"
MONTH_NAME = rf"(?:{_MONTH_STARTS})[a-z]{{0,7}}"
_MONTH = rf"(?:{_MONTH_NUMBER}|{MONTH_NAME}|[ivx]{{1,4}})"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_DAY_WORD = r"(?:elsej|[a-z]{2,15}dik|(?:tizen|huszon)[a-z]{2,6})[a-z]{0,3}"
_YEAR_WORD = (
    r"(?:ezer[a-z]{3,7}szaz|ket(?:to)?ezer-?|harminc|(?:negy|ot|hat|het|nyolc|kilenc)v[ae]n)"
)
_FEAST = r"(?:karacsony|husvet|punkosd|szilveszter|tavasz|nyar|osz|tel)j?[ae]n"
_GAP = r"(?:\ ?[./-]\s{0,2}|\s{1,2})"
DATE = re.compile(
    rf"""(?=\d)(?<![\d-])(?<!\d\.)(?<!\S/)(?:
        {YEAR}(?:{_GAP}(?:evi?\ )?{_MONTH}|\.?{MONTH_NAME})(?:\.?\ ho(?:nap)?)?{_GAP}?
        (?<!\d)(?:{_DAY}|(?<=\s){_DAY_WORD})(?:\.?\ napj[a-z]+|\ [ae]n\b)?
      | {_DAY}(?:st|nd|rd|th)?{_GAP}{_MONTH}{_GAP}{YEAR}
      | {_MONTH_NUMBER}/{_DAY}/{YEAR}
      | \d\d(?:[./-]\ ?{_MONTH}[./-]\ ?|\.?\ {MONTH_NAME}\.?\ )\d\d?
    )(?![\d:])""",
    re.VERBOSE,
)
# These are dates only beside a word for birth: 19850614, 1985 júniusában, 1985-ben, június 14-én.
LOOSE_DATE = re.compile(
    rf"""\b(?:(?:{YEAR}|\d\d)[01]\d[0-3]\d|[0-3]\d[01]\d{YEAR}
    |(?:tavaly|iden)\ {MONTH_NAME}\.?\ {_DAY}|\d(?:\ [\d.]){{7,10}}|{YEAR}(?:\ \|\ \d\d){{2}}
    |{YEAR}(?:\.?\ (?:{MONTH_NAME}|{_FEAST})|\ [01]\d\ [0-3]\d)?
    |{_YEAR_WORD}[a-z]{{0,16}}\ (?:ev\ )?{MONTH_NAME}[a-z]{{0,5}}\ (?:ho\ )?
        {_DAY_WORD}(?:\ napj[a-z]+)?
    |\d\d\ [01]\d\ [0-3]\d|{MONTH_NAME}\.?\ (?:{_DAY_WORD}|{_DAY}(?:(?:st|nd|rd|th)?,\ {YEAR})?)
    |[3-9]\d(?=-(?:b[ae]n|[aeo]s)\ szulet))(?![\d:/])""",
    re.VERBOSE,
)
_MORE_DIGITS = re.compile(r"[-/.]\d| \d{3}")
_DATE_PART = re.compile(rf"\d+|(?<![a-z])(?:{MONTH_NAME}|{_ROMAN_MONTHS}|{_DAY_WORD})(?![a-z])")
# Each month is the group of its number.
_WHICH_MONTH = re.compile(
    "|".join(
        f"({start}[a-z]*|{roman})"
        for start, roman in zip(_MONTH_STARTS.split("|"), _ROMAN_MONTHS.split("|"), strict=True)
    )
)


def date_key(date: str) -> tuple[str, ...]:
    """Equal for the spellings of one day: `1980. feb. 3`, `1980-02-03` and `3. II. 1980`."""
    parts = []
    for part in _DATE_PART.findall(date):
        month = _WHICH_MONTH.fullmatch(part)
        parts.append(str(month.lastindex) if month else part.lstrip("0"))
    return tuple(reversed(parts) if re.fullmatch(YEAR, parts[-1]) else parts)


def is_date(text: Text, position: int) -> bool:
    """Whether a date begins there, and not a longer number that begins like one."""
    date = DATE.match(text.folded, position)
    return date is not None and not _MORE_DIGITS.match(text.folded, date.end())
