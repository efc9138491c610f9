"""Values that only their place shows to be personal, however a typist or Excel has mangled them."""

import re
from collections.abc import Iterator, Sequence

from .dates import MONTH_NAME
from .labels import ADDRESS_PART, MAYBE_ADDRESS_PART
from .name_words import describe
from .text import Find, Stretches, Text

_FEWEST_DIGITS = {"ID": 1, "PHONE": 4, "BIRTHDATE": 1, "ADDRESS": 2}
_LONGEST_NUMBER = 40
# What shows a remark or a further label, unlike a month or the letters of a plate.
_WORD = re.compile(rf"(?<![a-z])(?!{MONTH_NAME})(?:[a-z]{{6}}|[a-z]{{3,5}}(?![a-z\d-])|[a-z]+:)")
_REMARK = re.compile(r"[,;] |(?<=\d{3}) \(|$")
_TRIMMED = re.compile(r"[\w(+](?:.*[\w)])?")
_UP_TO_LABEL = re.compile(r"(?:(?![ ,]+[^\s\d,:]{1,20}:)[^;:<]){1,60}")
_MOST_WORDS = 5
_NEAR = 120


def read_field_values(text: Text, fields: Sequence[Find], found: Stretches) -> Iterator[Find]:
    """The whole of each field in which the other rules have left something personal."""
    addresses = Stretches([it for it in fields if it.kind in ("ADDRESS", ADDRESS_PART)])
    for field in fields:
        start, end, kind = field
        if kind == MAYBE_ADDRESS_PART:
            near = addresses.last_before(end + _NEAR)
            kind = ADDRESS_PART if near and near.end > start - _NEAR else ""
        if kind == ADDRESS_PART and (part := _UP_TO_LABEL.match(text.folded, start, end)):
            end = part.end()
        elif kind in _FEWEST_DIGITS and (remark := _REMARK.search(text.folded, start, end)):
            end = remark.start()
        value = _TRIMMED.search(text.folded, start, end)
        if value and _is_personal(value, kind, found):
            yield Find(*value.span(), "ADDRESS" if kind == ADDRESS_PART else kind)


def _is_personal(value: re.Match[str], kind: str, found: Stretches) -> bool:
    if kind in _FEWEST_DIGITS:
        if len(value[0]) > _LONGEST_NUMBER or _WORD.search(value[0]):
            return False
        digits = [place for place in range(*value.span()) if value.string[place].isdecimal()]
        if len(digits) < _FEWEST_DIGITS[kind]:
            return False
        # Two finds are a list, whose items keep their own identities.
        covering = set(map(found.at, digits))
        return None in covering and len(covering) <= 2
    if kind == "EMAIL":
        return " " not in value[0] and "." in value[0] and "@" not in value[0]
    if kind == ADDRESS_PART:
        return value[0].count(" ") < _MOST_WORDS and not describe(value[0].split()[0]).is_role
    return False
