"""The recurrent classifier of Csépányi-Fürjes and Kovács (2021): an LSTM over the transitions."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.util import registry
from thinc.api import Model
from thinc.initializers import glorot_normal_init

from ...compiled import kernel
from ...layers.dropout import dropout
from ...layers.lstm_kernels import activate, advance, backprop_lstm, run_lstm
from ...layers.xavier import XavierDense
from ...transitions.state import Integers
from ...transitions.systems import N_MOVES
from ..attachment import Classifier
from .move_loss import Floats
from .stepwise import States, StateScorer, Stepwise
from .template import PositionVectors


@registry.architectures("spacy_hudep.LSTMClassifier.v1")
def build_lstm_classifier_v1(hidden_width: int = 200, horizon: int = 30) -> Classifier:
    """An LSTM that reads the template's vectors of each state of a sentence in turn.

    horizon: backpropagation stops at every multiple of this many states; 0 lets it run on.
    """
    scorer: StateScorer = Model(
        "transition_lstm",
        forward,
        init=init,
        layers=[PositionVectors(), XavierDense(4 * hidden_width), XavierDense(N_MOVES)],
        dims={"nH": hidden_width},
        params={"recurrent": None},
        attrs={"horizon": horizon, "dropout_rate": 0.0},
    )
    return Stepwise(scorer)


def forward(model: StateScorer, X: States, is_train: bool) -> tuple[Floats, Callable]:
    gather, to_gates, to_scores = model.layers
    recurrent = model.get_param("recurrent")
    width = model.get_dim("nH")
    inputs, backprop_inputs = gather(X, is_train)
    gates, backprop_gates = to_gates(inputs, is_train)

    if not X.whole_paths:
        if "lstm" not in X.memory:
            X.memory["lstm"] = numpy.zeros((2, len(X.source.starts) - 1, width), numpy.float32)
        hidden, cells = X.memory["lstm"]
        gates += hidden[X.sentences] @ recurrent[0]
        _step(gates.reshape(len(gates), 4, width), hidden, cells, X.sentences)
        return to_scores(hidden[X.sentences], is_train)

    # The kernels take several groups of units, and this LSTM is a single one.
    gates, cells = gates[:, None], numpy.empty((len(gates), 1, width), numpy.float32)
    starts = X.sentences.searchsorted(numpy.arange(len(X.source.starts)))
    hidden = run_lstm(gates, recurrent, starts, 1, cells)
    drop = dropout(model.attrs["dropout_rate"], is_train)
    scores, backprop_scores = to_scores(drop(hidden[:, 0]), is_train)

    def backprop(d_scores: Floats) -> Floats:
        d_hidden = drop(backprop_scores(d_scores))[:, None]
        d_gates, d_recurrent = backprop_lstm(
            d_hidden, hidden, gates, cells, recurrent, starts, 1, model.attrs["horizon"]
        )
        model.inc_grad("recurrent", d_recurrent)
        return backprop_inputs(backprop_gates(d_gates[:, 0]))

    return scores, backprop


def init(model: StateScorer, X: States, Y: Any = None) -> None:
    gather, to_gates, to_scores = model.layers
    width = model.get_dim("nH")
    to_gates.initialize(X=gather.initialize(X=X).predict(X))
    to_gates.get_param("b")[width : 2 * width] = 1  # the forget gates start open, as in DL4J
    to_scores.initialize(X=model.ops.alloc2f(1, width))
    model.set_param("recurrent", glorot_normal_init(model.ops, (width, 4 * width))[None])


@kernel
def _step(gates: Floats, hidden: Floats, cells: Floats, rows: Integers) -> None:
    for state, row in enumerate(rows):
        for unit in range(hidden.shape[1]):
            cells[row, unit], hidden[row, unit] = advance(
                cells[row, unit],
                activate(gates[state, 0, unit], False),
                activate(gates[state, 1, unit], False),
                activate(gates[state, 2, unit], False),
                activate(gates[state, 3, unit], True),
            )
