"""The spaces of Hungarian orthography, for a corpus that gives only its tokens."""

import re
from collections.abc import Sequence

_OPENING = re.compile(r"[(\[{„»@#]|,,")
_CLOSING = re.compile(r"[.,;:!?…)\]}”«%™]+|[-‑]e")
_EMOTICON = re.compile(r"[:;]\)+")
_DASHES = frozenset("-–—")
# These marks open or close a quotation according to what came before them.
_TWO_WAY_QUOTES = frozenset("\"'“”’")
_CONTRACTIONS = frozenset(["s", "t", "m", "d", "re", "ve", "ll"])


def restore_spaces(words: Sequence[str]) -> list[bool]:
    """Whether a space follows each word of one sentence. One follows the last word."""
    spaces = [True] * len(words)
    quotes = _quote_directions(words)
    for i, word in enumerate(words):
        before = words[i - 1] if i else ""
        after = words[i + 1] if i + 1 < len(words) else ""
        if _joins_neighbours(before, word, after):
            opens = closes = True
        elif i in quotes:
            opens, closes = quotes[i], not quotes[i]
        else:
            opens = bool(_OPENING.fullmatch(word))
            closes = not opens and bool(_CLOSING.fullmatch(word)) and not _EMOTICON.fullmatch(word)
        if opens and after:
            spaces[i] = False
        if closes and before and not (word[0] in ".…" and before in _DASHES):
            spaces[i - 1] = False
    return spaces


def _joins_neighbours(before: str, word: str, after: str) -> bool:
    """The mark in `3:0`, `1914–18`, `Ft/kg` or `It's`."""
    if word in (":", "–"):
        return before.isdigit() and after.isdigit()
    if word == "/":
        return before[-1:].isalnum() and after[:1].isalnum()
    return word in ("'", "’") and before.isalpha() and after in _CONTRACTIONS


def _quote_directions(words: Sequence[str]) -> dict[int, bool]:
    """For the position of each two-way quotation mark, whether it opens a quotation."""
    directions = {}
    depth = {"double": 0, "single": 0}
    for i, word in enumerate(words):
        if word == "„":
            depth["double"] += 1
        if word not in _TWO_WAY_QUOTES:
            continue
        before = words[i - 1] if i else ""
        after = words[i + 1] if i + 1 < len(words) else ""
        if _joins_neighbours(before, word, after):
            continue
        kind = "single" if word in "'’" else "double"
        # A quotation can span sentences, so the neighbours count for more than the pairing.
        if before in ("", ":", "("):
            opens = True
        elif not after or after[0] in ",.;:!?)" or before in (".", "!", "?"):
            opens = False
        else:
            opens = not depth[kind] and (word != "”" or "”" in words[i + 1 :])
        depth[kind] = max(0, depth[kind] + (1 if opens else -1))
        directions[i] = opens
    return directions
