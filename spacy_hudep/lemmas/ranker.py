"""Training the weights that rank a word's candidate edits."""

import numpy as np

from spacy_hudep.compiled import kernel
from spacy_hudep.lemmas.search import (
    ANY_CLASS,
    POS,
    TAG,
    Tables,
    Words,
    Workspace,
    find_candidates,
    new_workspace,
    score_candidates,
)

_WEIGHT_COUNT = 1 << 17
_EPOCHS = 3
_LEARNING_RATE = 0.1
# Taggers err, so some words are shown with another word's tags, to make the letters count too.
_WRONG_FEATURES = 0.05
_WRONG_POS = 0.03


def train_ranker(tables: Tables, words: Words, edits: np.ndarray) -> np.ndarray:
    """Weights under which each word prefers its edit, rounded as they will be saved."""
    random = np.random.default_rng(0)
    tables = tables._replace(weights=np.zeros(_WEIGHT_COUNT, np.float32))
    squares = np.full(_WEIGHT_COUNT, 0.1, np.float32)
    for _ in range(_EPOCHS):
        classes = words.classes.copy()
        chance = random.random(len(edits))
        classes[chance < _WRONG_FEATURES + _WRONG_POS, TAG] = ANY_CLASS
        classes[chance < _WRONG_POS, POS] = ANY_CLASS
        order = random.permutation(len(edits))
        _train_epoch(
            tables,
            words._replace(classes=classes),
            edits,
            order,
            squares,
            _LEARNING_RATE,
            new_workspace(),
        )
    return tables.weights.astype(np.float16).astype(np.float32)


@kernel
def _train_epoch(
    tables: Tables,
    words: Words,
    edits: np.ndarray,
    order: np.ndarray,
    squares: np.ndarray,
    learning_rate: float,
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
                    tables.weights[place] -= learning_rate * gradient / np.sqrt(squares[place])
