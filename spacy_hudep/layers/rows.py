"""The gradient of picking rows from a matrix."""

import numpy
from numpy import ndarray

from ..compiled import kernel


@kernel
def sum_by_row(d_picked: ndarray, rows: ndarray, n_rows: int) -> ndarray:
    """The gradient of X, given that of `X[rows]`. Negative rows stand for padding."""
    dX = numpy.zeros((n_rows, d_picked.shape[1]), d_picked.dtype)
    for pick in range(len(rows)):
        row = rows[pick]
        if row >= 0:
            for k in range(dX.shape[1]):
                dX[row, k] += d_picked[pick, k]
    return dX
