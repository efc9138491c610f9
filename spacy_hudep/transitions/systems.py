"""The four transition systems of Nivre (2008), with unlabelled moves.

A system is an integer that the kernels branch on, so one compilation serves all four. A set of
moves is an integer too, with the bit `1 << move` set for each member.
"""

import numpy as np
from numpy.typing import NDArray

from ..compiled import inline_kernel
from .state import (
    BELOW,
    BUFFER,
    FOCUS,
    HEAD,
    NONE,
    PASSED_FIRST,
    PASSED_LAST,
    STACK,
    TOP,
    UNREAD,
    State,
    add_arc,
)

SYSTEMS = ("list_nonprojective", "list_projective", "arc_eager", "arc_standard")
LIST_NONPROJECTIVE, LIST_PROJECTIVE, ARC_EAGER, ARC_STANDARD = range(4)

# LEFT makes `j` the head of `i`, and RIGHT the reverse. PASS goes past `i` without an arc: it is
# the list systems' NO-ARC and arc-eager's REDUCE. Arc-standard has no such move.
LEFT, RIGHT, PASS, SHIFT = range(4)
N_MOVES = 4


def system_id(name: str) -> int:
    if name not in SYSTEMS:
        raise ValueError(f"Unknown transition system {name!r}. Choose from: {', '.join(SYSTEMS)}.")
    return SYSTEMS.index(name)


@inline_kernel
def legal_moves(system: int, state: State) -> int:
    """The moves allowed in a state that is not final. There are always two or more."""
    i, j = state[FOCUS, STACK], state[FOCUS, BUFFER]
    i_is_free = state[HEAD, i] == NONE
    apart = state[TOP, i] != state[TOP, j]
    left = i_is_free & apart
    right = (state[HEAD, j] == NONE) & apart
    # Arc-standard pops a word as it gets its head, so this never lets it pass.
    passing = (system == LIST_NONPROJECTIVE) | (not i_is_free)
    return left << LEFT | right << RIGHT | passing << PASS | 1 << SHIFT


@inline_kernel
def best_move(scores: NDArray[np.float32], moves: int) -> int:
    """The member of a set of moves with the highest score. It is a member even if all are NaN."""
    best = NONE
    for move in range(N_MOVES):
        if moves >> move & 1 and (best == NONE or scores[move] > scores[best]):
            best = move
    return best


@inline_kernel
def apply_move(system: int, state: State, move: int) -> None:
    """Make a legal move, and then SHIFT if the stack or L1 is empty and nothing else is legal."""
    i, j = state[FOCUS, STACK], state[FOCUS, BUFFER]
    first, last = state[FOCUS, PASSED_FIRST], state[FOCUS, PASSED_LAST]
    if move <= RIGHT:
        add_arc(state, j if move == LEFT else i, i if move == LEFT else j)

    push = move == SHIFT
    if push:
        pass
    elif system == LIST_NONPROJECTIVE or (system == LIST_PROJECTIVE and move == PASS):
        first, last = i, (i if last == NONE else last)  # `i` goes to the front of L2
        i = state[BELOW, i]
    elif move == RIGHT and system != ARC_STANDARD:
        first = last = NONE
        push = True
    else:
        first = last = NONE
        j = i if move == RIGHT else j
        i = state[BELOW, i]

    if push or i == NONE:
        state[BELOW, j] = i if last == NONE else last
        first = last = NONE
        i, j = j, state[FOCUS, UNREAD]
        state[FOCUS, UNREAD] += 1
    state[FOCUS, STACK], state[FOCUS, BUFFER] = i, j
    state[FOCUS, PASSED_FIRST], state[FOCUS, PASSED_LAST] = first, last
