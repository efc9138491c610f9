"""Compiled search: find the rules that match a word, describe their edits, and pick one.

The ranker is a log-linear model over hashed features of an edit and of the lemma that it gives,
after Lemming (Müller et al. 2015). With no weights, the longest matching suffix wins.
"""

from typing import NamedTuple

import numpy as np

from spacy_hudep.compiled import inline_kernel, kernel
from spacy_hudep.lemmas.rules import WORD_START
from spacy_hudep.lemmas.table import EMPTY_TEXT, Table, look_up, mix
from spacy_hudep.lemmas.words import LONGEST_WORD

MOST_CANDIDATES = 32
# How many words must take an ending for it to count as regular.
REGULAR_ENDING = 3
FEATURE_COUNT = 29
# A kind in the table is a word class below 2**32, plus one of these.
LEMMA_COUNT = -(1 << 32)
STEM = -(2 << 32)
ENDING_COUNT = -(3 << 32)
RULES_PER_PREFIX = 1 << 32
ANY_CLASS = 0
# Columns of `Words.classes`.
TAG, POS, CAPITALS = range(3)
_WORD_START = ord(WORD_START)
_SHORTEST_TAIL = 3
_LONGEST_ENDING = 10


class Tables(NamedTuple):
    filter_bits: np.ndarray
    slots: np.ndarray  # (class and prefix, suffix): a place in `rule_edits`; (class, lemma): count
    rule_edits: np.ndarray  # each rule's edit numbers, closed by -1
    replacement_letters: np.ndarray
    replacement_offsets: np.ndarray
    prefix_letters: np.ndarray  # longest first, and the empty prefix last
    prefix_offsets: np.ndarray
    weights: np.ndarray  # a power of two of them, or none


class Words(NamedTuple):
    letters: np.ndarray  # lower case, at most LONGEST_WORD a word
    offsets: np.ndarray
    classes: np.ndarray  # (words, 3)


class Workspace(NamedTuple):
    suffixes: np.ndarray  # the keys of the word's suffixes, by length
    lemma_suffixes: np.ndarray
    candidates: np.ndarray  # edit numbers, longest suffix first
    features: np.ndarray  # (candidates, FEATURE_COUNT): places in the weights
    scores: np.ndarray


def new_workspace() -> Workspace:
    return Workspace(
        np.empty(LONGEST_WORD + 2, np.uint64),
        np.empty(2 * LONGEST_WORD + 1, np.uint64),
        np.empty(MOST_CANDIDATES, np.int64),
        np.empty((MOST_CANDIDATES, FEATURE_COUNT), np.uint64),
        np.empty(MOST_CANDIDATES, np.float32),
    )


@kernel
def choose_edits(tables: Tables, words: Words, space: Workspace, chosen: np.ndarray) -> None:
    for number in range(len(chosen)):
        word = words.letters[words.offsets[number] : words.offsets[number + 1]]
        classes = words.classes[number]
        count = find_candidates(tables, word, classes, space)
        best = 0
        if count > 1 and len(tables.weights):
            best = score_candidates(tables, word, classes, space, count, np.int64(-1))
        chosen[number] = space.candidates[best]


@kernel
def find_candidates(tables: Tables, word: np.ndarray, classes: np.ndarray, space: Workspace) -> int:
    """Collect the edits of the matching rules: narrowest class first, then longest suffix."""
    suffixes, candidates = space.suffixes, space.candidates
    suffixes[0] = EMPTY_TEXT
    for length in range(len(word)):
        suffixes[length + 1] = mix(suffixes[length], word[len(word) - 1 - length])
    suffixes[len(word) + 1] = mix(suffixes[len(word)], _WORD_START)

    count = 0
    for word_class in (classes[TAG], classes[POS], np.int64(ANY_CLASS)):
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
                kind = word_class + prefix * RULES_PER_PREFIX
                place = look_up((tables.filter_bits, tables.slots), suffixes[length], kind)
                while tables.rule_edits[place] >= 0:
                    edit = tables.rule_edits[place]
                    if length > len(word) or size + (edit & 255) < len(word):
                        count = _add(candidates, count, edit)
                    place += 1
    count = _add(candidates, count, 0)
    if len(tables.weights):
        count = _add_known_stems(
            (tables.filter_bits, tables.slots), word, classes[POS], suffixes, candidates, count
        )
    return count


@inline_kernel
def _add_known_stems(
    table: Table,
    word: np.ndarray,
    pos: int,
    suffixes: np.ndarray,
    candidates: np.ndarray,
    count: int,
) -> int:
    """Add the edits that leave a known lemma or stem, whose ending no rule needs to have seen.

    After an ending that a rule removes, the stem may be the last part of a compound.
    """
    offered = 0
    for index in range(count):
        if candidates[index] <= _LONGEST_ENDING:
            offered |= 1 << candidates[index]
    for cut in range(1, min(len(word) - 2, _LONGEST_ENDING) + 1):
        if not _is_ending(table, word, suffixes, cut):
            continue
        key, change, end = EMPTY_TEXT, 0, len(word) - cut
        for position in range(end - 1, -1, -1):
            key = mix(key, word[position])
            if position == 0 or (offered >> cut & 1 and end - position >= _SHORTEST_TAIL):
                change = look_up(table, key, STEM + pos) or change
        if change:
            count = _add(candidates, count, change + cut)
        if look_up(table, key, LEMMA_COUNT + pos):
            count = _add(candidates, count, cut)
    return count


@inline_kernel
def _is_ending(table: Table, word: np.ndarray, suffixes: np.ndarray, cut: int) -> bool:
    """Whether the last `cut` letters are an ending, or two common ones in a row (eim, ről)."""
    if look_up(table, suffixes[cut], ENDING_COUNT):
        return True
    for last in range(1, cut):
        if look_up(table, suffixes[last], ENDING_COUNT) >= REGULAR_ENDING:
            key = EMPTY_TEXT
            for position in range(len(word) - last - 1, len(word) - cut - 1, -1):
                key = mix(key, word[position])
            if look_up(table, key, ENDING_COUNT) >= REGULAR_ENDING:
                return True
    return False


@inline_kernel
def _add(candidates: np.ndarray, count: int, edit: int) -> int:
    for index in range(count):
        if candidates[index] == edit:
            return count
    count = min(count, len(candidates) - 1)
    candidates[count] = edit
    return count + 1


@kernel
def score_candidates(
    tables: Tables,
    word: np.ndarray,
    classes: np.ndarray,
    space: Workspace,
    count: int,
    own_edit: int,
) -> int:
    """Fill in the candidates' features and scores, and return the best one's place.

    In training, the lemma of `own_edit` is counted without this word, as if the word were new.
    """
    table, weights, suffixes, tails = (
        (tables.filter_bits, tables.slots),
        tables.weights,
        space.suffixes,
        space.lemma_suffixes,
    )
    tag, pos, capitals = classes[TAG], classes[POS], classes[CAPITALS]
    whole = len(word) + 1
    best = 0
    for candidate in range(count):
        edit = space.candidates[candidate]
        replacement, prefix, cut = edit >> 16, edit >> 8 & 255, edit & 255
        size = 0
        tails[0] = EMPTY_TEXT
        start, end = (
            tables.replacement_offsets[replacement],
            tables.replacement_offsets[replacement + 1],
        )
        for position in range(end - 1, start - 1, -1):
            tails[size + 1] = mix(tails[size], tables.replacement_letters[position])
            size += 1
        for position in range(len(word) - cut - 1, prefix - 1, -1):
            tails[size + 1] = mix(tails[size], word[position])
            size += 1

        # How many forms have this lemma, and the longest known lemma that it ends in, which is
        # the head of a compound or a verb without its preverb.
        own = np.int64(edit == own_edit)
        known = look_up(table, tails[size], LEMMA_COUNT + ANY_CLASS)
        known_here = look_up(table, tails[size], LEMMA_COUNT + pos) if known else 0
        known, known_here = _magnitude(known - own), _magnitude(known_here - own)
        tail, tail_known = size - 1, 0
        while tail >= _SHORTEST_TAIL and not known_here:
            tail_known = _magnitude(look_up(table, tails[tail], LEMMA_COUNT + pos))
            if tail_known:
                break
            tail -= 1
        tail = min(tail, 8) if tail_known else 0

        ending_known = _magnitude(look_up(table, suffixes[cut], ENDING_COUNT) - own)
        change = mix(suffixes[cut], edit)
        opening = EMPTY_TEXT
        for position in range(len(word) - cut, min(len(word) - cut + 3, len(word))):
            opening = mix(opening, word[position])
        kept = mix(EMPTY_TEXT, min(edit, 1))
        stem_change = mix(tails[end - start], min(cut, 1))
        keys = (
            change,
            mix(change, pos),
            mix(change, tag),
            mix(mix(change, pos), capitals),
            mix(suffixes[cut], tag),
            mix(mix(change, 1), suffixes[min(cut + 1, whole)]),
            mix(mix(change, 1), suffixes[min(cut + 2, whole)]),
            mix(mix(change, 1), suffixes[min(cut + 3, whole)]),
            mix(mix(change, 1), suffixes[min(cut + 5, whole)]),
            mix(mix(mix(change, 1), suffixes[min(cut + 1, whole)]), tag),
            mix(mix(mix(change, 1), suffixes[min(cut + 2, whole)]), pos),
            mix(tails[min(1, size)], pos),
            mix(tails[min(2, size)], pos),
            mix(tails[min(3, size)], pos),
            mix(tails[min(4, size)], pos),
            mix(tails[min(6, size)], pos),
            mix(mix(stem_change, pos), known_here),
            mix(mix(kept, known), known_here),
            mix(mix(mix(kept, pos), known), known_here),
            mix(mix(mix(EMPTY_TEXT, min(size, 7)), min(known, 2)), capitals),
            mix(mix(mix(EMPTY_TEXT, tail), tail_known), min(known, 1)),
            mix(mix(mix(kept, tail), pos), capitals),
            mix(mix(EMPTY_TEXT, min(size - tail, 5)), tail),
            mix(mix(kept, tag), min(known, 1)),
            mix(mix(EMPTY_TEXT, len(word) - size), tag),
            mix(mix(opening, replacement), pos),
            mix(suffixes[max(cut - end + start, 0)], pos),
            mix(mix(EMPTY_TEXT, prefix), tag),
            mix(mix(mix(EMPTY_TEXT, ending_known), min(replacement, 1)), min(cut, 5)),
        )
        score = np.float32(0)
        for feature in range(FEATURE_COUNT):
            place = mix(keys[feature], feature) & np.uint64(len(weights) - 1)
            space.features[candidate, feature] = place
            score += weights[place]
        space.scores[candidate] = score
        if score > space.scores[best]:
            best = candidate
    return best


@inline_kernel
def _magnitude(count: int) -> int:
    return (count > 0) + (count > 1) + (count > 3) + (count > 9)
