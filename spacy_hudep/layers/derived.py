"""A value computed from a model's weights, kept until any of them is set."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from thinc.api import Model
from thinc.backends import ParamServer

from ..locking import LOCK

Value = TypeVar("Value")


class Derived(Generic[Value]):
    """Lives in `model.attrs`, and is left behind when the model is saved, copied or pickled.

    Training, loading and `use_params` all end in `set_param`, which drops the value, so reading it
    compares nothing. Who edits an array in place must set it afterwards, as Thinc's optimizers do.
    """

    def __init__(self) -> None:
        self._value: Value | None = None

    def get(self, model: Model, compute: Callable[[], Value]) -> Value:
        """`compute` may read the weights of `model` and of all the layers in it."""
        if (value := self._value) is not None:
            return value
        with LOCK:
            if self._value is None:
                for node in model.walk():
                    _watch(node).readers.add(self)
                self._value = compute()
            return self._value

    def forget(self) -> None:
        self._value = None

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Derived, ()


class _WatchedParams(ParamServer):
    """A layer's store of weights that announces changes, for which Thinc has no hook."""

    def __init__(self, plain: ParamServer) -> None:
        super().__init__(plain._params, plain._grads, proxy=plain.proxy)
        self.readers: set[Derived] = set()

    def set_param(self, model_id: int, name: str, value: Any) -> None:
        with LOCK:
            super().set_param(model_id, name, value)
            while self.readers:
                self.readers.pop().forget()


def _watch(layer: Model) -> _WatchedParams:
    if not isinstance(layer._params, _WatchedParams):
        layer._params = _WatchedParams(layer._params)
    return layer._params
