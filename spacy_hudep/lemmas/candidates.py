"""Compiled search for the edits that might give a word's lemma."""

import numpy

from ..compiled import inline_kernel, kernel
from .arrays import (
    ANY_CLASS,
    CAPITALS,
    ENDING_COUNT,
    LEMMA_COUNT,
    POS,
    RULES_PER_PREFIX,
    STEM,
    TAG,
    RuleTables,
    Workspace,
)
from .rules import WORD_START
from .table import EMPTY_TEXT, Table, look_up, mix

# How many words must take an ending for it to count as regular.
REGULAR_ENDING = 3
# Shorter strings are too often found in a word by chance.
SHORTEST_STEM = 3
HYPHEN = ord("-")
_LONGEST_ENDING = 10
_WORD_START = ord(WORD_START)


@kernel
def find_candidates(
    tables: RuleTables, word: numpy.ndarray, classes: numpy.ndarray, space: Workspace
) -> int:
    """Collect the edits of the matching rules: narrowest class first, then longest suffix."""
    table = (tables.filter_bits, tables.slots)
    suffixes, candidates = space.suffixes, space.candidates
    suffixes[0] = EMPTY_TEXT
    for length in range(len(word)):
        suffixes[length + 1] = mix(suffixes[length], word[len(word) - 1 - length])
    suffixes[len(word) + 1] = mix(suffixes[len(word)], _WORD_START)

    count = 0
    for word_class in (classes[TAG], classes[POS], numpy.int64(ANY_CLASS)):
        for prefix in range(len(tables.prefix_offsets) - 1):
            start = tables.prefix_offsets[prefix]
            size = tables.prefix_offsets[prefix + 1] - start
            shared = 0
            while shared < min(size, len(word)) and (
                word[shared] == tables.prefix_letters[start + shared]
            ):
                shared += 1
            if shared < size:
                continue
            for length in range(len(word) + 1, -1, -1):
                kind = int(word_class) + prefix * RULES_PER_PREFIX
                place = look_up(table, suffixes[length], kind)
                while tables.rule_edits[place] >= 0:
                    edit = tables.rule_edits[place]
                    if length > len(word) or size + (edit & 255) < len(word):
                        count = _add(candidates, count, edit)
                    place += 1
            if len(tables.weights) and word_class == ANY_CLASS:
                count = _add_known_stems(table, word, size, classes, space, count)
    return _add(candidates, count, 0)


@inline_kernel
def _add_known_stems(
    table: Table,
    word: numpy.ndarray,
    prefix: int,
    classes: numpy.ndarray,
    space: Workspace,
    count: int,
) -> int:
    """Add the edits that leave a known lemma or stem, whose ending no rule needs to have seen.

    After an ending that a rule removes, the stem may be the last part of a compound.
    """
    suffixes, candidates = space.suffixes, space.candidates
    offered = 0  # a bit for each length of ending
    for index in range(count):
        if candidates[index] <= _LONGEST_ENDING:
            offered |= 1 << candidates[index]
    for cut in range(1, min(len(word) - prefix - 2, _LONGEST_ENDING) + 1):
        is_ending = look_up(table, suffixes[cut], ENDING_COUNT) > 0
        # A new name too often looks like a known one with two endings: Kovács|né|val.
        if not is_ending and not classes[CAPITALS]:
            is_ending = two_endings(table, word, suffixes, cut) >= REGULAR_ENDING
        if not is_ending:
            continue
        key, change, end = EMPTY_TEXT, 0, len(word) - cut
        for position in range(end - 1, prefix - 1, -1):
            key = mix(key, word[position])
            if position == prefix or (offered >> cut & 1 and end - position >= SHORTEST_STEM):
                change = look_up(table, key, STEM + classes[POS]) or change
        if change:
            count = _add(candidates, count, (change + cut) | prefix << 8)
        if look_up(table, key, LEMMA_COUNT + classes[POS]):
            count = _add(candidates, count, cut | prefix << 8)
    return count


@inline_kernel
def two_endings(table: Table, word: numpy.ndarray, suffixes: numpy.ndarray, cut: int) -> int:
    """If the last `cut` letters are two endings in a row (eim, ről), the rarer one's count."""
    best = 0
    for last in range(1, cut):
        count = look_up(table, suffixes[last], ENDING_COUNT)
        if count > best and word[len(word) - last] != HYPHEN:
            key = EMPTY_TEXT
            for position in range(len(word) - last - 1, len(word) - cut - 1, -1):
                key = mix(key, word[position])
            best = max(best, min(count, look_up(table, key, ENDING_COUNT)))
    return best


@inline_kernel
def _add(candidates: numpy.ndarray, count: int, edit: int) -> int:
    for index in range(count):
        if candidates[index] == edit:
            return count
    count = min(count, len(candidates) - 1)  # when full, replace the last
    candidates[count] = edit
    return count + 1
