"""An entity recognizer: a conditional random field over BILOU tags."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.util import registry
from thinc.api import Model

from ..annotations.entities import legal_pairs
from ..layers.crf import FORBIDDEN, crf_loss, viterbi
from ..layers.dense import replace_param
from ..layers.feedforward import feedforward
from .adapters import Tok2Vec
from .name_context import build_name_context_v1
from .task import Task, Words, with_encoder

_NEVER = 512 * FORBIDDEN


@registry.architectures("spacy_hudep.EntityCRF.v1")
def build_entity_crf_v1(tok2vec: Tok2Vec, hidden_width: int = 128) -> Task:
    scorer = feedforward(hidden_width)
    head: Model = Model(
        "crf",
        forward,
        init=init,
        layers=[scorer],
        params={"transitions": None},
        refs={"output": scorer.get_ref("output")},
    )
    return with_encoder("entity_recognizer", tok2vec, head)


@registry.architectures("spacy_hudep.EntityCRF.v2")
def build_entity_crf_v2(
    tok2vec: Tok2Vec,
    hidden_width: int = 128,
    context_width: int = 128,
    context_depth: int = 1,
    context_dropout: float = 0.2,
) -> Task:
    """v1 over a `NameContext`, with a listener where `replace_listeners` is usually told it is."""
    context = build_name_context_v1(tok2vec, context_width, context_depth, context_dropout)
    return build_entity_crf_v1(context, hidden_width)


def forward(model: Model, words: Words, is_train: bool) -> tuple[Any, Callable]:
    transitions: Any = model.get_param("transitions")
    scores, backprop_scores = model.layers[0](words.vectors, is_train)
    if not is_train:
        given = numpy.full(len(scores), -1) if words.given is None else words.given
        return viterbi(scores, transitions, words.batch.starts, given), backprop_scores
    transitions[transitions < FORBIDDEN] = _NEVER  # Undo weight decay.
    loss, d_scores, d_transitions = crf_loss(scores, transitions, words.batch.starts, words.given)

    def backprop(weight: float) -> Any:
        model.inc_grad("transitions", d_transitions * weight * (transitions > FORBIDDEN))
        return backprop_scores(d_scores * weight)

    return loss, backprop


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X.vectors)
    fit_transitions(model, keep=False)


def fit_transitions(model: Model, *, keep: bool) -> None:
    """Give the head a transition for each pair of its tags, keeping the trained ones or not."""
    legal = legal_pairs(model.get_ref("output").get_dim("nO") // 4)
    transitions = numpy.where(legal, 0, _NEVER).astype("float32")
    if keep:
        old = model.get_param("transitions")
        transitions[: len(old), : len(old)] = old
    replace_param(model, "transitions", transitions)
