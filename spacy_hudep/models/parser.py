"""The parser's model: a classifier chooses the heads, then a labeller names the arcs."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy import ndarray
from spacy.util import registry
from thinc.api import Model

from ..allocation import empty
from ..compiled import kernel
from ..layers.arc_labeller import ArcLabeller
from ..layers.softmax import best_column, cross_entropy
from .adapters import Tok2Vec
from .attachment import Sentences
from .task import Task, Words, with_encoder


@registry.architectures("spacy_hudep.Parser.v1")
def build_parser_v1(
    tok2vec: Tok2Vec, classifier: Model, label_width: int = 128, boundaries: Model | None = None
) -> Task:
    """It predicts arcs (see `annotations.trees`), and is given each word's gold head and label.

    tok2vec: the token representation: an encoder of its own, an embedder or a listener.
    classifier: see `models.attachment`.
    boundaries: a sentence boundary scorer, trained with the parser. Leave it out if an earlier
        component sets the sentences.
    """
    labeller = ArcLabeller(label_width)
    head: Model = Model(
        "arcs",
        forward,
        init=init,
        layers=[classifier, labeller],
        attrs={"system": None},
        refs={"output": labeller.get_ref("output")},
    )
    model = with_encoder("parser", tok2vec, head)
    if boundaries is not None:
        model.layers.append(boundaries)
    model.set_ref("boundaries", boundaries)
    return model


def _sentences(model: Model, words: Words) -> Sentences:
    heads = None if words.given is None else numpy.ascontiguousarray(words.given[:, 0])
    starts: Any = words.batch.starts
    return Sentences(words.vectors, starts, model.attrs["system"], words.batch, heads)


def forward(model: Model, words: Words, is_train: bool) -> tuple[Any, Callable]:
    classifier, labeller = model.layers
    attachment, backprop_classifier = classifier(_sentences(model, words), is_train)
    if not is_train:
        scores = labeller.predict((words.vectors, attachment.heads))
        return _label_arcs(attachment.heads, scores), backprop_classifier
    positions = numpy.arange(len(words.vectors))
    heads, labels = words.given.T
    is_arc = (heads >= 0) & (heads != positions)
    scores, backprop_labeller = labeller(
        (words.vectors, numpy.where(is_arc, heads, positions)), is_train
    )
    loss, d_scores = cross_entropy(scores, numpy.where(is_arc, labels, -1))

    def backprop(weight: float) -> Any:
        return backprop_classifier(weight) + backprop_labeller(d_scores * weight)

    return attachment.loss + loss, backprop


@kernel
def _label_arcs(heads: ndarray, scores: ndarray) -> ndarray:
    arcs = empty((len(heads), 2), numpy.int64)
    for word in range(len(heads)):
        arcs[word, 0] = heads[word] - word
        arcs[word, 1] = best_column(scores, word, 0, scores.shape[1])
    return arcs


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    classifier, labeller = model.layers
    classifier.initialize(X=_sentences(model, X))
    labeller.initialize(X=(X.vectors, None))
