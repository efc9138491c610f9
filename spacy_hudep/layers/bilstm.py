"""A stack of residual bidirectional LSTM layers over sentences."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy import ndarray
from thinc.api import Model

from .dense import Dense
from .dropout import dropout
from .lstm_kernels import backprop_lstm, run_lstm
from .norm import normalize

# Word vectors, (n_words, width), and the offsets of the sentences, (n_sentences + 1,).
Sequences = tuple[ndarray, ndarray]


def BiLSTMStack(
    *, width: int, depth: int, group_size: int, coupled_gates: bool
) -> Model[Sequences, ndarray]:
    """`depth` times `X += BiLSTM(normalize(X))`, and a last normalization.

    Half of the `width` units read in each direction, in groups of `group_size`.
    coupled_gates: one gate does the work of the input and forget gates, which saves a quarter.
    """
    if width % (2 * group_size):
        raise ValueError(f"width ({width}) must be a multiple of twice group_size ({group_size}).")
    layers = [BiLSTM(width, group_size, 3 if coupled_gates else 4) for _ in range(depth)]
    return Model(
        "bilstm_stack",
        _stack_forward,
        init=_stack_init,
        layers=layers,
        dims={"nO": width},
        attrs={"dropout_rate": 0.0},
    )


def _stack_forward(model: Model, sequences: Sequences, is_train: bool) -> tuple[ndarray, Callable]:
    X, starts = sequences
    callbacks = []
    for layer in model.layers:
        normal, backprop_normal = normalize(X)
        drop = dropout(model.attrs["dropout_rate"], is_train)
        hidden, backprop_layer = layer((drop(normal), starts), is_train)
        X = X + hidden
        if is_train:
            callbacks.append((backprop_layer, drop, backprop_normal))
    Y, backprop_last = normalize(X)
    drop_last = dropout(model.attrs["dropout_rate"], is_train)

    def backprop(dY: ndarray) -> ndarray:
        dX = backprop_last(drop_last(dY))
        for backprop_layer, drop, backprop_normal in reversed(callbacks):
            dX += backprop_normal(drop(backprop_layer(dX)))
        return dX

    return drop_last(Y), backprop


def _stack_init(model: Model, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()


def BiLSTM(width: int, group_size: int, n_gates: int) -> Model[Sequences, ndarray]:
    return Model(
        "bilstm",
        _forward,
        init=_init,
        layers=[Dense(n_gates * width, width)],
        dims={"nO": width, "group_size": group_size},
        params={"recurrent": None},
    )


def _forward(model: Model, sequences: Sequences, is_train: bool) -> tuple[ndarray, Callable]:
    X, starts = sequences
    recurrent: Any = model.get_param("recurrent")
    n_groups, size, gates_width = recurrent.shape
    gates, backprop_gates = model.layers[0](X, is_train)
    gates = gates.reshape(len(X), n_groups, gates_width)
    cells = numpy.empty((len(X) if is_train else 0, n_groups, size), gates.dtype)
    hidden = run_lstm(gates, recurrent, starts, n_groups // 2, cells)

    def backprop(dY: ndarray) -> ndarray:
        d_gates, d_recurrent = backprop_lstm(
            dY.reshape(hidden.shape), hidden, gates, cells, recurrent, starts, n_groups // 2
        )
        model.inc_grad("recurrent", d_recurrent)
        return backprop_gates(d_gates.reshape(len(X), n_groups * gates_width))

    return hidden.reshape(X.shape), backprop


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    size = model.get_dim("group_size")
    n_groups = model.get_dim("nO") // size
    shape = (n_groups, size, model.layers[0].get_dim("nO") // n_groups)
    recurrent: Any = numpy.random.uniform(-(size**-0.5), size**-0.5, shape)
    model.set_param("recurrent", recurrent.astype("float32"))
    model.layers[0].initialize()
