from itertools import product

import numpy
import pytest

from spacy_hudep.transitions.forest import write_heads
from spacy_hudep.transitions.gold import UNKNOWN, is_nonprojective, sentence_gold
from spacy_hudep.transitions.oracles import correct_moves, dynamic_oracle, first_move
from spacy_hudep.transitions.state import BUFFER, FOCUS, HEAD, STACK, initial_state, is_final
from spacy_hudep.transitions.systems import (
    LIST_NONPROJECTIVE,
    N_MOVES,
    PASS,
    SHIFT,
    SYSTEMS,
    apply_move,
    legal_moves,
)
from tests.transitions.trees import random_tree

each_system = pytest.mark.parametrize("system", range(len(SYSTEMS)), ids=SYSTEMS)


def members(moves):
    return [move for move in range(N_MOVES) if moves >> move & 1]


def heads_of(state, length):
    heads = numpy.empty(length, numpy.int64)
    write_heads(state, heads, 0)
    return heads


def gold_path(system, gold):
    """The static oracle's states and sets of moves, and the heads that it ends with."""
    state, steps = initial_state(len(gold)), []
    while not is_final(state):
        steps.append((state.copy(), correct_moves(system, state, gold)))
        apply_move(system, state, first_move(steps[-1][1]))
    return steps, heads_of(state, len(gold))


def has_crossing_arcs(heads):
    arcs = [sorted((word, head if head != word else -1)) for word, head in enumerate(heads)]
    return any(a < c < b < d for (a, b), (c, d) in product(arcs, arcs))


def ancestors(heads, word):
    return {word} if heads[word] == word else {word} | ancestors(heads, heads[word])


def check_static_oracle(system, heads):
    gold = sentence_gold(system, heads, 0, len(heads))
    if system == LIST_NONPROJECTIVE or not has_crossing_arcs(heads.tolist()):
        assert gold.tolist() == heads.tolist()
    else:
        assert not has_crossing_arcs(gold.tolist())
        assert all(gold[word] in ancestors(heads, heads[word]) for word in range(len(heads)))
    steps, rebuilt = gold_path(system, gold)
    assert rebuilt.tolist() == gold.tolist()
    assert all(len(members(moves)) == 1 for _, moves in steps)
    return rebuilt.tolist() == heads.tolist()


@each_system
def test_static_oracles_rebuild_the_treebank(system, treebank):
    exact = sum(check_static_oracle(system, heads) for heads in treebank)
    assert exact == (1800 if system == LIST_NONPROJECTIVE else 1800 - 391)


@each_system
def test_static_oracles_rebuild_random_trees(system):
    rng = numpy.random.default_rng(0)
    for length in rng.integers(1, 14, 300):
        check_static_oracle(system, random_tree(rng, length))


def test_lifting_moves_only_the_arc_that_spans_a_stranger():
    heads = numpy.array([1, 1, 0, 1])
    assert [is_nonprojective(heads, word) for word in range(4)] == [False, False, True, False]
    assert sentence_gold(SYSTEMS.index("arc_eager"), heads, 0, 4).tolist() == [1, 1, 1, 1]


@each_system
def test_cycles_and_heads_in_other_sentences_become_unknown(system):
    heads = numpy.array([0, 2, 1, 0, 5, 5])
    assert sentence_gold(system, heads, 1, 5).tolist() == [1, UNKNOWN, UNKNOWN, UNKNOWN]


@each_system
def test_hiding_heads_punishes_no_gold_move_and_loses_no_known_arc(system):
    rng = numpy.random.default_rng(0)
    for length in rng.integers(2, 12, 1000).tolist():
        whole = sentence_gold(system, random_tree(rng, length), 0, length)
        partial = numpy.where(rng.random(length) < rng.random(), UNKNOWN, whole)
        assert sentence_gold(system, partial, 0, length).tolist() == partial.tolist()
        for state, move in gold_path(system, whole)[0]:
            assert correct_moves(system, state, partial) & move
        known = partial != UNKNOWN
        assert gold_path(system, partial)[1][known].tolist() == partial[known].tolist()


@each_system
def test_any_heads_give_some_legal_move(system):
    rng = numpy.random.default_rng(0)
    for length in rng.integers(2, 10, 300).tolist():
        gold = sentence_gold(system, rng.integers(-1, length, length), 0, length)
        for state, moves in gold_path(system, gold)[0]:
            assert moves and not moves & ~legal_moves(system, state)


def fewest_errors(state, gold, memo):
    """Search every continuation, and compare the oracle with the result in every state met."""
    key = (state[FOCUS, STACK], state[FOCUS, BUFFER], state[HEAD].tobytes())
    if key in memo:
        return memo[key]
    if is_final(state):
        memo[key] = int(((heads_of(state, len(gold)) != gold) & (gold != UNKNOWN)).sum())
        return memo[key]
    errors = {}
    for move in members(legal_moves(LIST_NONPROJECTIVE, state)):
        successor = state.copy()
        apply_move(LIST_NONPROJECTIVE, successor, move)
        errors[move] = fewest_errors(successor, gold, memo)
    memo[key] = min(errors.values())
    best = [move for move in errors if errors[move] == memo[key]]
    assert members(dynamic_oracle(state, gold)) == best, (gold, state)
    taught = members(correct_moves(LIST_NONPROJECTIVE, state, gold))
    assert taught == best or (SHIFT in taught and sorted([*taught, PASS]) == best)
    return memo[key]


@pytest.mark.parametrize("length", [2, 3, 4])
def test_dynamic_oracle_agrees_with_exhaustive_search(length):
    """Every forest, with every choice of unknown heads."""
    for heads in map(numpy.array, product(range(UNKNOWN, length), repeat=length)):
        if (sentence_gold(LIST_NONPROJECTIVE, heads, 0, length) == heads).all():
            assert fewest_errors(initial_state(length), heads, {}) == 0


def test_dynamic_oracle_agrees_with_exhaustive_search_on_longer_sentences():
    rng = numpy.random.default_rng(0)
    for length in [5] * 10 + [6]:
        assert fewest_errors(initial_state(length), random_tree(rng, length), {}) == 0
