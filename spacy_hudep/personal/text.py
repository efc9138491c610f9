"""A document's text in the spellings that the rules read."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import category, normalize

from .respelling import respell

# An amount, unless something else shows otherwise.
THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}(?:[ .]\d{3})+")


class Find(NamedTuple):
    """A stretch of a `Text`, with the kind of thing that it is."""

    start: int
    end: int
    kind: str


def _base_letters() -> list[int]:
    """A table for `str.translate`, which leaves the characters beyond it alone."""
    decomposed = enumerate(normalize("NFD", chr(code)) for code in range(0x2000))
    return [ord(parts[0]) if category(parts[-1]) == "Mn" else code for code, parts in decomposed]


_BASE_LETTERS = _base_letters()


def fold(text: str) -> str:
    """In lower case and without accents, at the same length."""
    return text.translate(_BASE_LETTERS).lower()


class Text:
    """Both spellings have the same offsets, which `starts` and `ends` turn into the original's.

    spelled: as `respell` gives it.
    folded: that, in lower case and without accents, so that one pattern serves all typists.
    """

    def __init__(self, original: str) -> None:
        self.spelled, self.starts, self.ends = respell(original)
        self.folded = fold(self.spelled)

    def position(self, offset: int) -> int:
        """The place here of an offset in the original."""
        return bisect_left(self.starts, offset)

    def before(self, position: int, length: int) -> str:
        return self.folded[max(0, position - length) : position]

    def find_all(self, pattern: re.Pattern[str], kind: str) -> Iterator[Find]:
        return (Find(*match.span(), kind) for match in pattern.finditer(self.folded))


class Stretches:
    """Finds that do not overlap, for looking up by position."""

    def __init__(self, finds: Sequence[Find]) -> None:
        self.finds = sorted(finds)
        self._starts = [find.start for find in self.finds]

    def last_before(self, position: int) -> Find | None:
        index = bisect_left(self._starts, position)
        return self.finds[index - 1] if index else None

    def first_after(self, position: int) -> Find | None:
        index = bisect_right(self._starts, position)
        return self.finds[index] if index < len(self.finds) else None

    def at(self, position: int) -> Find | None:
        find = self.last_before(position + 1)
        return find if find and position < find.end else None


def merge_overlaps(finds: Sequence[Find]) -> list[Find]:
    """Finds that overlap become one, of the longest one's kind, or in a tie the first one's."""
    merged: list[Find] = []
    longest = 0
    for find in sorted(finds, key=lambda find: find.start):
        length = find.end - find.start
        if merged and find.start < merged[-1].end:
            start, end, kind = merged[-1]
            merged[-1] = Find(start, max(end, find.end), find.kind if length > longest else kind)
            longest = max(longest, length)
        else:
            merged.append(find)
            longest = length
    return merged


def digits_of(number: str) -> str:
    return "".join(filter(str.isdecimal, number))
