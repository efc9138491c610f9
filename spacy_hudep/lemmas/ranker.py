"""Choosing among a word's candidate edits, in compiled code.

The ranker is a log-linear model over hashed features of an edit and of the lemma that it gives.
With no weights, the first candidate wins, which is that of the longest matching suffix.
"""

import numpy as np

from ..compiled import inline_kernel, kernel
from .arrays import (
    ANY_CLASS,
    CAPITALS,
    ENDING_COUNT,
    FEATURE_COUNT,
    LEMMA_COUNT,
    POS,
    TAG,
    Tables,
    Words,
    Workspace,
)
from .candidates import HYPHEN, SHORTEST_STEM, find_candidates, two_endings
from .table import EMPTY_TEXT, Table, look_up, mix


@kernel
def choose_edits(tables: Tables, words: Words, space: Workspace, chosen: np.ndarray) -> None:
    for number in range(len(chosen)):
        word = words.letters[words.offsets[number] : words.offsets[number + 1]]
        classes = words.classes[number]
        count = find_candidates(tables, word, classes, space)
        best = 0
        if count > 1 and len(tables.weights):
            best = score_candidates(tables, word, classes, space, count, np.int64(-1))  # type: ignore[arg-type]
        chosen[number] = space.candidates[best]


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

    In training, the lemma and ending of `own_edit` are counted as if this word were new.
    """
    table, weights = (tables.filter_bits, tables.slots), tables.weights
    suffixes, tails = space.suffixes, space.lemma_suffixes
    tag, pos, capitals = classes[TAG], classes[POS], classes[CAPITALS]
    whole = len(word) + 1
    best = 0
    for candidate in range(count):
        edit = space.candidates[candidate]
        replacement, prefix, cut = edit >> 16, edit >> 8 & 255, edit & 255
        size = _hash_lemma(tables, word, edit, tails)
        added = size - (len(word) - prefix - cut)

        own = int(edit == own_edit)
        known = look_up(table, tails[size], LEMMA_COUNT + ANY_CLASS)
        known_here = look_up(table, tails[size], LEMMA_COUNT + pos) if known else 0
        known, known_here = _magnitude(known - own), _magnitude(known_here - own)
        tail, tail_known, head_known = 0, 0, 0
        if not known_here:
            stem = word[prefix : len(word) - cut]
            tail, tail_known, head_known = _as_compound(table, stem, tails, size, pos)
        ending_here = _magnitude(look_up(table, suffixes[cut], ENDING_COUNT + pos) - own)
        ending_known = _magnitude(look_up(table, suffixes[cut], ENDING_COUNT) - own)
        if not ending_known and not replacement:
            ending_known = -_magnitude(two_endings(table, word, suffixes, cut) // 8)
        opening = EMPTY_TEXT  # the ending's first letters
        for position in range(len(word) - cut, min(len(word) - cut + 3, len(word))):
            opening = mix(opening, word[position])

        change = mix(suffixes[cut], edit)
        context = mix(change, 1)
        is_changed = mix(EMPTY_TEXT, min(edit, 1))
        keys = (
            # The edit, and whether it suits the tags.
            change,
            mix(change, pos),
            mix(change, tag),
            mix(mix(change, pos), capitals),
            mix(suffixes[cut], tag),
            mix(mix(EMPTY_TEXT, prefix), tag),
            mix(mix(EMPTY_TEXT, len(word) - size), tag),
            # The letters before the ending.
            mix(context, suffixes[min(cut + 1, whole)]),
            mix(context, suffixes[min(cut + 2, whole)]),
            mix(context, suffixes[min(cut + 3, whole)]),
            mix(context, suffixes[min(cut + 5, whole)]),
            mix(mix(context, suffixes[min(cut + 1, whole)]), tag),
            mix(mix(context, suffixes[min(cut + 2, whole)]), pos),
            # Parts of the ending, for edits that are rare as a whole.
            mix(mix(opening, replacement), pos),
            mix(suffixes[max(cut - added, 0)], pos),
            mix(mix(mix(EMPTY_TEXT, ending_known), min(replacement, 1)), min(cut, 5)),
            mix(mix(mix(is_changed, ending_here), min(replacement, 1)), pos),
            # Whether lemmas end like this one.
            mix(tails[min(1, size)], pos),
            mix(tails[min(2, size)], pos),
            mix(tails[min(3, size)], pos),
            mix(tails[min(4, size)], pos),
            mix(tails[min(6, size)], pos),
            # Whether it is a known lemma, or ends in one.
            mix(mix(mix(tails[added], min(cut, 1)), pos), known_here),
            mix(mix(is_changed, known), known_here),
            mix(mix(mix(is_changed, pos), known), known_here),
            mix(mix(is_changed, tag), min(known, 1)),
            mix(mix(mix(EMPTY_TEXT, min(size, 7)), min(known, 2)), capitals),
            mix(mix(mix(EMPTY_TEXT, tail), tail_known), min(known, 1)),
            mix(mix(mix(EMPTY_TEXT, head_known), min(tail, 4)), pos),
            mix(mix(mix(is_changed, tail), pos), capitals),
            mix(mix(EMPTY_TEXT, min(size - tail, 5)), tail),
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
def _hash_lemma(tables: Tables, word: np.ndarray, edit: int, tails: np.ndarray) -> int:
    """Write the keys of the edited word's suffixes into `tails`, and return its length."""
    size = 0
    tails[0] = EMPTY_TEXT
    offsets, replacement = tables.replacement_offsets, edit >> 16
    for position in range(offsets[replacement + 1] - 1, offsets[replacement] - 1, -1):
        tails[size + 1] = mix(tails[size], tables.replacement_letters[position])
        size += 1
    for position in range(len(word) - (edit & 255) - 1, (edit >> 8 & 255) - 1, -1):
        tails[size + 1] = mix(tails[size], word[position])
        size += 1
    return size


@inline_kernel
def _as_compound(
    table: Table, stem: np.ndarray, tails: np.ndarray, size: int, pos: int
) -> tuple[int, int, int]:
    """Split a lemma before the longest known lemma that it ends in: kilencven|öt, meg|tud.

    Returns that tail's length and frequency, and 1 if the rest is a known lemma too.
    """
    for length in range(size - 1, 1, -1):
        count = look_up(table, tails[length], LEMMA_COUNT + pos)
        if count:
            key, end = EMPTY_TEXT, min(size - length, len(stem))
            for position in range(end - 1, -1, -1):
                if position < end - 1 or stem[position] != HYPHEN:
                    key = mix(key, stem[position])
            head_known = int(end > 1 and look_up(table, key, LEMMA_COUNT + ANY_CLASS) > 0)
            if head_known or length >= SHORTEST_STEM:
                return min(length, 8), _magnitude(count), head_known
    return 0, 0, 0


@inline_kernel
def _magnitude(count: int) -> int:
    return (count > 0) + (count > 1) + (count > 3) + (count > 9)
