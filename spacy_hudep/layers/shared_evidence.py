"""Tells each mention of a name what its other mentions, and the names around it, are like."""

from collections.abc import Callable

import numpy
from numpy import float32, ndarray

from ..compiled import kernel


def share_evidence(X: ndarray, groups: ndarray, docs: ndarray) -> tuple[ndarray, Callable]:
    """(n_mentions, 2 * width): the mean of the other rows of X in the group, and in the Doc."""

    def backprop(dY: ndarray) -> ndarray:
        # The mean of the others is a symmetric matrix, so it is its own transpose.
        by_group, by_doc = map(numpy.ascontiguousarray, numpy.hsplit(dY, 2))
        return _mean_of_others(by_group, groups) + _mean_of_others(by_doc, docs)

    return numpy.concatenate([_mean_of_others(X, groups), _mean_of_others(X, docs)], 1), backprop


@kernel
def _mean_of_others(X: ndarray, groups: ndarray) -> ndarray:
    """Zeros for a row that is alone in its group."""
    n_groups = 0
    for group in groups:
        n_groups = max(n_groups, group + 1)
    sums, sizes = numpy.zeros((n_groups, X.shape[1]), X.dtype), numpy.zeros(n_groups, float32)
    for row, group in enumerate(groups):
        sizes[group] += 1
        for k in range(X.shape[1]):
            sums[group, k] += X[row, k]
    Y = numpy.empty_like(X)
    for row, group in enumerate(groups):
        share = float32(1) / max(sizes[group] - float32(1), float32(1))
        for k in range(X.shape[1]):
            Y[row, k] = (sums[group, k] - X[row, k]) * share
    return Y
