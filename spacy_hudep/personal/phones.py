"""Telephone numbers. The library knows each country's lengths, and so where a number ends."""

import re
from collections.abc import Iterator

import phonenumbers

from .dates import is_date
from .text import THOUSANDS, Find, Text, digits_of

_OPENING = re.compile(r"\(?\+ ?\(?$|\($")
_PREFIX = re.compile(r"\(?(?:\+|00[ -]?[1-9]|0 ?6)")
# Without a prefix: (62) 544-180, 62/544-180, 62-544-180, 30 123 4567, 36301234567 and 209-4471.
_DOMESTIC = re.compile(
    r"\(\d\d?\)|\d\d? ?/ ?\d{3}|\d\d?-\d{3}-"
    r"|(?:36[- ]?)?(?:[2357]0|31)[- .]?\d{3}|[2-9]\d\d-\d{4}\b"
)
_CASE_NUMBER = re.compile(r"[\d.-]{1,10}/(?:19|20)\d\d(?![- ]?\d)")
# Even after a word for the telephone, these are hours, a case's number, a price or a period.
_NO_PHONE = re.compile(
    r"\d\d?[.]?[0-5][05] ?[-–] ?[012]\d[.]?[0-5][05]|20[0-3]\d/\d{1,4}|\d{3} ?[059][09]0"
    r"|20\d{6}-20\d{6}"
)
_ROUND_RANGE = re.compile(r"\d\d0-\d\d00")
_GROUP = re.compile(r"(?:[-–/._() ]{0,4}|-?\n)\d{1,15}(?![\d:])")
_EXTENSION = re.compile(r"/\d{1,4}\b(?![-/.]\d)|")
_FEWEST_DIGITS, _FULL_DIGITS, _MOST_DIGITS = 6, 9, 16


def read_phone(text: Text, first: int, label: str) -> Iterator[Find]:
    """The telephone number whose first digit is at `first`, if it is one."""
    folded = text.folded
    opening = _OPENING.search(folded, max(0, first - 4), first)
    start = opening.start() if opening else first
    if opening and opening[0][0] == "(" and ")" not in folded[first : first + 8]:
        start += 1  # The bracket holds the whole number, not its area code.
    has_plus, has_prefix = "+" in folded[start:first], bool(_PREFIX.match(folded, start))
    is_labelled = label == "PHONE"
    if not (is_labelled or has_prefix or _DOMESTIC.match(folded, start)):
        return
    if not has_plus and (label == "OTHER" and not has_prefix or is_date(text, first)):
        return
    if _CASE_NUMBER.match(folded, first) and not has_prefix:
        return
    if not (ends := _find_ends(folded, first)):
        return
    whole = folded[start : ends[-1]]
    if _NO_PHONE.fullmatch(whole) or (not is_labelled and _ROUND_RANGE.fullmatch(whole)):
        return
    numbers = [(end, number) for end in reversed(ends) if (number := _parse(folded[start:end]))]
    good = [end for end, number in numbers if phonenumbers.is_valid_number(number)]
    is_sure = is_labelled or whole.startswith("+36") or (has_plus and ends[-1] in good)
    if not is_sure and THOUSANDS.fullmatch(whole):
        return
    if has_prefix or is_labelled or not whole.isdigit():
        good += [end for end, number in numbers if _is_complete(number)]
    # Otherwise it has a digit too few or too many, or no area code.
    is_long = len(digits_of(whole)) >= _FULL_DIGITS and has_prefix and label != "OTHER"
    if is_labelled or is_long or re.fullmatch(r"\d{3}-\d{4}", whole):
        good.append(ends[-1])
    if good:
        # A short last group is a mistyped end of the number, and not another number.
        end = ends[-1] if ends[-1] - good[0] <= 2 else good[0]
        extension = _EXTENSION.match(folded, end)
        yield Find(start, extension.end() if extension else end, "PHONE")


def _find_ends(folded: str, position: int) -> list[int]:
    """The ends of the groups at which it has a plausible number of digits."""
    ends, count = [], 0
    while (group := _GROUP.match(folded, position)) and count < _MOST_DIGITS:
        # A line may be wrapped within a number, but after a whole one something else begins.
        if count >= _FULL_DIGITS and group[0].startswith(("\n", ". ", " (", ") ")):
            break
        position, count = group.end(), count + len(digits_of(group[0]))
        if _FEWEST_DIGITS <= count <= _MOST_DIGITS:
            ends.append(position)
    return ends


def _parse(text: str) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(re.sub("[\n_]", " ", text), "HU")
    except phonenumbers.NumberParseException:
        return None


def _is_complete(number: phonenumbers.PhoneNumber) -> bool:
    reason = phonenumbers.is_possible_number_with_reason(number)
    return reason == phonenumbers.ValidationResult.IS_POSSIBLE
