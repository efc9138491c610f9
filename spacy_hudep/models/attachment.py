"""The interface between the parser and its classifier, the model that gives each word a head."""

from dataclasses import dataclass
from typing import TypeAlias

from numpy import ndarray
from thinc.api import Model

from ..annotations.batch import Batch


@dataclass(slots=True)
class Sentences:
    """The sentences to attach, their words laid end to end. Whitespace is already left out.

    vectors: (n_words, width) float32, from the parser's `tok2vec`.
    starts: (n_sentences + 1,) int64. Sentence `s` is the words `starts[s]:starts[s + 1]`.
    system: the name of the transition system.
    batch: the Docs behind the words. `batch.attribute("LOWER")` has a value for each word.
    gold_heads: in training, (n_words,) int64 like `Attachment.heads`, and -1 where unknown.
    """

    vectors: ndarray
    starts: ndarray
    system: str
    batch: Batch
    gold_heads: ndarray | None = None


@dataclass(slots=True)
class Attachment:
    """What a classifier returns.

    heads: (n_words,) int64, each word's head as a row of `Sentences.vectors`. Every sentence
        is one tree, whose root is its own head. Not used in training, so it may be None there.
    loss: in training, the loss summed over the sentences.
    """

    heads: ndarray | None
    loss: float = 0.0


# The backprop callback takes a weight, adds the gradient of `weight * loss` to the parameters'
# gradients, and returns its gradient for `Sentences.vectors`. `initialize` gets a sample as `X`.
Classifier: TypeAlias = Model[Sentences, Attachment]
