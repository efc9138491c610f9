"""The frame of the tagger, the parser and the entity recognizer: word vectors, then a head."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy
from thinc.api import Model, chain

from ..annotations.batch import PART_WORDS, Batch
from ..layers.dense import Dense
from ..layers.relu import Rectifier
from .adapters import Tok2Vec, as_word_model


@dataclass(frozen=True, slots=True)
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


def feedforward(hidden_width: int) -> Model:
    """One hidden layer. The last layer's size is left to the component."""
    output = Dense()
    model = chain(Dense(hidden_width), Rectifier(), output)
    model.set_ref("output", output)
    return model


def forward(model: Model, task: Words, is_train: bool) -> tuple[Any, Callable]:
    encoder, head = model.layers[:2]
    batch, given = task.batch, task.given
    vectors, backprop_encoder = encoder(batch, is_train)
    if is_train or batch.n_words <= PART_WORDS:
        result, backprop_head = head(Words(batch, given, vectors), is_train)
        return result, lambda weight: backprop_encoder(backprop_head(weight))
    results = [
        head.predict(Words(part, None if given is None else given[words], vectors[words]))
        for words, part in batch.parts()
    ]
    return numpy.concatenate(results), lambda weight: None


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    """X: the training Docs."""
    encoder, head = model.layers[:2]
    encoder.initialize(X=X)
    sample = Batch(X[:10])
    vectors = numpy.zeros((sample.n_words, encoder.get_dim("nO")), "float32")
    head.initialize(X=Words(sample, vectors=vectors))
    for layer in model.layers[2:]:
        layer.initialize(X=X)
