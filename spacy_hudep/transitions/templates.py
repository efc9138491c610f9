"""The feature templates of Csépányi-Fürjes and Kovács (2021): the words that describe a state.

A position is an anchor word and up to three links from it, such as `i`'s leftmost child.
"""

import numpy
from numpy.typing import NDArray

from ..compiled import kernel
from .state import (
    BELOW,
    BUFFER,
    FOCUS,
    LEFT_CHILD,
    LEFT_CHILD_2,
    LENGTH,
    NONE,
    PASSED_FIRST,
    PASSED_LAST,
    RIGHT_CHILD,
    RIGHT_CHILD_2,
    STACK,
    UNREAD,
    Integers,
    State,
)
from .systems import ARC_EAGER, ARC_STANDARD

# (n_positions, 5): the anchor's column of FOCUS, an offset from it, and rows to follow or NONE.
Template = NDArray[numpy.int64]

_CHILDREN = [(LEFT_CHILD,), (RIGHT_CHILD,), (LEFT_CHILD_2,), (RIGHT_CHILD_2,)]
_GRANDCHILDREN = [(LEFT_CHILD, LEFT_CHILD), (RIGHT_CHILD, RIGHT_CHILD)]

_I, _UNDER_I = (STACK, 0), (STACK, 0, BELOW)
_J, _AFTER_J = (BUFFER, 0), [(UNREAD, 0), (UNREAD, 1)]
_L2_FIRST, _L2_LAST = (PASSED_FIRST, 0), (PASSED_LAST, 0)


def _table(positions: list[tuple[int, ...]]) -> Template:
    return numpy.array([(*position, NONE, NONE, NONE)[:5] for position in positions], numpy.int64)


# Both begin with `i` and `j`.
_STACK_TEMPLATE = _table(
    [_I, _J, *_AFTER_J, _UNDER_I, (*_UNDER_I, BELOW)]
    + [word + links for word in (_I, _J) for links in _CHILDREN + _GRANDCHILDREN]
)
_LIST_TEMPLATE = _table(
    [_I, _J, *_AFTER_J, _UNDER_I, _L2_FIRST, _L2_LAST]
    + [word + links for word in (_I, _UNDER_I, _L2_FIRST) for links in _CHILDREN]
    + [word + links for word in (_I, _UNDER_I) for links in _GRANDCHILDREN]
)


def template_for(system: int) -> Template:
    """18 positions for a stack system, and 23 for a list system."""
    return _STACK_TEMPLATE if system in (ARC_EAGER, ARC_STANDARD) else _LIST_TEMPLATE


@kernel
def fill_positions(template: Template, state: State, start: int, words: Integers) -> None:
    """Write the word at each position, numbered from `start`, or NONE where there is none."""
    for position in range(len(template)):
        word = state[FOCUS, template[position, 0]] + template[position, 1]
        if word >= state[FOCUS, LENGTH]:
            word = NONE
        for link in template[position, 2:]:
            if link != NONE:
                word = state[link, word]
        words[position] = NONE if word == NONE else start + word
