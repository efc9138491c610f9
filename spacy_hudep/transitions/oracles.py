"""Oracles: the moves that lead from a state to the gold tree, or as near to it as still possible.

They return sets of moves. Where a head is unknown, the set has every move that some value of it
would make correct, so that training punishes no move for what the annotation leaves open.
"""

from ..compiled import inline_kernel, kernel
from .gold import UNKNOWN
from .state import BELOW, BUFFER, FOCUS, HEAD, NONE, STACK, UNREAD, Integers, State
from .systems import ARC_STANDARD, LEFT, LIST_NONPROJECTIVE, PASS, RIGHT, SHIFT, legal_moves


@kernel
def correct_moves(system: int, state: State, gold: Integers) -> int:
    """The legal moves to teach in a state: one or more, and just one on a whole tree's gold path.

    Taking the lowest of them at each step (`first_move`) is the system's static oracle. For the
    non-projective system they are also right in any state off that path.
    """
    if system == LIST_NONPROJECTIVE:
        moves = dynamic_oracle(state, gold)
        # Passing words for nothing loses no arc, but a parser that learns it takes quadratic time.
        if moves >> SHIFT & 1 and not _may_link_below(state, gold):
            moves &= ~(1 << PASS)
        return moves
    if system == ARC_STANDARD:
        moves = _arc_standard_oracle(state, gold)
    else:
        moves = _eager_oracle(state, gold)
    legal = legal_moves(system, state)
    # A partial tree may have no projective completion, and then no move is better than another.
    return moves & legal if moves & legal else legal


@inline_kernel
def first_move(moves: int) -> int:
    move = 0
    while not moves >> move & 1:
        move += 1
    return move


@inline_kernel
def dynamic_oracle(state: State, gold: Integers) -> int:
    """The non-projective system's moves that keep the best tree that is still reachable.

    Gómez-Rodríguez and Fernández-González (2015) define a state's loss as the gold arcs that are
    out of reach plus the cycles in the plan: the graph of built arcs and reachable gold arcs. Only
    its change is needed. Giving up a planned arc costs one unless that breaks a cycle, and a
    wrong arc costs one more if it closes a cycle.
    """
    i, j = state[FOCUS, STACK], state[FOCUS, BUFFER]
    legal = legal_moves(LIST_NONPROJECTIVE, state)
    moves = 0
    if legal >> LEFT & 1 and _arc_is_free(state, gold, j, i):
        moves |= 1 << LEFT
    if legal >> RIGHT & 1 and _arc_is_free(state, gold, i, j):
        moves |= 1 << RIGHT

    # SHIFT gives up the arcs between `j` and all of L1, and PASS only that between `j` and `i`.
    n_given_up, nearest = 0, NONE
    for word in range(i + 1):
        if _awaits(state, gold, j, word) or _awaits(state, gold, word, j):
            n_given_up, nearest = n_given_up + 1, word
    breaks_cycle = False
    if n_given_up:
        dependent = nearest if gold[nearest] == j else j
        breaks_cycle = _plan_leads(state, gold, gold[dependent], dependent)
    if nearest != i or breaks_cycle:
        moves |= 1 << PASS
    if n_given_up == 0 or (n_given_up == 1 and breaks_cycle):
        moves |= 1 << SHIFT
    return moves


@inline_kernel
def _awaits(state: State, gold: Integers, head: int, dependent: int) -> bool:
    """Whether a word has no head yet, and should get this one."""
    return (gold[dependent] == head) & (state[HEAD, dependent] == NONE)


@inline_kernel
def _planned_head(state: State, gold: Integers, word: int) -> int:
    """A word's head, or else its gold head if the non-projective system can still reach that."""
    head = gold[word]
    if state[HEAD, word] != NONE or head in (UNKNOWN, word):
        return state[HEAD, word]
    i, j = state[FOCUS, STACK], state[FOCUS, BUFFER]
    last = max(head, word)
    return head if last > j or (last == j and min(head, word) <= i) else NONE


@inline_kernel
def _plan_leads(state: State, gold: Integers, word: int, goal: int) -> bool:
    """Whether following planned heads from a word reaches the goal."""
    steps_left = len(gold)  # the path may end in a cycle
    while word != goal and word != NONE and steps_left:
        word = _planned_head(state, gold, word)
        steps_left -= 1
    return word == goal


@inline_kernel
def _arc_is_free(state: State, gold: Integers, head: int, dependent: int) -> bool:
    """Whether building a legal arc leaves the loss as it is."""
    if gold[dependent] == head or gold[dependent] == dependent:
        return gold[dependent] == head
    planned = _planned_head(state, gold, dependent)
    if planned != NONE and not _plan_leads(state, gold, planned, dependent):
        return False
    return not _plan_leads(state, gold, head, dependent)


@kernel
def _eager_oracle(state: State, gold: Integers) -> int:
    """For arc-eager and the projective list system: PASS only to reach an arc of `j`."""
    i, j = state[FOCUS, STACK], state[FOCUS, BUFFER]
    if gold[i] == j:
        return 1 << LEFT
    if gold[j] == i:
        return 1 << RIGHT
    moves = 0
    must_go_on = _links_below(state, gold)
    if not _has_dependent_from(gold, i, j):
        moves |= (gold[i] == UNKNOWN) << LEFT
        moves |= (must_go_on or _may_link_below(state, gold)) << PASS
    if not must_go_on:
        moves |= (gold[j] == UNKNOWN) << RIGHT | 1 << SHIFT
    return moves


@kernel
def _arc_standard_oracle(state: State, gold: Integers) -> int:
    """A word leaves the state with its arc, so it must have all of its dependents by then."""
    i, j, unread = state[FOCUS, STACK], state[FOCUS, BUFFER], state[FOCUS, UNREAD]
    if gold[i] == j:
        return 1 << LEFT
    j_is_complete = not _has_dependent_from(gold, j, unread)
    if gold[j] == i and j_is_complete:
        # The fragment that follows `j` may hang from it, if nobody knows where it hangs.
        top = unread
        while top < len(gold) and gold[top] >= unread and gold[top] != top:
            top = gold[top]
        return 1 << RIGHT | (top < len(gold) and gold[top] == UNKNOWN) << SHIFT
    left = gold[i] == UNKNOWN and not _has_dependent_from(gold, i, j)
    right = gold[j] == UNKNOWN and j_is_complete and not _links_below(state, gold)
    return left << LEFT | right << RIGHT | 1 << SHIFT


@kernel
def _has_dependent_from(gold: Integers, head: int, first: int) -> bool:
    found = False
    for word in range(first, len(gold)):
        found |= gold[word] == head
    return found


@kernel
def _links_below(state: State, gold: Integers) -> bool:
    """Whether a gold arc is waiting between `j` and a word under `i`."""
    j, word = state[FOCUS, BUFFER], state[BELOW, state[FOCUS, STACK]]
    while word != NONE and not (_awaits(state, gold, j, word) or _awaits(state, gold, word, j)):
        word = state[BELOW, word]
    return word != NONE


@inline_kernel
def _may_link_below(state: State, gold: Integers) -> bool:
    """Whether an unknown head leaves room for an arc between `j` and a word under `i`."""
    j, word = state[FOCUS, BUFFER], state[BELOW, state[FOCUS, STACK]]
    j_is_open = gold[j] == UNKNOWN and state[HEAD, j] == NONE
    while word != NONE and not (j_is_open or gold[word] == UNKNOWN):
        word = state[BELOW, word]
    return word != NONE
