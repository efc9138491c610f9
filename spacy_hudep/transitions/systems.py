"""The four transition systems of Nivre (2008), with unlabelled moves.

A system is an integer that the kernels branch on, so one compilation serves all four. A set of
moves is an integer too, with the bit `1 << move` set for each member.
"""

import numpy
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
def best_move(scores: NDArray[numpy.float32], moves: int) -> int:
    """The member of a set of moves with the highest score. It is a member even if all are NaN."""
    best = NONE
    for move in range(N_MOVES):
        if moves >> move & 1 and (best == NONE or scores[move] > scores[best]):
            best = move
    return best


@inline_kernel
def apply_move(system: int, state: State, move: int) -> None:
    """Make a legal move, and then SHIFT if the stack or L1 is empty and nothing else is legal.

    After any arc is added, one of three things happens to `i`:

                          LEFT      RIGHT     PASS      SHIFT
    list_nonprojective    passed    passed    passed    covered
    list_projective       popped    covered   passed    covered
    arc_eager             popped    covered   popped    covered
    arc_standard          popped    popped              covered

    A passed word waits in L2 until the next SHIFT. A popped one is done with. A covered one stays,
    and `j` is shifted on top of it.
    """
    i, j = state[FOCUS, STACK], state[FOCUS, BUFFER]
    first_passed, last_passed = state[FOCUS, PASSED_FIRST], state[FOCUS, PASSED_LAST]
    if move <= RIGHT:
        head, dependent = (j, i) if move == LEFT else (i, j)
        add_arc(state, head, dependent)

    is_passed = move != SHIFT and (
        system == LIST_NONPROJECTIVE or (system == LIST_PROJECTIVE and move == PASS)
    )
    is_covered = move == SHIFT or (move == RIGHT and system in (LIST_PROJECTIVE, ARC_EAGER))
    if is_passed:
        first_passed, last_passed = i, (i if last_passed == NONE else last_passed)
    elif move != SHIFT:
        # In a projective tree, the words that an arc spans can take no further arc.
        first_passed = last_passed = NONE
    if move == RIGHT and system == ARC_STANDARD:
        j = i  # The head takes its dependent's place in the buffer.
    if not is_covered:
        i = state[BELOW, i]

    if is_covered or i == NONE:
        # SHIFT. L2 is still linked to L1, so putting `j` on its last word joins them again.
        state[BELOW, j] = i if last_passed == NONE else last_passed
        first_passed = last_passed = NONE
        i, j = j, state[FOCUS, UNREAD]
        state[FOCUS, UNREAD] += 1
    state[FOCUS, STACK], state[FOCUS, BUFFER] = i, j
    state[FOCUS, PASSED_FIRST], state[FOCUS, PASSED_LAST] = first_passed, last_passed
