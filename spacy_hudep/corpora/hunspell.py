"""A Hunspell dictionary's files, as far as the Hungarian one uses their format.

It has one-byte flags in an otherwise UTF-8 file, and numbers its sets of flags and of fields.
"""

import re
from pathlib import Path
from typing import NamedTuple

_ENTRY = re.compile(r"(.+?)(?:/(\d+))?(?:\t(\d+))?").fullmatch
_CONDITION_PARTS = re.compile(r"\[.*?\]|.").findall
# Hyphenation, pronunciation and cross-references.
_UNUSED_FIELDS = ("hy:", "ph:", "al:")


class Entry(NamedTuple):
    text: str
    flags: str  # a letter for each set of affixes that it takes, and for each restriction
    fields: tuple[str, ...]  # such as `st:ló` and `is:PLUR`


class Affix(NamedTuple):
    """On a word with `flag` that meets the condition, `added` replaces `stripped`."""

    flag: str
    stripped: str
    added: str
    condition: tuple[str, ...]  # a pattern for each letter at that end of the word
    flags: str
    fields: tuple[str, ...]


class Hunspell(NamedTuple):
    entries: list[Entry]
    prefixes: list[Affix]
    suffixes: list[Affix]


def read_hunspell(path: Path) -> Hunspell:
    """Read the `.aff` and `.dic` files of that name."""
    # The first line of each kind gives their number, so the numbers of the others begin at 1.
    flag_sets: list[str] = []
    field_sets: list[tuple[str, ...]] = []
    found = Hunspell([], [], [])
    for line in path.with_suffix(".aff").read_bytes().splitlines():
        kind, *parts = line.split() or [b""]
        if kind == b"AF":
            flag_sets.append(parts[0].decode("latin-1") if flag_sets else "")
        elif kind == b"AM":
            fields = (part.decode("utf-8", "replace") for part in parts if field_sets)
            field_sets.append(tuple(f for f in fields if not f.startswith(_UNUSED_FIELDS)))
        elif kind in (b"PFX", b"SFX") and len(parts) > 3:
            stripped, added, condition = (part.decode("utf-8", "replace") for part in parts[1:4])
            added, _, flags = added.partition("/")
            affix = Affix(
                parts[0].decode("latin-1"),
                "" if stripped == "0" else stripped,
                "" if added == "0" else added,
                tuple(_CONDITION_PARTS(condition)),
                flag_sets[int(flags or 0)],
                field_sets[int(parts[4]) if len(parts) > 4 else 0],
            )
            (found.prefixes if kind == b"PFX" else found.suffixes).append(affix)
    for row in path.with_suffix(".dic").read_text("utf-8").split("\n")[1:]:
        if entry := _ENTRY(row):
            text, flags, number = entry.groups("0")
            found.entries.append(Entry(text, flag_sets[int(flags)], field_sets[int(number)]))
    return found
