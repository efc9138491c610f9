"""Training the weights that rank a word's candidate edits."""

import numpy as np

from ..compiled import kernel
from .arrays import ANY_CLASS, CAPITALS, TAG, Tables, Words, Workspace, new_workspace
from .candidates import find_candidates
from .ranker import score_candidates

_WEIGHT_COUNT = 1 << 17
_EPOCHS = 3
_LEARNING_RATE = 0.1
# Taggers err, so some words are shown with another word's tags, to make the letters count too.
_WRONG_TAGS = 0.05
_MISSING_FEATURES = 0.05


def train_ranker(tables: Tables, words: Words, edits: np.ndarray) -> np.ndarray:
    """Weights under which each word prefers its edit, rounded as they will be saved."""
    random = np.random.default_rng(0)
    tables = tables._replace(weights=np.zeros(_WEIGHT_COUNT, np.float32))
    squares = np.full(_WEIGHT_COUNT, 0.1, np.float32)
    for _ in range(_EPOCHS):
        shown = words._replace(classes=_with_tagging_errors(words, random))
        order = random.permutation(len(edits))
        _train_epoch(tables, shown, edits, order, squares, new_workspace())
    return tables.weights.astype(np.float16).astype(np.float32)


def _with_tagging_errors(words: Words, random: np.random.Generator) -> np.ndarray:
    classes = words.classes[mistagged(words.letters, words.offsets, _WRONG_TAGS, random)]
    classes[:, CAPITALS] = words.classes[:, CAPITALS]
    classes[random.random(len(classes)) < _MISSING_FEATURES, TAG] = ANY_CLASS
    return classes


def mistagged(
    letters: np.ndarray, offsets: np.ndarray, share: float, random: np.random.Generator
) -> np.ndarray:
    """Whose tags each word gets: its own, or those of another that ends in the same letters."""
    ends = offsets[1:]
    order = np.lexsort((random.random(len(ends)), letters[ends - 2], letters[ends - 1]))
    wrong = random.random(len(ends)) < share
    sources = np.arange(len(ends))
    sources[order[wrong]] = np.roll(order, 1)[wrong]
    return sources


@kernel
def _train_epoch(
    tables: Tables,
    words: Words,
    edits: np.ndarray,
    order: np.ndarray,
    squares: np.ndarray,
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
        odds = np.exp(space.scores[:count] - space.scores[best])
        total = odds.sum()
        for candidate in range(count):
            gradient = odds[candidate] / total - (space.candidates[candidate] == edit)
            if abs(gradient) > 1e-3:
                for place in space.features[candidate]:
                    squares[place] += gradient * gradient
                    tables.weights[place] -= _LEARNING_RATE * gradient / np.sqrt(squares[place])
