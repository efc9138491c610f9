"""Adam in one compiled pass, which leaves the unused rows of an embedding table alone."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import numpy
from numpy import float32, ndarray
from thinc.api import Optimizer, registry

from ..allocation import zeros
from ..compiled import kernel
from .schedule import FINE_TUNING_SHARE


@registry.optimizers("spacy_hudep.LazyAdam.v1")
def build_lazy_adam_v1(
    learn_rate: float | Iterable[float],
    *,
    beta1: float = 0.9,
    beta2: float = 0.98,
    L2: float = 0.0,
    grad_clip: float = 1.0,
) -> Optimizer:
    """Like Thinc's `Adam.v1`, but a row whose gradient is zero keeps its weights and moments."""
    optimizer = LazyAdam(
        learn_rate,
        beta1=beta1,
        beta2=beta2,
        L2=L2,
        grad_clip=grad_clip,
        use_averages=False,
    )
    if isinstance(learn_rate, repeat):  # What our schedule is outside `spacy train`.
        optimizer.new_label_scale = 1 / FINE_TUNING_SHARE
    return optimizer


class LazyAdam(Optimizer):
    # Scales the rate of a head that has gained labels, which a fine-tuning rate is too slow for.
    new_label_scale = 1.0

    def __call__(self, key: Any, weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        weights, gradient = numpy.ascontiguousarray(weights), numpy.ascontiguousarray(gradient)
        if key not in self.mom1 or self.mom1[key].shape != weights.shape:
            self.mom1[key], self.mom2[key] = numpy.zeros_like(weights), numpy.zeros_like(weights)
        self.nr_update[key] += 1
        step, rate = self.nr_update[key], self.learn_rate * lr_scale
        arrays = (weights, gradient, self.mom1[key], self.mom2[key])
        _update(
            tuple(array.reshape(-1, weights.shape[-1]) for array in arrays),
            rate * (1 - self.b2**step) ** 0.5 / (1 - self.b1**step),
            1 - rate * self.L2,
            self.b1,
            self.b2,
            self.grad_clip,
        )
        return weights, gradient


@kernel
def _update(
    arrays: tuple[ndarray, ...], rate: float, decay: float, beta1: float, beta2: float, clip: float
) -> None:
    weights, gradient, mean, variance = arrays
    squares = zeros(len(weights), float32)
    for row in range(len(weights)):
        total = float32(0)
        for k in range(weights.shape[1]):
            total += gradient[row, k] * gradient[row, k]
        squares[row] = total
    norm = numpy.sqrt(squares.sum())
    scale = float32(clip / norm if clip and norm > clip else 1)
    b1, b2, one = float32(beta1), float32(beta2), float32(1)
    for row in range(len(weights)):
        if squares[row]:
            for k in range(weights.shape[1]):
                # The small terms keep the moments out of the slow subnormal range.
                g = gradient[row, k] * scale + float32(1e-15)
                m = mean[row, k] = b1 * mean[row, k] + (one - b1) * g
                v = variance[row, k] = b2 * variance[row, k] + (one - b2) * g * g
                change = float32(rate) * m / (numpy.sqrt(v) + float32(1e-9))
                weights[row, k] = float32(decay) * weights[row, k] - change
                gradient[row, k] = 0
