"""A network with one hidden layer."""

from collections.abc import Callable

from numpy import ndarray
from thinc.api import Model, chain
from thinc.layers.chain import forward as forward_in_turn

from .dense import Dense, in_bytes
from .relu import Rectifier


def feedforward(hidden_width: int) -> Model:
    """The last layer's size is left to the component."""
    output = Dense()
    model = chain(Dense(hidden_width), Rectifier(), output)
    model.set_ref("output", output)
    model._func = forward
    return model


def forward(model: Model, X: ndarray, is_train: bool) -> tuple[ndarray, Callable]:
    if is_train:
        return forward_in_turn(model, X, is_train)
    hidden, _, output = model.layers
    return in_bytes(output)(in_bytes(hidden)(X, floor=0.0)), lambda dY: None
