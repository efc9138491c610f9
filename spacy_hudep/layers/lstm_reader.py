"""A stack of LSTM layers as it predicts: one compiled call, with the weights in bytes."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy
from numpy import float32, ndarray
from thinc.api import Model

from ..allocation import empty
from ..compiled import kernel
from .dense import in_bytes
from .int8 import N_EXTRA_ROWS, NO_FLOOR, multiply
from .lanes import aligned, aligned_copy
from .lstm_kernels import compile_recurrence, pack_recurrent
from .norm import normalize_rows

# Sentences of about so many words pass through all the layers while their gates are in the cache.
_WORDS_AT_ONCE = 96


class StackReader:
    def __init__(self, layers: Sequence[Model]) -> None:
        weights = [numpy.asarray(layer.get_param("recurrent"), float32) for layer in layers]
        n_groups, size, width = weights[0].shape
        self._width, n_gates = n_groups * size, width // size
        # Pipelines with four gates may be from release 0.1.0, which fed back floats.
        recurrent = [pack_recurrent(W, as_bytes=n_gates == 3) for W in weights]
        self._recurrent = aligned_copy(numpy.array(recurrent))
        products = [in_bytes(layer.layers[0]).panels for layer in layers]
        self._products = aligned_copy(numpy.array(products))
        self._read = _compile_reader(size, n_gates, self._recurrent.shape[3] - N_EXTRA_ROWS)

    def __call__(self, X: ndarray, starts: ndarray) -> ndarray:
        if X.shape[1] != self._width:
            raise ValueError(f"An LSTM of width {self._width} was given {X.shape[1]}.")
        X, Y = numpy.ascontiguousarray(X, float32), numpy.empty(X.shape, float32)
        self._read(X, starts, self._products, self._recurrent, Y)
        return Y


@cache
def _compile_reader(size: int, n_gates: int, depth: int) -> Callable[..., None]:
    recur = compile_recurrence(size, n_gates, depth)

    @kernel
    def read(X: Any, starts: Any, products: Any, recurrent: Any, Y: Any) -> None:
        width, n_forward, nothing = X.shape[1], recurrent.shape[1] // 2, X[:0]
        first = 0
        for end in range(1, len(starts)):
            if end + 1 < len(starts) and starts[end + 1] - starts[first] <= _WORDS_AT_ONCE:
                continue
            words, n_words = slice(starts[first], starts[end]), starts[end] - starts[first]
            sums = aligned(n_words * width, X).reshape(n_words, width)
            gates = aligned(n_words * n_gates * width, X).reshape(n_words, n_gates * width)
            inputs, normal, scales = X[words], Y[words], empty(n_words, float32)
            for word in range(n_words):
                for k in range(width):
                    sums[word, k] = inputs[word, k]
            for layer in range(len(products)):
                normalize_rows(sums, nothing, sums, normal, scales)
                multiply(normal, products[layer], NO_FLOOR, gates)
                recur(gates, recurrent[layer], starts[first : end + 1], n_forward, sums, nothing)
            normalize_rows(sums, nothing, sums, normal, scales)
            first = end

    return read
