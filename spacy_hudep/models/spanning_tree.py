"""A graph-based classifier for the teacher: biaffine arc scores and a maximum spanning tree.

See Dozat and Manning 2017. It ignores the transition system, and needs the `transformer` extra.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy
from numpy import ndarray
from spacy.util import registry
from thinc.api import Model, chain

from ..layers.dense import Dense
from ..layers.relu import Rectifier
from ..layers.softmax import cross_entropy
from .attachment import Attachment, Classifier, Sentences

_LARGEST_SCORE = 1e3


@registry.architectures("spacy_hudep.SpanningTreeClassifier.v1")
def build_spanning_tree_classifier_v1(hidden_width: int = 384) -> Classifier:
    # A dependent's last column is its score as the root.
    dependents = chain(Dense(hidden_width), Rectifier(), Dense(hidden_width + 1))
    heads = chain(Dense(hidden_width), Rectifier())
    return Model("spanning_tree", forward, init=init, layers=[dependents, heads])


def forward(model: Model, sentences: Sentences, is_train: bool) -> tuple[Attachment, Callable]:
    dependents, backprop_dependents = model.layers[0](sentences.vectors, is_train)
    heads, backprop_heads = model.layers[1](sentences.vectors, is_train)
    d_dependents, d_heads = numpy.zeros_like(dependents), numpy.zeros_like(heads)
    gold: Any = sentences.gold_heads
    chosen: Any = numpy.empty(len(heads), numpy.int64)
    loss, scale = 0.0, 4 * heads.shape[1] ** -0.5
    for first, end in pairwise(sentences.starts.tolist()):
        words = slice(first, end)
        if is_train and gold[words].max() < 0:
            continue
        scores = scale * dependents[words, :-1] @ heads[words].T
        numpy.fill_diagonal(scores, dependents[words, -1])
        if not is_train:
            chosen[words] = first + best_tree(scores)
            continue
        part, d_scores = cross_entropy(scores, (gold[words] - first).clip(-1))
        loss += part
        d_dependents[words, -1] = d_scores.diagonal()
        numpy.fill_diagonal(d_scores, 0)
        d_dependents[words, :-1] = scale * d_scores @ heads[words]
        d_heads[words] = scale * d_scores.T @ dependents[words, :-1]

    def backprop(weight: float) -> ndarray:
        return backprop_dependents(d_dependents * weight) + backprop_heads(d_heads * weight)

    return Attachment(None if is_train else chosen, loss), backprop


def best_tree(scores: ndarray) -> ndarray:
    """The best single-rooted tree. scores: (dependent, head), with roots on the diagonal."""
    from ufal.chu_liu_edmonds import chu_liu_edmonds

    n_words = len(scores)
    finite = numpy.nan_to_num(scores.astype(float)).clip(-_LARGEST_SCORE, _LARGEST_SCORE)
    graph = numpy.full((n_words + 1, n_words + 1), numpy.nan)
    graph[1:, 1:] = finite
    numpy.fill_diagonal(graph, numpy.nan)
    # Every tree pays this once, and no tree gains enough from a second root to pay it twice.
    graph[1:, 0] = finite.diagonal() - 4 * _LARGEST_SCORE
    heads = numpy.array(chu_liu_edmonds(graph)[0][1:]) - 1
    return numpy.where(heads < 0, numpy.arange(n_words), heads)


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize(X=X.vectors)
