"""The default classifier, which scores a state by adding up vectors computed once per word."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.util import registry
from thinc.api import Model, glorot_uniform_init

from ...layers.dense import Dense
from ...transitions.systems import N_MOVES, system_id
from ..attachment import Attachment, Classifier, Sentences
from .precomputed_parsing import N_FACTS, N_SLOTS, parse
from .precomputed_training import learn


@registry.architectures("spacy_hudep.PrecomputedClassifier.v1")
def build_precomputed_classifier_v1(hidden_width: int = 64, explore: bool = True) -> Classifier:
    """A one-layer ReLU network over seven words of a state, decoded in one compiled call.

    The words are `i`, `j`, their heads, `i`'s rightmost child, `j`'s leftmost child and the
    nearest headless word under `i`. The first layer is linear in them, so each word's share in
    each role is computed once, and a state only sums them (Chen and Manning 2014). The same
    network picks the root and the heads of leftover words.

    explore: in training, follow the model's own moves, right or wrong, and learn from the dynamic
        oracle. Only the non-projective system has one; the others always follow the gold path.
    """
    return Model(
        "precomputed_classifier",
        forward,
        init=init,
        layers=[Dense(nO=N_SLOTS * hidden_width)],
        dims={"nH": hidden_width},
        params={"facts": None, "output": None},
        attrs={"explore": explore},
    )


def forward(model: Classifier, X: Sentences, is_train: bool) -> tuple[Attachment, Callable]:
    system, n_words = system_id(X.system), len(X.vectors)
    slots, backprop_slots = model.layers[0](X.vectors, is_train)
    network = (
        slots.reshape(n_words, N_SLOTS, model.get_dim("nH")),
        model.get_param("facts"),
        model.get_param("output"),
    )
    if not is_train or X.gold_heads is None:
        heads = numpy.empty(n_words, numpy.int64)
        parse(system, network, X.starts, heads)
        return Attachment(heads), lambda weight: numpy.zeros_like(X.vectors)

    gradient: Any = tuple(map(numpy.zeros_like, network))
    loss = learn(system, model.attrs["explore"], network, gradient, X.starts, X.gold_heads)

    def backprop(weight: float) -> numpy.ndarray:
        d_slots, d_facts, d_output = (array * numpy.float32(weight) for array in gradient)
        model.inc_grad("facts", d_facts)
        model.inc_grad("output", d_output)
        return backprop_slots(d_slots.reshape(slots.shape))

    return Attachment(None, loss), backprop


def init(model: Classifier, X: Sentences | None = None, Y: Any = None) -> None:
    hidden_width = model.get_dim("nH")
    model.layers[0].initialize(X=None if X is None else X.vectors)
    model.set_param("facts", model.ops.alloc2f(N_FACTS, hidden_width))
    model.set_param("output", glorot_uniform_init(model.ops, (N_MOVES, hidden_width)))
