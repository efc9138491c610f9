"""The loss that every classifier is trained with."""

import numpy
from numpy.typing import NDArray

from ...compiled import inline_kernel
from ...transitions.systems import N_MOVES, best_move

Floats = NDArray[numpy.float32]


@inline_kernel
def move_loss(scores: Floats, legal: int, correct: int, d_scores: Floats) -> float:
    """Minus the log of the correct moves' summed probability among the legal ones.

    Its gradient is written to `d_scores`.
    """
    # Each sum is taken relative to its own largest term, so that neither can underflow to zero.
    top_legal, top_correct = scores[best_move(scores, legal)], scores[best_move(scores, correct)]
    sum_legal = sum_correct = numpy.float32(0)
    for move in range(N_MOVES):
        d_scores[move] = numpy.exp(scores[move] - top_legal) if legal >> move & 1 else 0
        sum_legal += d_scores[move]
        if correct >> move & 1:
            sum_correct += numpy.exp(scores[move] - top_correct)
    for move in range(N_MOVES):
        d_scores[move] /= sum_legal
        if correct >> move & 1:
            d_scores[move] -= numpy.exp(scores[move] - top_correct) / sum_correct
    return top_legal - top_correct + numpy.log(sum_legal / sum_correct)
