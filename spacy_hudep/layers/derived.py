"""A value computed from a layer's weights, kept until the weights change."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from numpy import ndarray

Value = TypeVar("Value")


class Derived(Generic[Value]):
    """Lives in `model.attrs`, and is left behind when the model is saved, copied or pickled.

    Thinc does not announce changes. Loading and averaging replace a layer's bias `b` and every
    training step moves it, so the bias stands for all the weights.
    """

    def __init__(self) -> None:
        self._entry: tuple[Any, bytes, Value] | None = None

    def get(self, bias: ndarray, compute: Callable[[], Value]) -> Value:
        stamp = bias.tobytes()
        entry = self._entry
        if entry is None or entry[0] is not bias or entry[1] != stamp:
            entry = self._entry = (bias, stamp, compute())
        return entry[2]

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Derived, ()
