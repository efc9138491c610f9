"""Training the weights that rank a word's candidate edits."""

import numpy

from ..compiled import kernel
from .arrays import ANY_CLASS, CAPITALS, TAG, EncodedWords, RuleTables, Workspace, new_workspace
from .candidates import find_candidates
from .ranker import score_candidates

_WEIGHT_COUNT = 1 << 17
_EPOCHS = 3
_LEARNING_RATE = 0.1
# Taggers err, so some words are shown with another word's tags, to make the letters count too.
_WRONG_TAGS = 0.05
_MISSING_FEATURES = 0.05


def train_ranker(tables: RuleTables, words: EncodedWords, edits: numpy.ndarray) -> numpy.ndarray:
    """Weights under which each word prefers its edit, rounded as they will be saved."""
    random = numpy.random.default_rng(0)
    tables = tables._replace(weights=numpy.zeros(_WEIGHT_COUNT, numpy.float32))
    squares = numpy.full(_WEIGHT_COUNT, 0.1, numpy.float32)
    for _ in range(_EPOCHS):
        shown = words._replace(classes=_with_tagging_errors(words, random))
        order = random.permutation(len(edits))
        _train_epoch(tables, shown, edits, order, squares, new_workspace())
    return tables.weights.astype(numpy.float16).astype(numpy.float32)


def _with_tagging_errors(words: EncodedWords, random: numpy.random.Generator) -> numpy.ndarray:
    classes = words.classes[mistagged(words.letters, words.offsets, _WRONG_TAGS, random)]
    classes[:, CAPITALS] = words.classes[:, CAPITALS]
    classes[random.random(len(classes)) < _MISSING_FEATURES, TAG] = ANY_CLASS
    return classes


def mistagged(
    letters: numpy.ndarray, offsets: numpy.ndarray, share: float, random: numpy.random.Generator
) -> numpy.ndarray:
    """Whose tags each word gets: its own, or those of another that ends in the same letters."""
    ends = offsets[1:]
    order = numpy.lexsort((random.random(len(ends)), letters[ends - 2], letters[ends - 1]))
    wrong = random.random(len(ends)) < share
    sources = numpy.arange(len(ends))
    sources[order[wrong]] = numpy.roll(order, 1)[wrong]
    return sources


@kernel
def _train_epoch(
    tables: RuleTables,
    words: EncodedWords,
    edits: numpy.ndarray,
    order: numpy.ndarray,
    squares: numpy.ndarray,
    space: Workspace,
) -> None:
    """AdaGrad on the cross-entropy of a softmax over each word's candidates."""
    for number in order:
        word = words.letters[words.offsets[number] : words.offsets[number + 1]]
        classes, edit = words.classes[number], edits[number]
        count = find_candidates(tables, word, classes, space)
        if edit not in space.candidates[:count]:
            continue
        best = score_candidates(tables, word, classes, space, count, edit)
        odds = numpy.exp(space.scores[:count] - space.scores[best])
        total = odds.sum()
        for candidate in range(count):
            gradient = odds[candidate] / total - (space.candidates[candidate] == edit)
            if abs(gradient) > 1e-3:
                for place in space.features[candidate]:
                    squares[place] += gradient * gradient
                    tables.weights[place] -= _LEARNING_RATE * gradient / numpy.sqrt(squares[place])
