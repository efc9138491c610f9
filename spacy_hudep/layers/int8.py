"""`X @ W + b` in 8-bit integers, four times as fast as float32 with VNNI.

Each row of X has its own scale and integer sums are exact, so a row's result depends neither
on the other rows nor on the processor.

panels: (n_panels, depth + 3, columns), the weights cut into strips as wide as the registers. After
    a strip's `depth` rows of quads come the sums to start from, the columns' scales and the biases.
"""

from typing import Any

import numpy
from numpy import float32, int8, int32, ndarray

from ..allocation import empty
from ..compiled import inner_kernel, kernel
from .byte_products import (
    COLUMNS,
    INPUT_RANGE,
    WEIGHT_RANGE,
    ZERO_POINT,
    as_floats,
    multiply_add,
    put_input,
    view_floats,
)
from .lanes import aligned_copy, at_least, load, store

N_EXTRA_ROWS = 3
NO_FLOOR = -numpy.inf
# So many rows of inputs stay in the first cache beside a panel. It is a multiple of four.
_ROWS_AT_ONCE = 64


class Int8Affine:
    def __init__(self, W: ndarray, b: ndarray) -> None:
        self.panels = aligned_copy(cut_panels(quantize_weights(W, b), COLUMNS))
        self._n_inputs, self._n_outputs = W.shape

    def __call__(self, X: ndarray, floor: float = NO_FLOOR) -> ndarray:
        """floor: lower results are raised to it, so 0.0 adds a rectifier."""
        n_rows, width = X.shape
        if width != self._n_inputs:
            raise ValueError(f"A layer for vectors of width {self._n_inputs} was given {width}.")
        Y = numpy.empty((n_rows, self._n_outputs), float32)
        multiply(numpy.ascontiguousarray(X, float32), self.panels, floor, Y)
        return Y


def quantize_weights(W: ndarray, b: ndarray) -> ndarray:
    """One panel of all the columns."""
    W = numpy.nan_to_num(W)
    scales = (numpy.abs(W).max(axis=0) / WEIGHT_RANGE).clip(1e-30).astype(float32)
    columns = numpy.zeros((len(scales), -(-len(W) // 4) * 4), int8)
    columns[:, : len(W)] = numpy.rint(W / scales).T
    starts = -ZERO_POINT * columns.sum(axis=1, dtype=int32)
    floats = numpy.array([scales, b], float32)
    return numpy.vstack([columns.view(int32).T, starts, floats.view(int32)])


def cut_panels(panel: ndarray, columns: int) -> ndarray:
    padded = numpy.zeros((len(panel), -(-panel.shape[1] // columns), columns), panel.dtype)
    padded.reshape(len(panel), -1)[:, : panel.shape[1]] = panel
    return padded.swapaxes(0, 1)


@kernel
def multiply(X: ndarray, panels: ndarray, floor: float, Y: ndarray) -> None:
    depth, width = panels.shape[1] - N_EXTRA_ROWS, Y.shape[1]
    quads, scales = empty((_ROWS_AT_ONCE, depth), int32), empty(_ROWS_AT_ONCE, float32)
    spare = empty(COLUMNS, float32)
    for first in range(0, len(X), _ROWS_AT_ONCE):
        n_rows = min(_ROWS_AT_ONCE, len(X) - first)
        for row in range(n_rows):
            scales[row] = _quantize(X, first + row, quads, row)
        for panel in range(len(panels)):
            start, column = panel * (depth + N_EXTRA_ROWS) * COLUMNS, panel * COLUMNS
            end = start + depth * COLUMNS
            # Four rows share each load of weights. Rows past the last are computed and dropped.
            for row in range(0, n_rows, 4):
                a = b = c = d = load(panels, end, COLUMNS)
                for k in range(depth):
                    weights = load(panels, start + k * COLUMNS, COLUMNS)
                    a = multiply_add(a, quads[row, k], weights)
                    b = multiply_add(b, quads[row + 1, k], weights)
                    c = multiply_add(c, quads[row + 2, k], weights)
                    d = multiply_add(d, quads[row + 3, k], weights)
                column_scales = view_floats(load(panels, end + COLUMNS, COLUMNS))
                bias = view_floats(load(panels, end + 2 * COLUMNS, COLUMNS))
                for done in range(row, min(row + 4, n_rows)):
                    result = at_least(as_floats(a) * scales[done] * column_scales + bias, floor)
                    a, b, c = b, c, d
                    if column + COLUMNS <= width:
                        store(Y, (first + done) * width + column, result)
                    else:
                        store(spare, 0, result)
                        for k in range(width - column):
                            Y[first + done, numpy.uint64(column + k)] = spare[k]


@inner_kernel
def _quantize(X: ndarray, source: int, quads: ndarray, row: int) -> Any:
    """Fill a row of quads from one of X, and return its scale."""
    # Magnitudes order as their bits do, and a maximum of integers vectorizes.
    largest = int32(1 << 23)
    for k in range(X.shape[1]):
        largest = max(largest, int32(float32(X[source, k]).view(int32) & 0x7FFFFFFF))
    magnitude = int32(largest).view(float32)
    factor = float32(INPUT_RANGE) / magnitude
    for k in range(X.shape[1]):
        put_input(quads, row * quads.shape[1], k, X[source, k] * factor)
    return magnitude / float32(INPUT_RANGE)
