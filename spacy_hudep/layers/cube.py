"""The cube activation of Chen and Manning (2014), followed by dropout."""

from collections.abc import Callable

from numpy import ndarray
from thinc.api import Model

from .dropout import dropout


def Cube() -> Model:
    return Model("cube", forward, attrs={"dropout_rate": 0.0})


def forward(model: Model, X: ndarray, is_train: bool) -> tuple[ndarray, Callable]:
    drop = dropout(model.attrs["dropout_rate"], is_train)
    return drop(X * X * X), lambda dY: 3 * X * X * drop(dY)
