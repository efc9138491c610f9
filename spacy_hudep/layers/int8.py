"""`X @ W + b` in 8-bit integers through ONNX Runtime, four times as fast as float32 with VNNI.

Each row of X has its own scale and integer sums are exact, so a row's result depends neither
on the other rows nor on the processor.
"""

import numpy
from numpy import float32, int8, int32, ndarray, uint8

from ..compiled import borrowing_kernel
from .onnx_product import product_session

# Processors without VNNI add pairs of products in 16 bits: 2 * 255 * 64 is the most that fits.
_WEIGHT_RANGE = 64
_ZERO_POINT = 128


class Int8Affine:
    def __init__(self, W: ndarray, b: ndarray) -> None:
        W = numpy.nan_to_num(W)
        self._scales = (numpy.abs(W).max(axis=0) / _WEIGHT_RANGE).clip(1e-30).astype(float32)
        self._bias = b.astype(float32, copy=False)
        self._session = product_session(numpy.rint(W / self._scales).astype(int8), _ZERO_POINT)

    def __call__(self, X: ndarray) -> ndarray:
        integers, row_scales = numpy.empty(X.shape, uint8), numpy.empty(len(X), float32)
        _quantize(numpy.ascontiguousarray(X), integers, row_scales)
        (sums,) = self._session.run(["sums"], {"X": integers})
        Y = sums.view(float32)
        _rescale(Y, row_scales, self._scales, self._bias)
        return Y


@borrowing_kernel
def _quantize(X: ndarray, integers: ndarray, scales: ndarray) -> None:
    for row in range(X.shape[0]):
        # Magnitudes order as their bits do, and a maximum of integers vectorizes.
        largest = int32(1 << 23)
        for k in range(X.shape[1]):
            largest = max(largest, int32(float32(X[row, k]).view(int32) & 0x7FFFFFFF))
        magnitude = int32(largest).view(float32)
        scales[row] = magnitude / float32(127)
        factor = float32(127) / magnitude
        for k in range(X.shape[1]):
            integers[row, k] = int32(X[row, k] * factor + float32(_ZERO_POINT + 0.5))


@borrowing_kernel
def _rescale(Y: ndarray, row_scales: ndarray, column_scales: ndarray, bias: ndarray) -> None:
    """Replace the integer sums, whose bits Y holds, by the floats that they stand for."""
    for row in range(Y.shape[0]):
        scale = row_scales[row]
        for k in range(Y.shape[1]):
            total = float32(float32(Y[row, k]).view(int32))
            Y[row, k] = total * scale * column_scales[k] + bias[k]
