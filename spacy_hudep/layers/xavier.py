"""An affine layer with Xavier initialization (Glorot and Bengio 2010)."""

from typing import Any

from thinc.api import Model
from thinc.initializers import glorot_normal_init

from . import dense


def XavierDense(nO: int) -> Model:
    """`Dense`, its weights drawn from a normal distribution of variance `2 / (nI + nO)`."""
    model = dense.Dense(nO)
    model.init = init
    return model


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    dense.init(model, X)
    model.set_param("W", glorot_normal_init(model.ops, model.get_param("W").shape))
