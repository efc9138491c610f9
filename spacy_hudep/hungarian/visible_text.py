"""Cutting unusually encoded text at the same places as its clean spelling."""

import re
from collections.abc import Callable
from itertools import compress
from unicodedata import category

from .broken_words import BREAKING_SOFT_HYPHEN
from .spelling import EMOJI, EMOJI_TAIL, INVISIBLE, clean_spelling

Tokens = tuple[list[str], list[str]]

# Characters that the rules can read as they stand.
_PLAIN = r"\t\n\r -~\xa0-\xac\xaf-ÔÖ-ÚÜ-ôö-úü-ž–—‘’“”„•…€\ufb00-\ufb06"
needs_cleaning = re.compile(f"[^{_PLAIN}]").search

_ONE_EMOJI = rf"[{EMOJI}]{EMOJI_TAIL}[\U0001f3fb-\U0001f3ff]?"
_UNUSUAL = re.compile(
    rf"""
    (?P<emoji>[\U0001f1e6-\U0001f1ff]{{2}}|[0-9\#*]\ufe0f?\u20e3|{_ONE_EMOJI}(?:\u200d{_ONE_EMOJI})*)
    | (?P<hyphen>{BREAKING_SOFT_HYPHEN})
    | (?P<invisible>[{INVISIBLE}])
    | [^{_PLAIN}]
    """,
    re.VERBOSE,
)


def split_as_if_clean(text: str, split: Callable[[str], Tokens]) -> Tokens:
    """Run `split` on the text as a reader sees it, and cut the real text at the same places.

    Invisible characters stay inside a word. At its edges they go with the whitespace.
    """
    seen, starts, ends = as_seen(text)
    words: list[str] = []
    spaces: list[str] = []
    position = done = 0  # in the text as seen; in the real text
    for word, space in zip(*split(seen), strict=True):
        if not word.isspace():
            _add_gap(text[done : starts[position]], words, spaces)
            done = ends[position + len(word) - 1]
            words.append(text[starts[position] : done])
            spaces.append("")
        position += len(word) + len(space)
    _add_gap(text[done:], words, spaces)
    return words, spaces


def as_seen(text: str) -> tuple[str, list[int], list[int]]:
    """Give one character for each accented letter or emoji, with the offsets that it stands for."""
    seen = list(text)
    ends = list(range(1, len(text) + 1))
    base = -1  # the last visible character, which takes any combining marks
    previous_end = 0
    for match in _UNUSUAL.finditer(text):
        start, end = match.span()
        if start > previous_end:
            base = start - 1
        previous_end = end
        if match.lastgroup == "invisible":
            seen[start] = ""
        elif match.lastgroup == "hyphen":
            base, seen[start] = start, "-"
        elif match.lastgroup == "emoji":
            seen[start:end] = ["☺"] + [""] * (end - start - 1)
            base, ends[start] = start, end
        elif category(match[0]) == "Cs":
            raise ValueError(
                f"The text has a lone surrogate (U+{ord(match[0]):04X}) at offset {start}, so it "
                "is not valid Unicode. It was probably decoded with the wrong encoding."
            )
        elif category(match[0])[0] == "M" and base >= 0 and not seen[base].isspace():
            seen[base], seen[start] = clean_spelling(seen[base] + match[0])[0], ""
            ends[base] = end
        else:
            base, seen[start] = start, clean_spelling(match[0])[0]
    return "".join(seen), list(compress(range(len(text)), seen)), list(compress(ends, seen))


def _add_gap(gap: str, words: list[str], spaces: list[str]) -> None:
    if words and gap.startswith(" "):
        spaces[-1], gap = " ", gap[1:]
    if gap:
        words.append(gap)
        spaces.append("")
