"""An affine layer that trains in float32 and predicts in 8-bit integers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy
from numpy import ndarray
from thinc.api import Model, get_width

from .derived import Derived
from .int8 import Int8Affine


def Dense(nO: int | None = None, nI: int | None = None) -> Model:
    """`Y = X @ W + b`, for X of shape (n, nI). Unset sizes come from the sample or from loading.

    Outputs can share weights: see `resize`.
    """
    return Model(
        "dense",
        forward,
        init=init,
        dims={"nO": nO, "nI": nI},
        params={"W": None, "b": None},
        attrs={"int8": Derived(), "parts": None},
    )


def resize(model: Model, nO: int, parts: ndarray | None = None) -> None:
    """Set the number of outputs. The layer must be initialized afterwards.

    parts: (n_parts, nO), 1 where an output has a part. Each output's weights are then the sum of
    its parts' and its own, so that a rare label such as "NOUN, plural, terminative" learns from
    all nouns, all plurals and all terminatives.
    """
    _forget_weights(model)
    model.set_dim("nO", nO, force=True)
    if parts is not None:
        model.attrs["parts"] = numpy.vstack([parts, numpy.eye(nO)]).astype("uint8")


@contextmanager
def keeping_outputs(model: Model) -> Iterator[None]:
    """Resize the layer in this block. Its old outputs stay, and new ones start below their mean."""
    old_W, old_b = _weights(model), model.get_param("b")
    yield
    model.initialize()
    W, b = model.get_param("W"), model.get_param("b")
    W[:] = 0
    own = W[:, -len(b) :]
    own[:], own[:, : len(old_b)] = old_W.mean(axis=1, keepdims=True), old_W
    b[:], b[: len(old_b)] = old_b.mean() - 2, old_b


def replace_param(model: Model, name: str, value: ndarray) -> None:
    """Like `set_param`, for a value whose shape may differ from the old one and its gradient."""
    model.set_param(name, value)
    if model.has_grad(name):
        model.set_grad(name, numpy.zeros_like(value))


def _forget_weights(model: Model) -> None:
    """Thinc refuses to change the sizes of a layer that has weights."""
    for name in model.param_names:
        model.set_param(name, None)


def _weights(model: Model) -> ndarray:
    W, parts = model.get_param("W"), model.attrs["parts"]
    return W if parts is None else W @ parts.astype(W.dtype)


def in_bytes(model: Model) -> Int8Affine:
    """The layer as it predicts."""
    return model.attrs["int8"].get(model, lambda: Int8Affine(_weights(model), model.get_param("b")))


def forward(model: Model, X: ndarray, is_train: bool) -> tuple[ndarray, Callable]:
    if is_train:
        Y = X @ _weights(model)
        Y += model.get_param("b")
    else:
        Y = in_bytes(model)(X)

    def backprop(dY: ndarray) -> ndarray:
        dW, parts = X.T @ dY, model.attrs["parts"]
        model.inc_grad("W", dW if parts is None else dW @ parts.T.astype(dW.dtype))
        model.inc_grad("b", numpy.ones(len(dY), dY.dtype) @ dY)
        return dY @ _weights(model).T

    return Y, backprop


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    _forget_weights(model)
    if X is not None:
        model.set_dim("nI", get_width(X), force=True)
    if Y is not None and not model.has_dim("nO"):
        model.set_dim("nO", get_width(Y))
    nI, nO, parts = model.get_dim("nI"), model.get_dim("nO"), model.attrs["parts"]
    limit = nI**-0.5
    W: Any = numpy.random.uniform(-limit, limit, (nI, nO if parts is None else len(parts)))
    replace_param(model, "W", W.astype("float32"))
    replace_param(model, "b", numpy.zeros(nO, "float32"))
