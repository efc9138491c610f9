"""An affine layer that trains in float32 and predicts in 8-bit integers."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy import ndarray
from thinc.api import Model, get_width

from .derived import Derived
from .int8 import Int8Affine


def Dense(nO: int | None = None, nI: int | None = None) -> Model:
    """`Y = X @ W + b`, for X of shape (n, nI). Unset sizes come from the sample or from loading.

    Outputs can share weights: see `share_parts`.
    """
    return Model(
        "dense",
        forward,
        init=init,
        dims={"nO": nO, "nI": nI},
        params={"W": None, "b": None},
        attrs={"int8": Derived(), "parts": None},
    )


def share_parts(model: Model, parts: ndarray) -> None:
    """Make each output's weights the sum of its parts' weights. Call it before initializing.

    parts: (n_parts, nO), 1 where an output has a part. A rare label such as "NOUN, plural,
    terminative" then learns from all nouns, all plurals and all terminatives.
    """
    model.attrs["parts"] = parts.astype("uint8")
    model.set_dim("nO", parts.shape[1], force=True)


def _weights(model: Model) -> ndarray:
    W, parts = model.get_param("W"), model.attrs["parts"]
    return W if parts is None else W @ parts.astype(W.dtype)


def forward(model: Model, X: ndarray, is_train: bool) -> tuple[ndarray, Callable]:
    b: Any = model.get_param("b")
    if is_train:
        Y = X @ _weights(model)
        Y += b
    else:
        affine = model.attrs["int8"].get(model, lambda: Int8Affine(_weights(model), b))
        Y = affine(numpy.ascontiguousarray(X))

    def backprop(dY: ndarray) -> ndarray:
        dW, parts = X.T @ dY, model.attrs["parts"]
        model.inc_grad("W", dW if parts is None else dW @ parts.T.astype(dW.dtype))
        model.inc_grad("b", numpy.ones(len(dY), dY.dtype) @ dY)
        return dY @ _weights(model).T

    return Y, backprop


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    if X is not None:
        model.set_dim("nI", get_width(X), force=True)
    if Y is not None and not model.has_dim("nO"):
        model.set_dim("nO", get_width(Y))
    nI, nO, parts = model.get_dim("nI"), model.get_dim("nO"), model.attrs["parts"]
    limit = nI**-0.5
    W: Any = numpy.random.uniform(-limit, limit, (nI, nO if parts is None else len(parts)))
    model.set_param("W", W.astype("float32"))
    model.set_param("b", numpy.zeros(nO, "float32"))
