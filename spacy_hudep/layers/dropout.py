"""Dropout whose mask is computed from a seed, so that it is never stored."""

from collections.abc import Callable
from functools import partial

import numpy
from numpy import float32, ndarray, uint32

from ..compiled import kernel


def dropout(rate: float, is_train: bool) -> Callable[[ndarray], ndarray]:
    """Return a function that applies one random mask: call it on the values and their gradient."""
    if not is_train or not rate:
        return _unchanged
    return partial(drop, rate=rate, seed=numpy.random.randint(1 << 31))


def drop(X: ndarray, rate: float, seed: int) -> ndarray:
    return _drop(numpy.ascontiguousarray(X).ravel(), rate, seed).reshape(X.shape)


def _unchanged(X: ndarray) -> ndarray:
    return X


@kernel
def _drop(X: ndarray, rate: float, seed: int) -> ndarray:
    Y = numpy.empty_like(X)
    threshold, scale = uint32(rate * 0xFFFFFFFF), float32(1 / (1 - rate))
    for k in range(len(X)):
        # MurmurHash3's finalizer, on a counter.
        bits = uint32(k + seed)
        bits = uint32(uint32(bits ^ (bits >> uint32(16))) * uint32(0x85EBCA6B))
        bits = uint32(uint32(bits ^ (bits >> uint32(13))) * uint32(0xC2B2AE35))
        Y[k] = X[k] * (scale if bits >= threshold else float32(0))
    return Y
