"""Layer normalization without gain or bias: the affine layer that follows can learn both."""

from collections.abc import Callable

import numpy
from numpy import float32, ndarray

from ..compiled import kernel


def normalize(X: ndarray) -> tuple[ndarray, Callable[[ndarray], ndarray]]:
    """Scale each row to a root mean square of one (Zhang and Sennrich 2019)."""
    Y, scales = _normalize(X)
    return Y, lambda dY: _backprop(numpy.ascontiguousarray(dY), Y, scales)


@kernel
def _normalize(X: ndarray) -> tuple[ndarray, ndarray]:
    Y = numpy.empty_like(X)
    scales = numpy.empty(len(X), X.dtype)
    for row in range(len(X)):
        total = float32(1e-4)
        for k in range(X.shape[1]):
            total += X[row, k] * X[row, k]
        scale = scales[row] = numpy.sqrt(float32(X.shape[1]) / total)
        for k in range(X.shape[1]):
            Y[row, k] = X[row, k] * scale
    return Y, scales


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
