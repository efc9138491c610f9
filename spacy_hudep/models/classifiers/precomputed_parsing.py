"""Compiled parsing for the precomputed classifier, and the state scoring that training shares.

The network is a tuple of three float32 arrays:

    slots: (n_words, N_SLOTS, hidden_width), what each word adds to a state in each role
    facts: (N_FACTS, hidden_width), what the distance and a few flags add
    output: (N_MOVES, hidden_width)

A state's features are N_SLOTS words of the sentence, each of which may be NONE, and then two rows
of `facts`.
"""

import numpy
from numpy.typing import NDArray

from ...allocation import empty
from ...compiled import inline_kernel, kernel
from ...transitions.forest import headless_words, join_forest, write_heads
from ...transitions.state import (
    BELOW,
    BUFFER,
    FOCUS,
    HEAD,
    LEFT_CHILD,
    LENGTH,
    NONE,
    RIGHT_CHILD,
    STACK,
    TOP,
    UNREAD,
    Integers,
    State,
    initial_state,
    is_final,
)
from ...transitions.systems import (
    ARC_STANDARD,
    LEFT,
    N_MOVES,
    RIGHT,
    SHIFT,
    apply_move,
    best_move,
    legal_moves,
)

Floats = NDArray[numpy.float32]
Network = tuple[Floats, Floats, Floats]

N_SLOTS = 7
N_FEATURES = N_SLOTS + 2

# Distances up to 7 have a row of `facts` each, and longer ones share. Rows for the flags follow.
_DISTANCE_ROWS = numpy.searchsorted(
    [1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 17, 23, 32], range(33), "right"
)
_FLAG_ROWS = int(_DISTANCE_ROWS[-1]) + 1
_JOINING_ROW = _FLAG_ROWS + 4
N_FACTS = _JOINING_ROW + 1

# How far to look for a headless word under `i`. The bound keeps a move's cost constant.
_LOOK_BACK = 12


@kernel
def parse(system: int, network: Network, starts: Integers, heads: Integers) -> None:
    """Write one tree for each sentence into `heads`."""
    features = empty(N_FEATURES, numpy.int64)
    hidden = empty(network[1].shape[1], numpy.float32)
    scores = empty(N_MOVES, numpy.float32)
    for sentence in range(len(starts) - 1):
        start = starts[sentence]
        length = starts[sentence + 1] - start
        state = initial_state(length)
        while not is_final(state):
            state_features(system, state, features)
            score(network, start, features, hidden, scores)
            apply_move(system, state, best_move(scores, legal_moves(system, state)))

        headless = headless_words(state)
        if len(headless) > 1:
            head_scores = empty((len(headless), length), numpy.float32)
            for row in range(len(headless)):
                for head in range(length):
                    move = pair_features(head, headless[row], features)
                    score(network, start, features, hidden, scores)
                    head_scores[row, head] = scores[move]
            join_forest(state, headless, head_scores)
        write_heads(state, heads, start)


@inline_kernel
def state_features(system: int, state: State, features: Integers) -> None:
    i, j = state[FOCUS, STACK], state[FOCUS, BUFFER]
    waiting, steps = state[BELOW, i], 0
    while state[HEAD, waiting] != NONE and steps < _LOOK_BACK:
        waiting, steps = state[BELOW, waiting], steps + 1
    features[0] = i
    features[1] = j
    last = state[FOCUS, UNREAD] == state[FOCUS, LENGTH]
    if system == ARC_STANDARD:
        # Neither word ever has a head here. What is hard is to tell whether `j` is complete.
        features[2] = NONE if last else state[FOCUS, UNREAD]
        features[3] = state[RIGHT_CHILD, j]
    else:
        features[2] = state[HEAD, i]
        features[3] = state[HEAD, j]
    features[4] = state[RIGHT_CHILD, i]
    features[5] = state[LEFT_CHILD, j]
    features[6] = waiting
    features[7] = _DISTANCE_ROWS[min(j - i, len(_DISTANCE_ROWS) - 1)]
    connected = state[TOP, i] == state[TOP, j]
    features[8] = _FLAG_ROWS + 2 * connected + last


@inline_kernel
def pair_features(head: int, dependent: int, features: Integers) -> int:
    """The features of a head for the final step, and the move whose score is that head's.

    The pair is shown as a state with nothing but `i` and `j`. A root is paired with itself.
    """
    features[0] = min(head, dependent)
    features[1] = max(head, dependent)
    for slot in range(2, N_SLOTS):
        features[slot] = NONE
    features[7] = _DISTANCE_ROWS[min(abs(head - dependent), len(_DISTANCE_ROWS) - 1)]
    features[8] = _JOINING_ROW
    return LEFT if dependent < head else RIGHT if dependent > head else SHIFT


@inline_kernel
def score(network: Network, start: int, features: Integers, hidden: Floats, scores: Floats) -> None:
    """Fill `hidden` with the sum before the ReLU, and `scores` with the moves' scores."""
    slots, facts, output = network
    distance, flags = features[N_SLOTS], features[N_SLOTS + 1]
    i, j = start + features[0], start + features[1]
    for unit in range(len(hidden)):
        pair = slots[i, 0, unit] + slots[j, 1, unit]
        hidden[unit] = pair + facts[distance, unit] + facts[flags, unit]
    for slot in range(2, N_SLOTS):
        if features[slot] != NONE:
            word = start + features[slot]
            for unit in range(len(hidden)):
                hidden[unit] += slots[word, slot, unit]
    zero = left = right = passing = shift = numpy.float32(0)
    for unit in range(len(hidden)):
        active = hidden[unit] if hidden[unit] > zero else zero
        left += active * output[0, unit]
        right += active * output[1, unit]
        passing += active * output[2, unit]
        shift += active * output[3, unit]
    scores[0], scores[1], scores[2], scores[3] = left, right, passing, shift
