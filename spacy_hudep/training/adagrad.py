"""AdaGrad (Duchi et al. 2011), which Thinc lacks, in one compiled pass over the weights."""

from collections.abc import Iterable
from typing import Any

import numpy
from thinc.api import Optimizer, registry

from ..compiled import kernel


@registry.optimizers("spacy_hudep.AdaGrad.v1")
def build_adagrad_v1(learn_rate: float | Iterable[float] = 0.01, eps: float = 1e-6) -> Optimizer:
    """`weight -= learn_rate * gradient / sqrt(eps + the sum of its squared gradients so far)`."""
    return AdaGrad(learn_rate, eps=eps, use_averages=False)


class AdaGrad(Optimizer):
    def __call__(self, key: Any, weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        weights, gradient = numpy.ascontiguousarray(weights), numpy.ascontiguousarray(gradient)
        if key not in self.mom2:
            self.mom2[key] = numpy.full(weights.size, self.eps, weights.dtype)
        _update(weights.ravel(), gradient.ravel(), self.mom2[key], self.learn_rate * lr_scale)
        return weights, gradient


@kernel
def _update(
    weights: numpy.ndarray, gradient: numpy.ndarray, squares: numpy.ndarray, rate: float
) -> None:
    for k in range(len(weights)):
        squares[k] += gradient[k] * gradient[k]
        weights[k] -= numpy.float32(rate) * gradient[k] / numpy.sqrt(squares[k])
        gradient[k] = 0
