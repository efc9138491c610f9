"""The cross-entropy of a softmax, and its choice."""

import numpy
from numpy import ndarray, uint64

from ..compiled import inner_kernel


@inner_kernel
def best_column(scores: ndarray, row: int, first: int, end: int) -> int:
    """The first of the row's highest scores, among the columns from `first` to `end`."""
    best, top = first, scores[row, first]
    for column in range(first + 1, end):
        score = scores[row, uint64(column)]
        if score > top:
            best, top = column, score
    return best


def cross_entropy(scores: ndarray, gold: ndarray) -> tuple[float, ndarray]:
    """Return the summed loss and its gradient. Rows whose gold class is -1 add nothing."""
    gradient = scores - scores.max(axis=1, keepdims=True)
    # Smaller probabilities would be subnormal numbers later on, which processors handle slowly.
    numpy.exp(numpy.maximum(gradient, -30, out=gradient), out=gradient)
    known = gold >= 0
    gradient *= (known / gradient.sum(axis=1)).astype(scores.dtype)[:, None]
    cells = numpy.flatnonzero(known), gold[known]
    loss = -numpy.log(gradient[cells]).sum()
    gradient[cells] -= 1
    return float(loss), gradient
