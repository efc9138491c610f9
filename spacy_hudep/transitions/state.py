"""The parser's state in one sentence: a small integer matrix that all four systems share.

Words are numbered from 0. There is no artificial root: a root is a word left without a head.
Each row but the first holds one fact for every word. The last column is always NONE, so that
looking up a fact about NONE (index -1) gives NONE without a test.
"""

import numpy
from numpy.typing import NDArray

from ..allocation import empty
from ..compiled import inline_kernel

State = NDArray[numpy.int64]
Integers = NDArray[numpy.int64]

NONE = -1

# Rows. BELOW links the stack, or the lists L1 + L2, from right to left. TOP is the headless word
# that dominates a word, or else the word itself. The children are counted from the outside.
FOCUS, HEAD, BELOW, TOP, LEFT_CHILD, LEFT_CHILD_2, RIGHT_CHILD, RIGHT_CHILD_2 = range(8)
N_ROWS = 8

# Columns of the row FOCUS.
LENGTH = 0  # of the sentence
STACK = 1  # `i`: the top of the stack, or the last word of L1
BUFFER = 2  # `j`: the front of the buffer
UNREAD = 3  # the buffer's second word; it is not `j + 1` after arc-standard's RIGHT
PASSED_FIRST = 4  # the first word of L2
PASSED_LAST = 5  # the last word of L2
N_FOCUS = 6


@inline_kernel
def initial_state(length: int) -> State:
    """The state after the first word's SHIFT, which is the only way to begin."""
    state = empty((N_ROWS, length + N_FOCUS), numpy.int64)
    for row in range(N_ROWS):
        for column in range(length + N_FOCUS):
            state[row, column] = NONE
    for word in range(length):
        state[TOP, word] = word
    state[FOCUS, LENGTH] = length
    state[FOCUS, STACK] = 0
    state[FOCUS, BUFFER] = 1
    state[FOCUS, UNREAD] = 2
    return state


@inline_kernel
def is_final(state: State) -> bool:
    return state[FOCUS, BUFFER] >= state[FOCUS, LENGTH]


@inline_kernel
def add_arc(state: State, head: int, dependent: int) -> None:
    """Attach a headless word to a word outside its subtree."""
    state[HEAD, dependent] = head
    # Every system finds a word's children from the inside out, so the newest is the outermost.
    side = LEFT_CHILD if dependent < head else RIGHT_CHILD
    state[side + 1, head] = state[side, head]
    state[side, head] = dependent
    top = state[TOP, head]
    for word in range(state[FOCUS, UNREAD]):
        state[TOP, word] = top if state[TOP, word] == dependent else state[TOP, word]
