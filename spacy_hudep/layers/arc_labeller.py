"""Scores for an arc's label, from its dependent, its head and the distance between them."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy import ndarray
from thinc.api import Model

from ..allocation import empty
from ..compiled import kernel
from .dense import Dense
from .lanes import at_least
from .relu import Rectifier
from .rows import sum_by_row

_FARTHEST = 8


def ArcLabeller(hidden_width: int) -> Model[tuple[ndarray, ndarray], ndarray]:
    """Takes word vectors and each word's head as a row of them."""
    output = Dense()
    return Model(
        "arc_labeller",
        forward,
        init=init,
        layers=[Dense(2 * hidden_width), Rectifier(), output],
        params={"distances": None},
        refs={"output": output},
    )


def forward(model: Model, arcs: tuple[ndarray, ndarray], is_train: bool) -> tuple[Any, Callable]:
    (X, heads), (project, rectify, output) = arcs, model.layers
    roles, backprop_project = project(X, is_train)
    distances = model.get_param("distances")
    sums, buckets = _sum_roles(roles.reshape(len(X), 2, -1), heads, distances)
    if not is_train:
        return output(sums, is_train)
    hidden, backprop_rectify = rectify(sums, is_train)
    scores, backprop_output = output(hidden, is_train)

    def backprop(d_scores: ndarray) -> ndarray:
        d_sums = backprop_rectify(backprop_output(d_scores))
        model.inc_grad("distances", sum_by_row(d_sums, buckets, len(distances)))
        return backprop_project(numpy.hstack([d_sums, sum_by_row(d_sums, heads, len(X))]))

    return scores, backprop


@kernel
def _sum_roles(roles: ndarray, heads: ndarray, distances: Any) -> tuple[ndarray, ndarray]:
    """The rectified sums, and each word's row of `distances`."""
    sums = empty((len(roles), roles.shape[2]), roles.dtype)
    buckets = empty(len(roles), numpy.int64)
    for word in range(len(roles)):
        head = heads[word]
        bucket = buckets[word] = _FARTHEST + max(-_FARTHEST, min(_FARTHEST, head - word))
        for k in range(sums.shape[1]):
            total = roles[word, 0, k] + roles[head, 1, k] + distances[bucket, k]
            sums[word, k] = at_least(total, 0)
    return sums, buckets


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    project, _, output = model.layers
    project.initialize(X=X[0])
    distances: Any = numpy.zeros((2 * _FARTHEST + 1, project.get_dim("nO") // 2), "float32")
    model.set_param("distances", distances)
    output.initialize(X=distances)
