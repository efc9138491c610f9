"""Adding to chosen rows of a matrix, which is also the gradient of picking them."""

import numpy
from numpy import ndarray

from ..compiled import borrowing_kernel


def sum_by_row(d_picked: ndarray, rows: ndarray, n_rows: int) -> ndarray:
    """The gradient of X, given that of `X[rows]`."""
    dX = numpy.zeros((n_rows, d_picked.shape[1]), d_picked.dtype)
    add_to_rows(dX, rows, d_picked)
    return dX


@borrowing_kernel
def add_to_rows(X: ndarray, rows: ndarray, added: ndarray) -> None:
    """Negative rows stand for padding."""
    for pick in range(len(rows)):
        row = rows[pick]
        if row >= 0:
            for k in range(X.shape[1]):
                X[row, k] += added[pick, k]
