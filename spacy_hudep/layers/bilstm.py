"""A stack of residual bidirectional LSTM layers over sentences."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from thinc.api import Model

from .dense import Dense
from .derived import Derived
from .dropout import dropout
from .lstm_kernels import backprop_lstm, run_lstm
from .lstm_reader import StackReader
from .norm import normalize


class Sequences(NamedTuple):
    """vectors: (n_words, width).

    starts: (n_sentences + 1,), the offsets of the sentences.
    """

    vectors: ndarray
    starts: ndarray


def BiLSTMStack(
    *, width: int, depth: int, group_size: int, coupled_gates: bool
) -> Model[Sequences, ndarray]:
    """`depth` times `X += BiLSTM(normalize(X))`, and a last normalization.

    Half of the `width` units read in each direction, in groups of `group_size`.
    coupled_gates: one gate does the work of the input and forget gates, which saves a quarter.
    """
    if width % (2 * group_size):
        raise ValueError(f"width ({width}) must be a multiple of twice group_size ({group_size}).")
    layers = [_BiLSTM(width, group_size, 3 if coupled_gates else 4) for _ in range(depth)]
    return Model(
        "bilstm_stack",
        _stack_forward,
        init=_stack_init,
        layers=layers,
        dims={"nO": width},
        attrs={"dropout_rate": 0.0, "reader": Derived()},
    )


def _stack_forward(model: Model, sequences: Sequences, is_train: bool) -> tuple[ndarray, Callable]:
    X, starts = sequences
    if not is_train and model.layers:
        reader = model.attrs["reader"].get(model, lambda: StackReader(model.layers))
        return reader(X, starts), lambda dY: None
    hidden, callbacks, rate = None, [], model.attrs["dropout_rate"]
    for layer in model.layers:
        X, normal, backprop_normal = normalize(X, hidden)
        drop = dropout(rate, is_train)
        gates, backprop_gates = layer.layers[0](drop(normal), is_train)
        hidden, backprop_hidden = layer((gates, starts), is_train)
        callbacks.append((backprop_hidden, backprop_gates, drop, backprop_normal))
    _, Y, backprop_last = normalize(X, hidden)
    drop_last = dropout(rate, is_train)

    def backprop(dY: ndarray) -> ndarray:
        dX = backprop_last(drop_last(dY))
        for backprop_hidden, backprop_gates, drop, backprop_normal in reversed(callbacks):
            dX += backprop_normal(drop(backprop_gates(backprop_hidden(dX))))
        return dX

    return drop_last(Y), backprop


def _stack_init(model: Model, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()


def _BiLSTM(width: int, group_size: int, n_gates: int) -> Model[tuple[ndarray, ndarray], ndarray]:
    """The recurrence, over the output of its inner layer and the sentences' offsets."""
    return Model(
        "bilstm",
        _forward,
        init=_init,
        layers=[Dense(n_gates * width, width)],
        dims={"nO": width, "group_size": group_size},
        params={"recurrent": None},
    )


def _forward(model: Model, inputs: tuple[ndarray, ndarray], is_train: bool) -> tuple[Any, Callable]:
    recurrent: Any = model.get_param("recurrent")
    (flat_gates, starts), (n_groups, size, gates_width) = inputs, recurrent.shape
    gates = flat_gates.reshape(-1, n_groups, gates_width)
    cells = numpy.empty((len(gates) if is_train else 0, n_groups, size), gates.dtype)
    hidden = run_lstm(gates, recurrent, starts, n_groups // 2, cells)

    def backprop(dY: ndarray) -> ndarray:
        d_gates, d_recurrent = backprop_lstm(
            dY.reshape(hidden.shape), hidden, gates, cells, recurrent, starts, n_groups // 2
        )
        model.inc_grad("recurrent", d_recurrent)
        return d_gates.reshape(flat_gates.shape)

    return hidden.reshape(-1, n_groups * size), backprop


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    size = model.get_dim("group_size")
    n_groups = model.get_dim("nO") // size
    shape = (n_groups, size, model.layers[0].get_dim("nO") // n_groups)
    recurrent: Any = numpy.random.uniform(-(size**-0.5), size**-0.5, shape)
    model.set_param("recurrent", recurrent.astype("float32"))
    model.layers[0].initialize()
