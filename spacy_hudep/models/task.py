"""The frame of the tagger, the parser and the entity recognizer: word vectors, then a head."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy
from spacy.tokens import Doc
from thinc.api import Model, set_dropout_rate

from ..annotations.batch import PART_WORDS, Batch
from .adapters import Tok2Vec, as_word_model


@dataclass(slots=True)
class Words:
    """given: a row per word of what is known: the gold labels in training, constraints otherwise.

    vectors: (n_words, width), filled in for the head.
    """

    batch: Batch
    given: Any = None
    vectors: Any = None


# In prediction a task returns a row of label numbers per word. In training it returns its loss,
# and its backprop callback takes the weight of that loss.
Task: TypeAlias = Model[Words, Any]


def with_encoder(name: str, tok2vec: Tok2Vec, head: Model[Words, Any]) -> Task:
    """The head's `output` layer, whose size the component sets, is the task's too."""
    refs: Any = {"tok2vec": tok2vec, "head": head, "output": head.get_ref("output")}
    return Model(name, forward, init=init, layers=[as_word_model(tok2vec), head], refs=refs)


def forward(model: Model, task: Words | list[Doc], is_train: bool) -> tuple[Any, Callable]:
    encoder, head = model.layers[:2]
    # `spacy debug model` passes Docs.
    batch, given = (Batch.of(task), None) if isinstance(task, list) else (task.batch, task.given)
    vectors, backprop_encoder = encoder(batch, is_train)
    words = Words(batch, given, vectors)
    if not is_train:
        return predict_in_parts(head, words), lambda weight: None
    loss, backprop_head = head(words, is_train)
    return loss, lambda weight: backprop_encoder(backprop_head(weight))


def predict_in_parts(head: Model[Words, Any], words: Words) -> Any:
    if words.batch.n_words <= PART_WORDS:
        return head.predict(words)

    def predict(own: slice, part: Batch) -> Any:
        given = None if words.given is None else words.given[own]
        return head.predict(Words(part, given, words.vectors[own]))

    return words.batch.map_parts(predict)


def measure_loss(model: Task, batch: Batch, gold: Any) -> tuple[float, Any]:
    """The loss, and its gradient for the word vectors. The model is left as it is."""
    encoder, head = model.layers[0], deepcopy(model.layers[1])
    set_dropout_rate(head, 0.0)
    loss, backprop = head.begin_update(Words(batch, gold, encoder.predict(batch)))
    return loss, backprop(1.0)


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    """X: the training Docs."""
    encoder, head = model.layers[:2]
    encoder.initialize(X=X)
    sample = Batch(X[:10])
    vectors = numpy.zeros((sample.n_words, encoder.get_dim("nO")), "float32")
    head.initialize(X=Words(sample, vectors=vectors))
    for layer in model.layers[2:]:
        layer.initialize(X=X)
