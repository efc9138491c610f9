"""Identifiers: by their label whatever their form, and by their form where they have no label.

A check digit only ever speaks for a number, since people mistype them.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import cycle
from operator import mul

from stdnum import iban, luhn
from stdnum.hu import anum

from .dates import is_date
from .labels import is_label_near
from .text import THOUSANDS, Find, Text, digits_of

_GAP = r"(?: ?[-–]\s?|  ?|\n)"
_END = r"(?![-–.]?\d)"

# Bank accounts, a business's and a person's tax number, and the personal number.
_DISTINCT = re.compile(
    rf"(?:\d{{8}}(?:{_GAP}?\d{{8}}){{1,2}}|\d{{4}}(?:{_GAP}\d{{4}}){{5}}"
    rf"|\d{{8}}[- ]\d[- ]\d\d|8(?:[- ]?\d){{9}}|[1-4][- ]\d{{6}}[- ]\d{{4}}){_END}"
)
_PERIOD = re.compile(rf"20\d\d[01]\d[0-3]\d{_GAP}20\d\d[01]\d[0-3]\d")
# These count only with the right check digits, and then in any grouping.
_ACCOUNT = re.compile(
    rf"\d{{3}}(?:(?:{_GAP}|[./_])?\d){{13}}(?:(?:(?:{_GAP}|[./_])?\d){{8}})?(?!\d)"
)
_BANK_CARD = re.compile(rf"(?:\d{{4}}(?:{_GAP}\d{{4}}){{3}}|3[47]\d\d ?\d{{6}} ?\d{{5}}){_END}")
_PERSONAL_NUMBER = re.compile(rf"[1-4]\d\d(?:0\d|1[0-2])[0-3]\d{{5}}{_END}")
_PLAIN_VAT = re.compile(rf"[1-9]\d{{7}}[1-5]\d\d{_END}")
_TAJ = re.compile(rf"\d{{3}}[-./ ]?\d{{3}}[-./ ]?\d{{3}}{_END}")
_IDENTITY_CARD = re.compile(r"\d{6}[A-Za-z]{2}\b|\d{3} ?\d{3}[ -]?[A-Z]{2}\b")
_IBAN = re.compile(
    rf"[a-z]{{2}} ?\d\d(?:{_GAP}?[a-z]{{4}})?(?:{_GAP}?(?=[a-z]{{0,3}}\d)[a-z\d]{{1,4}}){{2,8}}"
)
_GROUPED_IBAN = re.compile(r"[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: [A-Z\d]{1,3}\b)?")
# Passports and old identity cards, EU tax numbers, and old and new licence plates.
_WITH_SERIES = re.compile(
    r"(?:(?:[A-Za-z]{2}|[A-Z]{2}(?:-[IVX]{1,4})?[ -])\d{6,7}|(?i:hu)[ -]?\d{8}"
    r"|(?:[A-Z]{3}|[A-Z]{2}[ -][A-Z]{2}|A[A-Z]{3})(?:[-– ]| [-–] )?\d{3}|[A-Z]{4}[-–]?\d{3}"
    r"|(?:[A-Za-z][a-z]{2}|[a-z]{2}-?[a-z]{2})-\d{3})"
    rf"{_END}(?!\w|/\d)"
)
_LETTERS = re.compile(
    r"\b(?:[A-Za-z]{1,2}[ -][A-Za-z]{2}|[A-Z]{2}-[IVX]{1,4}\.?|[A-Za-z]{1,4})(?:[-– ]| [-–] )?$"
)
_LAST_WORD = re.compile(r"\b[A-Za-z]{1,4}(?:[-– ]| [-–] )?$")
_LONGEST_SERIES = 9
# Currencies, units, endings, articles, standards and laws, which are no part of a number.
_NOT_SERIES = re.compile(
    r"""(?<![a-z])(?:ft|huf|eur|usd|chf|gbp|db|kg|km|iso|msz|din|btk|ptk|bno|sha|aes|pf|a|az|es|as
    |os|is|ig|top|ref|com|kft|zrt|tel|fax|max|min|evi|havi|napi|ara|taj|sz|szig|szam|frsz|rsz|jel
    |id|iii|vii|xii)\b""",
    re.X,
)

# For each label, the fewest digits that it accepts, and those after which a space ends the number.
_DIGIT_COUNTS = {
    "TAJ": (7, 9),
    "TAX": (8, 10),
    "ACCOUNT": (14, 24),
    "CARD": (4, 6),
    "PLATE": (2, 3),
}
_GROUP = re.compile(
    r"([-–/.,_|\t ]{0,3}?|-?\n(?=\d{3}))([A-Za-z]{0,4}\d[A-Za-z\d]{0,33}|[A-Za-z]{2}\b)"
)
_MOST_GROUPS = 12


def read_identifiers(text: Text, first: int, floor: int, label: str) -> Iterator[Find]:
    """Each way to read the number whose first digit is at `first`. None begins before `floor`."""
    matches = (
        it.search(text.spelled, max(floor, first - _LONGEST_SERIES), first)
        for it in (_LETTERS, _LAST_WORD)
    )
    # Where its letters may begin, the earliest first.
    series = [m.start() for m in matches if m and _is_series(text, m, label)]
    ends = [(first, _read_digits(text, first))] if label not in ("OTHER", "PHONE") else []
    for start in series:
        lettered = _WITH_SERIES.match(text.spelled, start) if label != "OTHER" else None
        ends.append((start, lettered.end() if lettered else 0))
    if country := re.search(r"(?:\b|(?<=iban))[a-z]{2} ?$", text.before(first, 7)):
        start = first - len(country[0])
        ends.append((start, _read_iban(text, start, label)))
    if label in _DIGIT_COUNTS:
        ends.append(_read_labelled(text, first, series, label))
    return (Find(start, end, "ID") for start, end in ends if end)


def _is_series(text: Text, letters: re.Match[str], label: str) -> bool:
    """A plate may spell any word, such as TOP or MAX, but not its own label."""
    word = _NOT_SERIES.search(text.folded, *letters.span())
    is_plate = label == "PLATE" and letters[0].isupper() and "-" in letters[0]
    return not word or (is_plate and not word[0].endswith("rsz"))


def _read_digits(text: Text, start: int) -> int:
    """The end of a number that has a telling form, or 0."""
    spelled = text.spelled
    if spelled[start - 1 : start].isalpha() and text.before(start, 3) != "taj":
        return 0
    if (match := _DISTINCT.match(spelled, start)) and not _is_plain_number(match[0]):
        return match.end()
    if (match := _ACCOUNT.match(spelled, start)) and _is_account(match[0]):
        return match.end()
    if (match := _PERSONAL_NUMBER.match(spelled, start)) and _is_personal_number(match[0]):
        return match.end()
    if (match := _BANK_CARD.match(spelled, start)) and luhn.is_valid(digits_of(match[0])):
        return match.end()
    if (match := _PLAIN_VAT.match(spelled, start)) and anum.is_valid(match[0][:8]):
        return match.end()
    if (match := _TAJ.match(spelled, start)) and (
        _is_like_taj(match[0]) or is_label_near(text, start, "TAJ")
    ):
        return match.end()
    if (match := _IDENTITY_CARD.match(spelled, start)) and not _NOT_SERIES.search(match[0].lower()):
        return match.end()
    return 0


def _is_plain_number(number: str) -> bool:
    return bool(THOUSANDS.fullmatch(number) or _PERIOD.fullmatch(number))


def _weigh(digits: str, weights: Iterable[int]) -> int:
    return sum(map(mul, map(int, digits), cycle(weights)))


def _is_account(number: str) -> bool:
    """The bank's part and the holder's each have a check digit. A row of short numbers is none."""
    digits = digits_of(number)
    is_valid = all(_weigh(part, (9, 7, 3, 1)) % 10 == 0 for part in (digits[:8], digits[8:]))
    return is_valid and bool(re.search(r"\d{4}", number)) and not _is_plain_number(number)


def _is_personal_number(digits: str) -> bool:
    """The weights of its check digit have run backwards since 1997."""
    return any(
        _weigh(it, range(1, 11)) % 11 == int(digits[10]) for it in (digits[:10], digits[9::-1])
    )


def _is_like_taj(number: str) -> bool:
    """No amount has a leading zero or hyphens, and those issued so far begin with 0 or 1."""
    digits = digits_of(number)
    is_valid = _weigh(digits[:8], (3, 7)) % 10 == int(digits[8])
    is_likely = is_valid or (digits[0] == "1" and not number.isdigit())
    return digits[0] == "0" or number.count("-") == 2 or (is_likely and not number.endswith("000"))


def _read_iban(text: Text, start: int, label: str) -> int:
    if (grouped := _GROUPED_IBAN.match(text.spelled, start)) and iban.is_valid(grouped[0]):
        return grouped.end()
    match = _IBAN.match(text.folded, start)
    if not match or len(digits_of(match[0])) < 12:
        return 0
    is_labelled = label == "ACCOUNT" and match[0][2] != " "
    has_form = match[0].startswith("hu") or grouped
    return match.end() if is_labelled or has_form or iban.is_valid(match[0]) else 0


def _read_labelled(text: Text, first: int, series: list[int], label: str) -> tuple[int, int]:
    """Whatever groups of digits stand there, with letters in capitals or joined to them."""
    fewest, enough = _DIGIT_COUNTS[label]
    letters = {start: text.spelled[start:first] for start in series}
    starts = [
        start
        for start, word in letters.items()
        if word.isupper() or " " not in word or (label == "PLATE" and len(word) == 4)
    ]
    if not starts and (label == "PLATE" or is_date(text, first)):
        return first, 0
    end, count = first, 0
    for _ in range(_MOST_GROUPS):
        if not (group := _GROUP.match(text.spelled, end)):
            break
        gap, part = group.groups()
        is_series = part.isupper() or not _NOT_SERIES.match(part.lower())
        has_letters = count == 6 and gap in " -" and is_series
        if part.isalpha() and not (has_letters or (label == "PLATE" and part.isupper())):
            break
        # What ends a sentence or a cell is within the number only if that would be too short.
        is_strong = len(part) > 1 and not set(",|\t").isdisjoint(gap) or gap == ". "
        if (
            count >= (fewest if is_strong else enough)
            and not part.isalpha()
            and (is_strong or gap[-1:].isspace())
        ):
            break
        end, count = group.end(), count + len(digits_of(part))
    is_enough = count >= fewest and (starts or count >= 6)
    return min(starts, default=first), end if is_enough else 0
