"""Layer normalization without gain or bias: the affine layer that follows can learn both."""

from collections.abc import Callable

import numpy
from numpy import float32, ndarray

from ..compiled import borrowing_kernel, kernel


def normalize(X: ndarray, added: ndarray | None = None) -> tuple[ndarray, ndarray, Callable]:
    """Return `X + added`, and that with rows of root mean square one (Zhang and Sennrich 2019)."""
    Y, scales = numpy.empty(X.shape, X.dtype), numpy.empty(len(X), X.dtype)
    sums = X if added is None else numpy.empty(X.shape, X.dtype)
    normalize_rows(X, X[:0] if added is None else added, sums, Y, scales)
    return sums, Y, lambda dY: _backprop(numpy.ascontiguousarray(dY), Y, scales)


@borrowing_kernel
def normalize_rows(X: ndarray, added: ndarray, sums: ndarray, Y: ndarray, scales: ndarray) -> None:
    """Fill the last three. If `added` has no rows, `sums` must be X."""
    for row in range(len(X)):
        if len(added):
            for k in range(X.shape[1]):
                sums[row, k] = X[row, k] + added[row, k]
        total = float32(1e-4)
        for k in range(X.shape[1]):
            total += sums[row, k] * sums[row, k]
        scale = scales[row] = numpy.sqrt(float32(X.shape[1]) / total)
        for k in range(X.shape[1]):
            Y[row, k] = sums[row, k] * scale


@kernel
def _backprop(dY: ndarray, Y: ndarray, scales: ndarray) -> ndarray:
    dX = numpy.empty_like(Y)
    for row in range(len(Y)):
        along = float32(0)
        for k in range(Y.shape[1]):
            along += dY[row, k] * Y[row, k]
        along /= float32(Y.shape[1])
        scale = scales[row]
        for k in range(Y.shape[1]):
            dX[row, k] = (dY[row, k] - along * Y[row, k]) * scale
    return dX
