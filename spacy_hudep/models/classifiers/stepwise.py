"""Turning a Thinc model that scores states into a classifier, for any transition system."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy
from thinc.api import Model
from thinc.types import Floats2d

from ...compiled import kernel
from ...transitions.state import NONE, Integers
from ...transitions.systems import N_MOVES, system_id
from ...transitions.templates import template_for
from ...transitions.walks import GoldPaths, Lockstep, gold_paths
from ..attachment import Attachment, Classifier, Sentences
from .move_loss import Floats, move_loss


@dataclass(frozen=True)
class States:
    """The states to score.

    source: the sentences being parsed.
    sentences: (n_states,), each state's sentence, in rising order.
    positions: (n_states, n_positions), the template's words as rows of `source.vectors`, or -1.
    whole_paths: whether these are all the states of each sentence, in order, as in training.
        Otherwise they are the next state of each unfinished sentence.
    memory: for the scorer to keep things in between its calls on the same `source`.
    """

    source: Sentences
    sentences: Integers
    positions: Integers
    whole_paths: bool
    memory: dict[str, Any] = field(default_factory=dict)


# It returns (n_states, N_MOVES) logits. Its backprop returns the gradient of `source.vectors`.
StateScorer: TypeAlias = Model[States, Floats2d]


def Stepwise(scorer: StateScorer) -> Classifier:
    """Train the scorer on the static oracle's states, and parse greedily with it."""
    return Model("stepwise_classifier", forward, init=init, layers=[scorer])


def forward(model: Classifier, X: Sentences, is_train: bool) -> tuple[Attachment, Callable]:
    def no_gradient(weight: float) -> Floats:
        return numpy.zeros_like(X.vectors)

    if not is_train or X.gold_heads is None:
        return Attachment(_parse(model.layers[0], X)), no_gradient

    paths, states = gold_states(X)
    if not len(paths.sentences):
        return Attachment(None), no_gradient
    scores, backprop_scores = model.layers[0](states, is_train)
    loss, d_scores = _path_loss(_checked(scores, states), paths.legal, paths.correct)
    return Attachment(None, loss), lambda weight: backprop_scores(d_scores * numpy.float32(weight))


def init(model: Classifier, X: Sentences | None = None, Y: Any = None) -> None:
    if X is None:  # the sizes will come with the saved weights
        return
    positions = numpy.full((1, len(template_for(system_id(X.system)))), NONE)
    sample = States(X, numpy.zeros(1, numpy.int64), positions, whole_paths=True)
    model.layers[0].initialize(X=sample, Y=model.ops.alloc2f(1, N_MOVES))


def gold_states(X: Sentences) -> tuple[GoldPaths, States]:
    """The static oracle's paths to `X.gold_heads`, and their states as a scorer takes them."""
    paths = gold_paths(system_id(X.system), X.starts, numpy.asarray(X.gold_heads))
    return paths, States(X, paths.sentences, paths.positions, whole_paths=True)


def _parse(scorer: StateScorer, X: Sentences) -> Integers:
    walk = Lockstep(system_id(X.system), X.starts)
    memory: dict[str, Any] = {}
    while len(walk.unfinished):
        states = States(X, walk.unfinished, walk.positions(), whole_paths=False, memory=memory)
        walk.advance(_checked(scorer.predict(states), states))
    return walk.heads


def _checked(scores: Floats, states: States) -> Floats:
    """The kernels do not check bounds, and the scorer may be a user's."""
    expected = (len(states.sentences), N_MOVES)
    if scores.shape != expected:
        raise ValueError(
            f"A state scorer must return a score for each of the {N_MOVES} moves in each state: "
            f"expected shape {expected}, got {scores.shape}."
        )
    return numpy.ascontiguousarray(scores, numpy.float32)


@kernel
def _path_loss(scores: Floats, legal: Integers, correct: Integers) -> tuple[float, Floats]:
    loss, d_scores = 0.0, numpy.zeros_like(scores)
    for state in range(len(scores)):
        if correct[state] != legal[state]:
            loss += move_loss(scores[state], legal[state], correct[state], d_scores[state])
    return loss, d_scores
