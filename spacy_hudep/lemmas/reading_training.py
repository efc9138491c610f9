"""Training the weights that rank the lexicon's readings of a word."""

from collections import Counter
from collections.abc import Sequence

import numpy

from ..compiled import kernel
from ..layers.spellings import Spelled, fold, spell, text_of
from ..lexicon.arrays import ABSENT, Readings
from ..lexicon.lexicon import Lexicon
from .arrays import ANY_CLASS
from .known_words import KnownWords
from .ranker_training import mistagged
from .reading_ranker import (
    FIRST_FIELD,
    FORM_AND_LEMMA,
    INITIAL,
    RULES,
    TAG,
    WITHOUT_ACCENTS,
    Ranker,
    find_candidates,
    new_candidates,
    score_candidates,
)
from .table import build_table, kind_of
from .words import Pair, Word

_WEIGHT_COUNT = 1 << 17
_EPOCHS = 4
_LEARNING_RATE = 0.1
_WRONG_TAGS, _UNSEEN_TAGS = 0.04, 0.3
# The shares of the words that are shown again without accents: in such text, and as a slip.
_IN_UNACCENTED_TEXT, _SLIPS = 0.3, 0.02
# The shares of the forms and of the lemmas that are shown again as one-word queries.
_QUERIED_FORMS, _QUERIED_LEMMAS = 0.3, 0.5
_QUERIED_CLASSES = ("NOUN", "VERB")


def train_known_words(pairs: Sequence[Pair], lexicon: Lexicon) -> KnownWords:
    random = numpy.random.default_rng(0)
    ranker = Ranker(*build_table(_counts(pairs)), numpy.zeros(_WEIGHT_COUNT, numpy.float32))
    pairs = [*pairs, *_queries(pairs, random)]
    known, pairs = KnownWords(lexicon, ranker), [*pairs, *_without_accents(pairs, random)]
    words, contexts = spell([p.word.form for p in pairs]), known.encode([p.word[1:] for p in pairs])
    found = lexicon.read(words)
    is_right = _right_readings(found, [fold(pair.lemma) for pair in pairs])
    # Frequent words matter more, but new text is like the rare ones.
    weights = numpy.array([pair.frequency.bit_length() for pair in pairs])
    # The rules cannot restore accents, so a word that no reading restores says nothing for them.
    is_read = numpy.diff(numpy.append(0, is_right.cumsum())[found.offsets]) > 0
    weights *= is_read | [not pair.word.unaccented or pair.lemma.isascii() for pair in pairs]
    repeats = numpy.repeat(numpy.arange(len(pairs)), weights)
    squares = numpy.full(_WEIGHT_COUNT, 0.1, numpy.float32)
    for _ in range(_EPOCHS):
        shown, order = _with_tagging_errors(words, contexts, random), random.permutation(repeats)
        _train_epoch(ranker, words, shown, found, is_right, order, squares)
    ranker.weights[:] = ranker.weights.astype(numpy.float16)  # as they will be saved
    return KnownWords(lexicon, ranker)


def _counts(pairs: Sequence[Pair]) -> dict[tuple[int, str], int]:
    counts: Counter[tuple[int, str]] = Counter()
    for word, lemma, frequency in pairs:
        lemma, form = fold(lemma), fold(word.form).translate(WITHOUT_ACCENTS)
        for key in {(ANY_CLASS, lemma), (kind_of(word.pos), lemma)}:
            counts[key] += frequency
        counts[FORM_AND_LEMMA, f"{lemma}\0{form}"] += frequency
    return {key: count for key, count in counts.items() if count > 1}


def _with_tagging_errors(
    words: Spelled, contexts: numpy.ndarray, random: numpy.random.Generator
) -> numpy.ndarray:
    """Some words get another's tags, and some a new tag, with one feature changed."""
    shown = contexts[mistagged(words.letters, words.offsets, _WRONG_TAGS, random)]
    shown[:, INITIAL:FIRST_FIELD] = contexts[:, INITIAL:FIRST_FIELD]
    rows = numpy.flatnonzero(random.random(len(shown)) < _UNSEEN_TAGS)
    fields = random.integers(FIRST_FIELD + 1, shown.shape[1], len(rows))
    shown[rows, TAG] = ANY_CLASS
    shown[rows, fields] = numpy.where(shown[rows, fields] == ABSENT, ABSENT + 1, ABSENT)
    return shown


def _queries(pairs: Sequence[Pair], random: numpy.random.Generator) -> list[Pair]:
    """Words as they would be typed alone, where a dictionary form is likelier than in a text."""
    queries: Counter[tuple[Word, str]] = Counter()
    lemmas = {pair.lemma for pair in pairs if pair.word.pos in _QUERIED_CLASSES}
    asked = {lemma for lemma in sorted(lemmas) if random.random() < _QUERIED_LEMMAS}
    for (word, lemma, frequency), draw in zip(pairs, random.random(len(pairs)), strict=True):
        query = Word(word.form, word.pos, initial=True, alone=True)
        if draw < _QUERIED_FORMS * frequency:
            queries[query, lemma] += frequency
        if lemma in asked and word.pos in _QUERIED_CLASSES:
            queries[query._replace(form=lemma), lemma] += frequency
    return [Pair(word, lemma, frequency) for (word, lemma), frequency in queries.items()]


def _without_accents(pairs: Sequence[Pair], random: numpy.random.Generator) -> list[Pair]:
    copies = []
    for pair, draw in zip(pairs, random.random(len(pairs)).tolist(), strict=True):
        in_such_text = draw < _IN_UNACCENTED_TEXT * pair.frequency
        if in_such_text or draw > 1 - _SLIPS:
            form = pair.word.form.translate(WITHOUT_ACCENTS)
            copies.append(
                pair._replace(word=pair.word._replace(form=form, unaccented=in_such_text))
            )
    return copies


def _right_readings(found: Readings, lemmas: Sequence[str]) -> numpy.ndarray:
    bounds = found.lemma_offsets[: found.offsets[-1] + 1].tolist()
    text = text_of(found.lemma_letters[: bounds[-1]])
    owners = numpy.repeat(numpy.arange(len(lemmas)), numpy.diff(found.offsets)).tolist()
    return numpy.array(
        [text[bounds[i] : bounds[i + 1]] == lemmas[owner] for i, owner in enumerate(owners)], bool
    )


@kernel
def _train_epoch(
    ranker: Ranker,
    words: Spelled,
    contexts: numpy.ndarray,
    found: Readings,
    is_right: numpy.ndarray,
    order: numpy.ndarray,
    squares: numpy.ndarray,
) -> None:
    """AdaGrad on the likelihood of the readings with the right lemma, or if none, of the rules."""
    space = new_candidates()
    for number in order:
        count, _ = find_candidates(words, number, contexts[number], found, number, space)
        own = RULES
        for reading in space.readings[:count]:
            own = reading if reading != RULES and is_right[reading] else own
        if count == 1 or (own == RULES and space.readings[count - 1] != RULES):
            continue
        best = score_candidates(ranker, words, number, contexts, found, space, count, own)
        total = right = 0.0
        for candidate in range(count):
            reading = space.readings[candidate]
            odds = numpy.exp(numpy.float64(space.scores[candidate] - space.scores[best]))
            total += odds
            right += odds * (own == RULES if reading == RULES else is_right[reading])
        for candidate in range(count):
            reading = space.readings[candidate]
            odds = numpy.exp(numpy.float64(space.scores[candidate] - space.scores[best]))
            wanted = own == RULES if reading == RULES else is_right[reading]
            gradient = odds / total - wanted * odds / right
            if abs(gradient) > 1e-3:
                for place in space.features[candidate]:
                    squares[place] += gradient * gradient
                    ranker.weights[place] -= _LEARNING_RATE * gradient / numpy.sqrt(squares[place])
