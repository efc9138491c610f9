"""A rectifier followed by dropout."""

from collections.abc import Callable

import numpy
from numpy import ndarray
from thinc.api import Model

from .dropout import dropout

_ZERO = numpy.zeros((), "float32")


def Rectifier() -> Model:
    return Model("rectifier", forward, attrs={"dropout_rate": 0.0})


def forward(model: Model, X: ndarray, is_train: bool) -> tuple[ndarray, Callable]:
    drop = dropout(model.attrs["dropout_rate"], is_train)

    def backprop(dY: ndarray) -> ndarray:
        return drop(dY) * (X > 0)

    return drop(numpy.maximum(X, _ZERO)), backprop
