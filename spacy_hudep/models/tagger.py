"""A tagger that gives each word one label."""

from collections.abc import Callable
from typing import Any

from spacy.util import registry
from thinc.api import Model

from ..layers.softmax import cross_entropy
from .adapters import Tok2Vec
from .task import Task, Words, feedforward, with_encoder


@registry.architectures("spacy_hudep.Tagger.v1")
def build_tagger_v1(tok2vec: Tok2Vec, hidden_width: int = 128) -> Task:
    scorer = feedforward(hidden_width)
    refs = {"output": scorer.get_ref("output")}
    return with_encoder(
        "tagger", tok2vec, Model("softmax", forward, init=init, layers=[scorer], refs=refs)
    )


def forward(model: Model, words: Words, is_train: bool) -> tuple[Any, Callable]:
    scores, backprop_scores = model.layers[0](words.vectors, is_train)
    if not is_train:
        return scores.argmax(axis=1), backprop_scores
    loss, d_scores = cross_entropy(scores, words.given)
    return loss, lambda weight: backprop_scores(d_scores * weight)


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X.vectors)
