"""Choosing among a word's candidate edits, in compiled code.

The ranker is a log-linear model over hashed features of an edit and of the lemma that it gives.
With no weights, the first candidate wins, which is that of the longest matching suffix.

suffixes, tails: the keys of the word's suffixes and of the lemma's, by length.
size: the lemma's length.
own: 1 if the counts include this very word with this edit, as in training.
"""

import numpy

from ..compiled import inline_kernel, kernel
from .arrays import (
    ANY_CLASS,
    CAPITALS,
    ENDING_COUNT,
    FEATURE_COUNT,
    LEMMA_COUNT,
    POS,
    TAG,
    EncodedWords,
    RuleTables,
    Workspace,
)
from .candidates import HYPHEN, SHORTEST_STEM, find_candidates, two_endings
from .table import EMPTY_TEXT, Table, look_up, mix

Keys = tuple[numpy.uint64, ...]


@kernel
def choose_edits(
    tables: RuleTables, words: EncodedWords, space: Workspace, chosen: numpy.ndarray
) -> None:
    for number in range(len(chosen)):
        word = words.letters[words.offsets[number] : words.offsets[number + 1]]
        classes = words.classes[number]
        count = find_candidates(tables, word, classes, space)
        best = 0
        if count > 1 and len(tables.weights):
            best = score_candidates(tables, word, classes, space, count, numpy.int64(-1))  # type: ignore[arg-type]
        chosen[number] = space.candidates[best]


@kernel
def score_candidates(
    tables: RuleTables,
    word: numpy.ndarray,
    classes: numpy.ndarray,
    space: Workspace,
    count: int,
    own_edit: int,
) -> int:
    """Fill in the candidates' features and scores, and return the best one's place.

    In training, the lemma and ending of `own_edit` are counted as if this word were new.
    """
    table, weights = (tables.filter_bits, tables.slots), tables.weights
    suffixes, tails = space.suffixes, space.lemma_suffixes
    best = 0
    for candidate in range(count):
        edit = space.candidates[candidate]
        size = _hash_lemma(tables, word, edit, tails)
        own = int(edit == own_edit)
        # Saved weights depend on the order of the features.
        keys = (
            _edit_features(word, classes, edit, suffixes, size)
            + _ending_features(table, word, classes, edit, suffixes, size, own)
            + _lemma_features(table, word, classes, edit, tails, size, own)
        )
        score = numpy.float32(0)
        for feature in range(FEATURE_COUNT):
            place = mix(keys[feature], feature) & numpy.uint64(len(weights) - 1)
            space.features[candidate, feature] = place
            score += weights[place]
        space.scores[candidate] = score
        if score > space.scores[best]:
            best = candidate
    return best


@inline_kernel
def _edit_features(
    word: numpy.ndarray, classes: numpy.ndarray, edit: int, suffixes: numpy.ndarray, size: int
) -> Keys:
    """Whether the edit suits the tags, and the letters before the ending."""
    _, prefix, cut = _unpack(edit)
    tag, pos, whole = classes[TAG], classes[POS], len(word) + 1
    change = mix(suffixes[cut], edit)
    context = mix(change, 1)
    after_one_letter = mix(context, suffixes[min(cut + 1, whole)])
    after_two_letters = mix(context, suffixes[min(cut + 2, whole)])
    return (
        change,
        mix(change, pos),
        mix(change, tag),
        mix(mix(change, pos), classes[CAPITALS]),
        mix(suffixes[cut], tag),
        _pair(prefix, tag),
        _pair(len(word) - size, tag),
        after_one_letter,
        after_two_letters,
        mix(context, suffixes[min(cut + 3, whole)]),
        mix(context, suffixes[min(cut + 5, whole)]),
        mix(after_one_letter, tag),
        mix(after_two_letters, pos),
    )


@inline_kernel
def _ending_features(
    table: Table,
    word: numpy.ndarray,
    classes: numpy.ndarray,
    edit: int,
    suffixes: numpy.ndarray,
    size: int,
    own: int,
) -> Keys:
    """Parts of the ending, and how common it is, for edits that are rare as a whole."""
    replacement, prefix, cut = _unpack(edit)
    pos, n_added = classes[POS], size - (len(word) - prefix - cut)
    first_letters = EMPTY_TEXT
    for position in range(len(word) - cut, min(len(word) - cut + 3, len(word))):
        first_letters = mix(first_letters, word[position])
    known_as_pos = _magnitude(look_up(table, suffixes[cut], ENDING_COUNT + pos) - own)
    known = _magnitude(look_up(table, suffixes[cut], ENDING_COUNT + ANY_CLASS) - own)
    if not known and not replacement:
        known = -_magnitude(two_endings(table, word, suffixes, cut) // 8)
    return (
        mix(mix(first_letters, replacement), pos),
        mix(suffixes[max(cut - n_added, 0)], pos),
        _triple(known, min(replacement, 1), min(cut, 5)),
        mix(_triple(min(edit, 1), known_as_pos, min(replacement, 1)), pos),
    )


@inline_kernel
def _lemma_features(
    table: Table,
    word: numpy.ndarray,
    classes: numpy.ndarray,
    edit: int,
    tails: numpy.ndarray,
    size: int,
    own: int,
) -> Keys:
    """Whether lemmas end like this one, and whether it is a known lemma or ends in one."""
    _, prefix, cut = _unpack(edit)
    tag, pos, capitals = classes[TAG], classes[POS], classes[CAPITALS]
    is_changed, n_added = min(edit, 1), size - (len(word) - prefix - cut)
    known = look_up(table, tails[size], LEMMA_COUNT + ANY_CLASS)
    known_as_pos = look_up(table, tails[size], LEMMA_COUNT + pos) if known else 0
    known, known_as_pos = _magnitude(known - own), _magnitude(known_as_pos - own)
    tail, tail_known, head_known = 0, 0, 0
    if not known_as_pos:
        stem = word[prefix : len(word) - cut]
        tail, tail_known, head_known = _as_compound(table, stem, tails, size, pos)
    return (
        mix(tails[min(1, size)], pos),
        mix(tails[min(2, size)], pos),
        mix(tails[min(3, size)], pos),
        mix(tails[min(4, size)], pos),
        mix(tails[min(6, size)], pos),
        mix(mix(mix(tails[n_added], min(cut, 1)), pos), known_as_pos),
        _triple(is_changed, known, known_as_pos),
        mix(_triple(is_changed, pos, known), known_as_pos),
        _triple(is_changed, tag, min(known, 1)),
        _triple(min(size, 7), min(known, 2), capitals),
        _triple(tail, tail_known, min(known, 1)),
        _triple(head_known, min(tail, 4), pos),
        mix(_triple(is_changed, tail, pos), capitals),
        _pair(min(size - tail, 5), tail),
    )


@inline_kernel
def _unpack(edit: int) -> tuple[int, int, int]:
    """The replacement's number, and how many letters are cut from the front and from the end."""
    return edit >> 16, edit >> 8 & 255, edit & 255


@inline_kernel
def _pair(first: int, second: int) -> numpy.uint64:
    return mix(mix(EMPTY_TEXT, first), second)


@inline_kernel
def _triple(first: int, second: int, third: int) -> numpy.uint64:
    return mix(_pair(first, second), third)


@inline_kernel
def _hash_lemma(tables: RuleTables, word: numpy.ndarray, edit: int, tails: numpy.ndarray) -> int:
    """Write the keys of the edited word's suffixes into `tails`, and return its length."""
    size = 0
    tails[0] = EMPTY_TEXT
    offsets, (replacement, prefix, cut) = tables.replacement_offsets, _unpack(edit)
    for position in range(offsets[replacement + 1] - 1, offsets[replacement] - 1, -1):
        tails[size + 1] = mix(tails[size], tables.replacement_letters[position])
        size += 1
    for position in range(len(word) - cut - 1, prefix - 1, -1):
        tails[size + 1] = mix(tails[size], word[position])
        size += 1
    return size


@inline_kernel
def _as_compound(
    table: Table, stem: numpy.ndarray, tails: numpy.ndarray, size: int, pos: int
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
