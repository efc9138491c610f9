"""A classifier from any Thinc model that maps a state's input vector to the moves' scores."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.util import registry
from thinc.api import Model, chain
from thinc.types import Floats2d

from ...layers.rows import sum_by_row
from ...transitions.state import NONE
from ..attachment import Classifier
from .stepwise import States, Stepwise


@registry.architectures("spacy_hudep.TemplateClassifier.v1")
def build_template_classifier_v1(scorer: Model[Floats2d, Floats2d]) -> Classifier:
    """Score states with a plain model of the word vectors at the system's template positions.

    scorer: maps (n_states, n_positions * width) to (n_states, 4) logits, for LEFT, RIGHT, PASS and
        SHIFT. Its first input size and last output size may be left unset.
    """
    return Stepwise(chain(PositionVectors(), scorer))


def PositionVectors() -> Model[States, Floats2d]:
    """Concatenate the vectors of each state's words. A learned vector fills empty positions.

    The result is scaled to about the length of one word's vector. AdaGrad's first steps move every
    weight by the whole learning rate, and over a longer input their sum blows up a cube unit.
    """
    return Model("position_vectors", forward, init=init, params={"empty": None})


def forward(model: Model, X: States, is_train: bool) -> tuple[numpy.ndarray, Callable]:
    scale = X.positions.shape[1] ** -0.5
    if "vectors" not in X.memory:
        # With the empty vector last, NONE (-1) picks it.
        X.memory["vectors"] = scale * numpy.vstack([X.source.vectors, model.get_param("empty")])
    vectors = X.memory["vectors"]

    def backprop(dY: numpy.ndarray) -> numpy.ndarray:
        rows = numpy.where(X.positions == NONE, len(vectors) - 1, X.positions).ravel()
        d_picked = numpy.ascontiguousarray(dY).reshape(len(rows), -1)
        d_vectors = scale * sum_by_row(d_picked, rows, len(vectors))
        model.inc_grad("empty", d_vectors[-1])
        return d_vectors[:-1]

    return vectors.take(X.positions, axis=0).reshape(len(X.positions), -1), backprop


def init(model: Model, X: States, Y: Any = None) -> None:
    model.set_param("empty", model.ops.alloc1f(X.source.vectors.shape[1]))
