import numpy

from spacy_hudep.transitions.forest import join_by_size
from spacy_hudep.transitions.state import HEAD, NONE, initial_state
from spacy_hudep.transitions.systems import (
    ARC_STANDARD,
    LEFT,
    LIST_NONPROJECTIVE,
    PASS,
    RIGHT,
    SHIFT,
    apply_move,
)
from spacy_hudep.transitions.templates import fill_positions, template_for

_ = NONE


def state_after(system, length, moves):
    state = initial_state(length)
    for move in moves:
        apply_move(system, state, move)
    return state


def positions(system, state):
    words = numpy.empty(len(template_for(system)), numpy.int64)
    fill_positions(template_for(system), state, 0, words)
    return words.tolist()


def test_stack_template():
    # 3 takes 2 and 1; 4 takes 3; 5 takes 6 and goes back to the buffer, ahead of 7.
    moves = [SHIFT, SHIFT, LEFT, LEFT, SHIFT, LEFT, SHIFT, SHIFT, RIGHT]
    assert positions(ARC_STANDARD, state_after(ARC_STANDARD, 8, moves)) == [
        *(4, 5, 7, _, 0, _),  # i, j, the rest of the buffer, the rest of the stack
        *(3, _, _, _, 1, _),  # i's children and grandchildren
        *(_, 6, _, _, _, _),  # j's
    ]


def test_list_template():
    # 2 takes 1 and 0; 3 takes 4; then 6 passes 5 and 4.
    moves = [SHIFT, LEFT, LEFT, SHIFT, RIGHT, SHIFT, SHIFT, PASS, PASS]
    assert positions(LIST_NONPROJECTIVE, state_after(LIST_NONPROJECTIVE, 9, moves)) == [
        *(3, 6, 7, 8, 2, 4, 5),  # i, j, the rest of the buffer, the word under i, L2's two ends
        *(_, 4, _, _),  # children of i
        *(0, _, 1, _),  # of the word under i
        *(_, _, _, _),  # of L2's first word
        *(_, _, _, _),  # grandchildren
    ]


def test_without_a_model_the_largest_fragment_heads_the_others():
    state = state_after(ARC_STANDARD, 4, [SHIFT, LEFT, SHIFT, SHIFT])
    join_by_size(state)
    assert state[HEAD, :4].tolist() == [2, 2, NONE, 2]
