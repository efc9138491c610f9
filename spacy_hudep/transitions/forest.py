"""The final step, which joins the forest that a transition system leaves into one tree."""

import numpy
from numpy.typing import NDArray

from ..allocation import empty, zeros
from ..compiled import inline_kernel, inner_kernel, kernel
from .state import FOCUS, HEAD, LENGTH, NONE, TOP, UNREAD, Integers, State, add_arc


@inline_kernel
def headless_words(state: State) -> Integers:
    words = empty(state[FOCUS, LENGTH], numpy.int64)
    count = 0
    for word in range(state[FOCUS, LENGTH]):
        if state[HEAD, word] == NONE:
            words[count] = word
            count += 1
    return words[:count]


@inline_kernel
def join_forest(state: State, headless: Integers, scores: NDArray[numpy.float32]) -> None:
    """Leave exactly one word of a final state without a head, whatever the scores.

    scores: (len(headless), length), each headless word's score for each head, with its score
        for being the root in its own column.

    The root is the word that would lose most by taking a head. Each of the others then takes its
    best head outside its own subtree, and the root's subtree always offers one.
    """
    state[FOCUS, UNREAD] = state[FOCUS, LENGTH]
    if len(headless) < 2:
        return
    root, root_margin = NONE, 0.0
    for row in range(len(headless)):
        word = headless[row]
        margin = scores[row, word] - scores[row, _best_head(state, word, scores[row])]
        if root == NONE or margin > root_margin:
            root, root_margin = word, margin
    for row in range(len(headless)):
        word = headless[row]
        if word != root:
            add_arc(state, _best_head(state, word, scores[row]), word)


@kernel
def join_by_size(state: State) -> None:
    """The final step without a model: the largest fragment's top is the head of the other tops."""
    headless, length = headless_words(state), state[FOCUS, LENGTH]
    sizes = zeros((len(headless), length), numpy.float32)
    for row in range(len(headless)):
        for word in range(length):
            sizes[row, state[TOP, word]] += 1
    join_forest(state, headless, sizes)


@inline_kernel
def write_heads(state: State, heads: Integers, start: int) -> None:
    """Copy a sentence's tree into a batch's heads, where a root is its own head."""
    for word in range(state[FOCUS, LENGTH]):
        head = state[HEAD, word]
        heads[start + word] = start + (word if head == NONE else head)


@inner_kernel
def _best_head(state: State, word: int, scores: NDArray[numpy.float32]) -> int:
    best = NONE
    for head in range(state[FOCUS, LENGTH]):
        if state[TOP, head] != word and (best == NONE or scores[head] > scores[best]):
            best = head
    return best
