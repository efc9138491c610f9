"""Choosing among the lexicon's readings of a word, in compiled code.

The model is log-linear, over hashed features of a reading and of the tags that the word was given.
Unless the lexicon is sure of the word, one more candidate, `RULES`, leaves it to the suffix rules.

word: lower-case code points.
context: what is known of it besides, as a row of numbers.
"""

from typing import NamedTuple

import numpy

from ..allocation import empty
from ..compiled import inline_kernel, inner_kernel, kernel
from ..layers.spellings import Spelled
from ..lexicon.arrays import (
    COMPOUND,
    DERIVED,
    FIRST_VALUE,
    GUESSED,
    HYPHENATED,
    LEMMA_END,
    NAME,
    READING_COST,
    READING_TRAITS,
    RESTORED,
    STEM,
    STEM_END,
    STEM_START,
    SUBSTANDARD,
    Readings,
)
from ..lexicon.lexicon import unaccented
from .arrays import ANY_CLASS
from .table import EMPTY_TEXT, Table, look_up, mix

RULES = -1
FEATURE_COUNT = 23
MOST_CANDIDATES = 64
# Columns of a context: the word's classes and place, then its tag as the lexicon would write it.
TAG, POS, IS_NAME, INITIAL, UNACCENTED, FIRST_FIELD = range(6)
# Rows of the choices: the lemma's bounds among the chosen letters, and what the word is.
LEMMA_START, LEMMA_STOP, VERDICT = range(3)
UNKNOWN, KNOWN, COMMON_WORD, ONLY_A_NAME, LACKS_ACCENTS = range(5)
# Kinds of counts, beside a lemma's in a part of speech and in `ANY_CLASS`.
FORM_AND_LEMMA = -1
PLAIN_LETTERS = numpy.array([ord(unaccented(chr(point))) for point in range(0x180)], numpy.uint32)
WITHOUT_ACCENTS = dict(enumerate(PLAIN_LETTERS.tolist()))

_DOUBTS = NAME | RESTORED | COMPOUND | GUESSED | HYPHENATED
_QUALITIES = _DOUBTS | STEM | DERIVED | SUBSTANDARD
# Shorter strings are too often abbreviations, foreign words or parts of other words.
_SHORTEST_EVIDENCE = 4


class Ranker(NamedTuple):
    filter_bits: numpy.ndarray  # with `slots`, a `Table` of how many tokens have a lemma
    slots: numpy.ndarray
    weights: numpy.ndarray  # a power of two of them


class Candidates(NamedTuple):
    readings: numpy.ndarray
    features: numpy.ndarray  # (candidates, FEATURE_COUNT): places in the weights
    scores: numpy.ndarray


@inline_kernel
def new_candidates() -> Candidates:
    return Candidates(
        empty(MOST_CANDIDATES, numpy.int64),
        empty((MOST_CANDIDATES, FEATURE_COUNT), numpy.uint32),
        empty(MOST_CANDIDATES, numpy.float32),
    )


@kernel
def choose_readings(
    ranker: Ranker,
    words: Spelled,
    contexts: numpy.ndarray,
    found: Readings,
    entries: numpy.ndarray,
    choices: numpy.ndarray,
) -> numpy.ndarray:
    """Fill in the choices, and return the letters of their lemmas."""
    space, firsts, n_letters = new_candidates(), empty(len(contexts), numpy.int64), 0
    for number in range(len(contexts)):
        context, entry = contexts[number], entries[number]
        count, is_common = find_candidates(words, number, context, found, entry, space)
        best = 0
        for candidate in range(1, count):
            if not _same_lemma(found, space.readings[0], space.readings[candidate]):
                best = score_candidates(ranker, words, number, contexts, found, space, count, RULES)
                break
        reading, verdict = space.readings[best], UNKNOWN
        if reading != RULES:
            row = found.rows[reading]
            traits, verdict = row[READING_TRAITS] & (_DOUBTS | STEM), KNOWN
            size = words.offsets[number + 1] - words.offsets[number]
            if traits == STEM:
                verdict = COMMON_WORD
            elif traits == STEM | NAME and not is_common and not row[READING_COST]:
                verdict = ONLY_A_NAME
            elif traits == STEM | RESTORED and size >= _SHORTEST_EVIDENCE:
                verdict = LACKS_ACCENTS
        firsts[number] = found.lemma_offsets[max(reading, 0)]
        choices[LEMMA_START, number] = n_letters
        n_letters += found.lemma_offsets[reading + 1] - firsts[number]
        choices[LEMMA_STOP, number], choices[VERDICT, number] = n_letters, verdict
    letters = empty(n_letters, numpy.uint32)
    for number in range(len(contexts)):
        start = choices[LEMMA_START, number]
        for place in range(choices[LEMMA_STOP, number] - start):
            letters[start + place] = found.lemma_letters[firsts[number] + place]
    return letters


@inner_kernel
def find_candidates(
    words: Spelled,
    number: int,
    context: numpy.ndarray,
    found: Readings,
    entry: int,
    space: Candidates,
) -> tuple[int, bool]:
    """List the readings worth ranking. Returns their number, and if the word is a common one.

    A common word gets one of its own lemmas whatever its tags, unless it is taken for a name, and
    so does a name whose inflection the lexicon knows. Only in text without accents may a common
    word be another that has lost them.
    """
    first, last = found.offsets[entry], found.offsets[entry + 1]
    is_common = is_sure_name = False
    doubts = _DOUBTS & ~RESTORED if context[UNACCENTED] else _DOUBTS
    for reading in range(first, last):
        row = found.rows[reading]
        is_common |= row[READING_TRAITS] & (doubts | STEM) == STEM
        is_name = row[READING_TRAITS] & _QUALITIES == STEM | NAME
        is_sure_name |= is_name and row[STEM_END] >= _SHORTEST_EVIDENCE
    start = words.offsets[number]
    has_capital = last > first and words.letters[start] != words.typed[start]
    unwanted = GUESSED | (0 if context[UNACCENTED] else RESTORED) if is_common else 0
    # The rules know the endings of numbers better: 5-én belongs to 5., and 5-ei to itself.
    is_number = last > first and _is_digit(words.letters[start])
    count = 0
    for reading in range(first, min(last, first + MOST_CANDIDATES - 1)):
        traits = found.rows[reading, READING_TRAITS]
        is_name = traits & (NAME | DERIVED) == NAME
        is_wanted = not traits & unwanted and (traits & (STEM | RESTORED) > 0 or not is_number)
        if is_wanted and not (is_name and is_common and not has_capital):
            space.readings[count] = reading
            count += 1
    space.readings[count] = RULES
    is_sure = is_sure_name if has_capital and (context[IS_NAME] or not is_common) else is_common
    return count + (not is_sure), is_common


@inner_kernel
def score_candidates(
    ranker: Ranker,
    words: Spelled,
    number: int,
    contexts: numpy.ndarray,
    found: Readings,
    space: Candidates,
    count: int,
    own: int,
) -> int:
    """Fill in the candidates' features and scores, and return the best one's place.

    In training, `own` is a reading with the right lemma, which is counted as if this word were new.
    """
    table, weights, context = (ranker.filter_bits, ranker.slots), ranker.weights, contexts[number]
    start, end = words.offsets[number], words.offsets[number + 1]
    word, pos, tag = words.letters[start:end], context[POS], context[TAG]
    shape = _shape(word, words.typed[start:end], context[INITIAL])
    word_key = plain_key = EMPTY_TEXT
    for place in range(len(word) - 1, -1, -1):
        letter = word[place]
        word_key = mix(word_key, letter)
        plain_key = mix(plain_key, PLAIN_LETTERS[letter] if letter < len(PLAIN_LETTERS) else letter)
    best = 0
    for candidate in range(count):
        reading = space.readings[candidate]
        lemma_key, ending, own_tag, last_letters = word_key, EMPTY_TEXT, EMPTY_TEXT, EMPTY_TEXT
        quality = kind = own_pos = clashes = clash_count = stem = unchanged = -1
        in_all = in_class = with_form = first_part = accents = ending_size = -1
        if reading != RULES:
            row, fields = found.rows[reading], found.tags[reading]
            lemma_key, pair_key = EMPTY_TEXT, mix(plain_key, 0)
            first, last = found.lemma_offsets[reading], found.lemma_offsets[reading + 1]
            for place in range(last - 1, first - 1, -1):
                lemma_key = mix(lemma_key, found.lemma_letters[place])
                pair_key = mix(pair_key, found.lemma_letters[place])
                last_letters = lemma_key if place >= last - 3 else last_letters
            for place in range(row[LEMMA_END], len(word)):
                ending = mix(ending, word[place])
            ending_size = min(len(word) - row[LEMMA_END], 5)
            first_part, accents = _first_part(table, found, reading), 0
            for place in range(
                min(last - first, len(word)) if row[READING_TRAITS] & RESTORED else 0
            ):
                accents += found.lemma_letters[first + place] != word[place]
            clashes = clash_count = 0
            for field in range(len(fields)):
                value, given = max(fields[field], FIRST_VALUE - 1), context[FIRST_FIELD + field]
                own_tag = mix(own_tag, value)
                clashes = 2 * clashes + (value != given)
                clash_count += value != given
            seen = own != RULES and _same_lemma(found, own, reading)
            in_all = _magnitude(look_up(table, lemma_key, ANY_CLASS) - seen)
            in_class = _magnitude(look_up(table, lemma_key, pos) - seen)
            with_form = _magnitude(look_up(table, pair_key, FORM_AND_LEMMA) - seen)
            kind, own_pos = row[READING_TRAITS] & _DOUBTS, fields[0]
            quality = row[READING_TRAITS] & _QUALITIES | min(row[READING_COST], 15) << 16
            stem, unchanged = min(row[STEM_END] - row[STEM_START], 7), lemma_key == word_key
        keys = (
            # How the lexicon came by the reading.
            _key(quality, 0, 0),
            _key(quality, shape, pos),
            _key(kind, shape, context[UNACCENTED]),
            _key(kind, shape, stem),
            _key(min(accents, 4), kind, 0),
            _key(first_part, kind, 0),
            # Whether it suits the tags.
            _key(own_pos, pos, shape),
            _key(clashes, own_pos, 0),
            _key(clash_count, min(pos, 1), kind),
            _key(clash_count, pos, shape),
            mix(own_tag, tag),
            _key(unchanged, tag, shape),
            # How usual such a reading is.
            own_tag,
            mix(ending, own_pos),
            mix(mix(ending, kind), shape),
            mix(mix(last_letters, quality), pos),
            _key(unchanged, kind, shape),
            _key(ending_size, kind, min(shape, 1)),
            # How usual its lemma is.
            _key(in_all, kind, context[UNACCENTED]),
            _key(in_class, unchanged, 0),
            _key(with_form, context[UNACCENTED], min(shape, 1)),
            lemma_key,
            mix(lemma_key, pos),
        )
        score = numpy.float32(0)
        for feature in range(FEATURE_COUNT):
            slot = mix(keys[feature], feature) & numpy.uint64(len(weights) - 1)
            space.features[candidate, feature] = slot
            score += weights[slot]
        space.scores[candidate] = score
        best = candidate if score > space.scores[best] else best
    return best


@inner_kernel
def _first_part(table: Table, found: Readings, reading: int) -> int:
    """How usual a lemma the part before a compound's last stem is."""
    if not found.rows[reading, READING_TRAITS] & COMPOUND:
        return -1
    key, first = EMPTY_TEXT, found.lemma_offsets[reading]
    for place in range(first + found.rows[reading, STEM_START] - 1, first - 1, -1):
        key = mix(key, found.lemma_letters[place])
    return _magnitude(look_up(table, key, ANY_CLASS))


@inner_kernel
def _same_lemma(found: Readings, one: int, other: int) -> bool:
    if one == RULES or other == RULES:
        return one == other
    first, second = found.lemma_offsets[one], found.lemma_offsets[other]
    size = found.lemma_offsets[one + 1] - first
    is_same = size == found.lemma_offsets[other + 1] - second
    for place in range(size if is_same else 0):
        is_same &= found.lemma_letters[first + place] == found.lemma_letters[second + place]
    return is_same


@inner_kernel
def _shape(word: numpy.ndarray, typed: numpy.ndarray, is_initial: int) -> int:
    """A bit each for a first capital, one that opens a sentence, a later capital and a digit."""
    shape = (word[0] != typed[0]) * (1 + 2 * is_initial)
    for place in range(len(word)):
        shape |= 4 * (place > 0 and word[place] != typed[place]) | 8 * _is_digit(word[place])
    return shape


@inner_kernel
def _is_digit(letter: int) -> bool:
    return 48 <= letter < 58


@inner_kernel
def _key(first: int, second: int, third: int) -> numpy.uint64:
    return mix(mix(mix(EMPTY_TEXT, first), second), third)


@inner_kernel
def _magnitude(count: int) -> int:
    return (count > 0) + (count > 2) + (count > 6) + (count > 20) + (count > 60) + (count > 300)
