"""Walking through sentences for a classifier that runs outside the kernels and reads templates."""

from itertools import pairwise
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from ..allocation import empty
from ..compiled import inline_kernel, kernel
from .forest import join_by_size, write_heads
from .gold import UNKNOWN, sentence_gold
from .oracles import correct_moves, first_move
from .state import N_FOCUS, N_ROWS, Integers, State, initial_state, is_final
from .systems import apply_move, best_move, legal_moves
from .templates import Template, fill_positions, template_for


class GoldPaths(NamedTuple):
    """The static oracle's states, sentence after sentence.

    sentences: (n_states,), each state's sentence.
    positions: (n_states, n_positions), the words of the template.
    legal, correct: (n_states,), sets of moves.
    """

    sentences: Integers
    positions: Integers
    legal: Integers
    correct: Integers


def gold_paths(system: int, starts: Integers, gold_heads: Integers) -> GoldPaths:
    """Sentences without any known head are left out."""
    template = template_for(system)
    tables = [numpy.empty((0, 3 + len(template)), numpy.int64)]
    for sentence, (start, end) in enumerate(pairwise(starts)):
        gold = sentence_gold(system, gold_heads, start, end)
        if (gold != UNKNOWN).any():
            tables.append(_gold_path(system, template, gold, sentence, start))
    table = numpy.concatenate(tables)
    sentences, legal, correct = table[:, :3].T.copy()
    return GoldPaths(sentences, table[:, 3:].copy(), legal, correct)


@kernel
def _gold_path(
    system: int, template: Template, gold: Integers, sentence: int, start: int
) -> Integers:
    state, path = initial_state(len(gold)), []
    while not is_final(state):
        path.append(correct_moves(system, state, gold))
        apply_move(system, state, first_move(path[-1]))
    state, table = (
        initial_state(len(gold)),
        empty((len(path), 3 + len(template)), numpy.int64),
    )
    for step, correct in enumerate(path):
        row = table[step]
        row[0], row[1], row[2] = sentence, legal_moves(system, state), correct
        fill_positions(template, state, start, row[3:])
        apply_move(system, state, first_move(correct))
    return table


class Lockstep:
    """Parses sentences side by side, so that one call of a model scores a state of each.

    unfinished: the sentences that still need a move.
    heads: a tree for each finished sentence, in which the root is its own head.
    """

    def __init__(self, system: int, starts: Integers) -> None:
        lengths = numpy.diff(starts)
        self._system, self._starts = system, starts
        states = [initial_state(length).ravel() for length in lengths]
        self._states = numpy.concatenate([numpy.empty(0, numpy.int64), *states])
        self.unfinished = numpy.flatnonzero(lengths > 1)
        self.heads = numpy.arange(starts[-1])

    def positions(self) -> Integers:
        """(len(unfinished), n_positions), the words of each state's template."""
        return _positions(template_for(self._system), self._states, self._starts, self.unfinished)

    def advance(self, scores: NDArray[numpy.float32]) -> None:
        """Make the best legal move in each state. scores: (len(unfinished), N_MOVES)."""
        self.unfinished = _advance(
            self._system, self._states, self._starts, self.unfinished, scores, self.heads
        )


@inline_kernel
def _state(states: Integers, starts: Integers, sentence: int) -> State:
    first = starts[sentence] + sentence * N_FOCUS
    end = starts[sentence + 1] + (sentence + 1) * N_FOCUS
    return states[N_ROWS * first : N_ROWS * end].reshape(N_ROWS, end - first)


@kernel
def _positions(
    template: Template, states: Integers, starts: Integers, sentences: Integers
) -> Integers:
    words = empty((len(sentences), len(template)), numpy.int64)
    for row, sentence in enumerate(sentences):
        fill_positions(template, _state(states, starts, sentence), starts[sentence], words[row])
    return words


@kernel
def _advance(
    system: int,
    states: Integers,
    starts: Integers,
    sentences: Integers,
    scores: NDArray[numpy.float32],
    heads: Integers,
) -> Integers:
    unfinished, count = numpy.empty_like(sentences), 0
    for row, sentence in enumerate(sentences):
        state = _state(states, starts, sentence)
        apply_move(system, state, best_move(scores[row], legal_moves(system, state)))
        if is_final(state):
            join_by_size(state)
            write_heads(state, heads, starts[sentence])
        else:
            unfinished[count] = sentence
            count += 1
    return unfinished[:count]
