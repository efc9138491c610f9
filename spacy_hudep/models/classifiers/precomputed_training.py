"""Compiled training for the precomputed classifier: the loss and its gradient in one pass."""

import numpy

from ...allocation import empty
from ...compiled import inline_kernel, kernel
from ...transitions.gold import UNKNOWN, sentence_gold
from ...transitions.oracles import correct_moves, first_move
from ...transitions.state import HEAD, NONE, Integers, initial_state, is_final
from ...transitions.systems import LIST_NONPROJECTIVE, N_MOVES, apply_move, best_move, legal_moves
from .move_loss import move_loss
from .precomputed_parsing import (
    N_FEATURES,
    N_SLOTS,
    Floats,
    Network,
    pair_features,
    score,
    state_features,
)


@kernel
def learn(
    system: int,
    explore: bool,
    network: Network,
    gradient: Network,
    starts: Integers,
    gold_heads: Integers,
) -> float:
    """Return the loss of all sentences, and add its gradient to `gradient`."""
    features = empty(N_FEATURES, numpy.int64)
    hidden = empty(network[1].shape[1], numpy.float32)
    scores, d_scores = empty(N_MOVES, numpy.float32), empty(N_MOVES, numpy.float32)
    loss = 0.0
    for sentence in range(len(starts) - 1):
        start, end = starts[sentence], starts[sentence + 1]
        gold = sentence_gold(system, gold_heads, start, end)
        if _is_unannotated(gold):
            continue
        state = initial_state(end - start)
        while not is_final(state):
            legal, correct = legal_moves(system, state), correct_moves(system, state, gold)
            state_features(system, state, features)
            score(network, start, features, hidden, scores)
            if correct != legal:
                loss += move_loss(scores, legal, correct, d_scores)
                _backprop(network, gradient, start, features, hidden, d_scores)
            if explore and system == LIST_NONPROJECTIVE:
                apply_move(system, state, best_move(scores, legal))
            else:
                apply_move(system, state, first_move(correct))

        # The final step learns from the words that it would be given. On the gold path that is
        # only the root, so two more words of each sentence stand in for those that get left over.
        for word in range(len(gold)):
            stands_in = word in (len(gold) // 3, 2 * len(gold) // 3)
            if gold[word] != UNKNOWN and (state[HEAD, word] == NONE or stands_in):
                loss += _learn_head(network, gradient, start, gold, word, features, hidden)
    return loss


@kernel
def _is_unannotated(gold: Integers) -> bool:
    word = 0
    while word < len(gold) and gold[word] == UNKNOWN:
        word += 1
    return word == len(gold)


@kernel
def _learn_head(
    network: Network,
    gradient: Network,
    start: int,
    gold: Integers,
    word: int,
    features: Integers,
    hidden: Floats,
) -> float:
    """The cross-entropy of a word's gold head among all the words of its sentence."""
    scores, d_scores = empty(N_MOVES, numpy.float32), empty(N_MOVES, numpy.float32)
    head_scores = empty(len(gold), numpy.float32)
    top, total = numpy.float32(-numpy.inf), numpy.float32(0)
    for head in range(len(gold)):
        move = pair_features(head, word, features)
        score(network, start, features, hidden, scores)
        head_scores[head] = scores[move]
        top = max(top, scores[move])
    for head in range(len(gold)):
        total += numpy.exp(head_scores[head] - top)
    for head in range(len(gold)):
        move = pair_features(head, word, features)
        score(network, start, features, hidden, scores)
        d_score = numpy.exp(head_scores[head] - top) / total - (head == gold[word])
        for other in range(N_MOVES):
            d_scores[other] = d_score if other == move else 0
        _backprop(network, gradient, start, features, hidden, d_scores)
    return top - head_scores[gold[word]] + numpy.log(total)


@inline_kernel
def _backprop(
    network: Network,
    gradient: Network,
    start: int,
    features: Integers,
    hidden: Floats,
    d_scores: Floats,
) -> None:
    """The backward pass of `score`. It overwrites `hidden` with that vector's gradient."""
    output = network[2]
    d_slots, d_facts, d_output = gradient
    zero = numpy.float32(0)
    for move in range(N_MOVES):
        d_score = d_scores[move]
        for unit in range(len(hidden)):
            d_output[move, unit] += d_score * (hidden[unit] if hidden[unit] > zero else zero)
    d_left, d_right, d_passing, d_shift = d_scores[0], d_scores[1], d_scores[2], d_scores[3]
    for unit in range(len(hidden)):
        d_active = d_left * output[0, unit] + d_right * output[1, unit]
        d_active += d_passing * output[2, unit] + d_shift * output[3, unit]
        hidden[unit] = d_active if hidden[unit] > zero else zero
    for slot in range(N_SLOTS):
        if features[slot] != NONE:
            word = start + features[slot]
            for unit in range(len(hidden)):
                d_slots[word, slot, unit] += hidden[unit]
    for feature in range(N_SLOTS, N_FEATURES):
        row = features[feature]
        for unit in range(len(hidden)):
            d_facts[row, unit] += hidden[unit]
