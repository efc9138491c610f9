"""A tagger that makes one or more choices for each word.

Its outputs lie in groups, each with a softmax of its own. `attrs["groups"]` has the first output
of each. It returns, and is given, (n_words, n_groups) choices counted from those; -1 is unknown.
"""

from collections.abc import Callable
from typing import Any

import numpy
from numpy import ndarray
from spacy.util import registry
from thinc.api import Model

from ..allocation import empty
from ..compiled import kernel
from ..layers.feedforward import feedforward
from ..layers.softmax import best_column, cross_entropy
from .adapters import Tok2Vec
from .task import Task, Words, with_encoder


@registry.architectures("spacy_hudep.Tagger.v1")
def build_tagger_v1(tok2vec: Tok2Vec, hidden_width: int = 128) -> Task:
    scorer = feedforward(hidden_width)
    refs = {"output": scorer.get_ref("output")}
    attrs = {"groups": numpy.zeros(1, numpy.int64)}
    head: Model = Model("softmax", forward, init=init, layers=[scorer], refs=refs, attrs=attrs)
    return with_encoder("tagger", tok2vec, head)


def forward(model: Model, words: Words, is_train: bool) -> tuple[Any, Callable]:
    scores, backprop_scores = model.layers[0](words.vectors, is_train)
    groups = model.attrs["groups"]
    if not is_train:
        return _choose(scores, groups), backprop_scores
    parts = map(cross_entropy, numpy.hsplit(scores, groups[1:]), words.given.T)
    losses, d_scores = zip(*parts, strict=True)
    return sum(losses), lambda weight: backprop_scores(numpy.hstack(d_scores) * weight)


@kernel
def _choose(scores: ndarray, groups: ndarray) -> ndarray:
    choices = empty((len(scores), len(groups)), numpy.int64)
    for word in range(len(scores)):
        for group, first in enumerate(groups):
            end = groups[group + 1] if group + 1 < len(groups) else scores.shape[1]
            choices[word, group] = best_column(scores, word, first, end) - first
    return choices


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X.vectors)
