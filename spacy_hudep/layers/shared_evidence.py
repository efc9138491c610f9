"""Tells each mention of a name what its other mentions, and the names around it, are like."""

from collections.abc import Callable

import numpy
from numpy import float32, ndarray

from ..allocation import zeros
from ..compiled import kernel


def share_evidence(X: ndarray, groups: ndarray, docs: ndarray) -> tuple[ndarray, Callable]:
    """(n_mentions, 2 * width): the mean of the other rows of X in the group, and in the Doc."""

    def backprop(dY: ndarray) -> ndarray:
        # The mean of the others is a symmetric matrix, so it is its own transpose.
        by_group, by_doc = map(numpy.ascontiguousarray, numpy.hsplit(dY, 2))
        dX = numpy.zeros_like(by_group)
        _add_mean_of_others(by_group, groups, dX, 0)
        _add_mean_of_others(by_doc, docs, dX, 0)
        return dX

    Y = numpy.zeros((len(X), 2 * X.shape[1]), X.dtype)
    _add_mean_of_others(X, groups, Y, 0)
    _add_mean_of_others(X, docs, Y, X.shape[1])
    return Y, backprop


@kernel
def _add_mean_of_others(X: ndarray, groups: ndarray, Y: ndarray, column: int) -> None:
    """Add to Y from that column on. A row that is alone in its group gets nothing."""
    n_groups = 0
    for group in groups:
        n_groups = max(n_groups, group + 1)
    sums, sizes = zeros((n_groups, X.shape[1]), X.dtype), zeros(n_groups, float32)
    for row, group in enumerate(groups):
        sizes[group] += 1
        for k in range(X.shape[1]):
            sums[group, k] += X[row, k]
    for row, group in enumerate(groups):
        share = float32(1) / numpy.maximum(sizes[group] - float32(1), float32(1))
        for k in range(X.shape[1]):
            Y[row, numpy.uint64(column + k)] += (sums[group, k] - X[row, k]) * share
