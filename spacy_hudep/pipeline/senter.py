"""The sentence segmenter, and the fallback of components that need sentences and find none."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from ..annotations.batch import START, UNDECIDED, Batch
from ..annotations.gold import Gold
from ..annotations.layout import PARAGRAPH, read_layout
from ..annotations.sentences import needs_boundaries, set_boundaries
from ..layers.softmax import cross_entropy
from .component import Component
from .weights import shipped_model


class Senter(Component):
    def predict(self, docs: Iterable[Doc]) -> tuple[Batch, ndarray, ndarray]:
        self.require_weights()
        batch = Batch(docs)
        return batch, *_score(self.model, batch)

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[Batch, ndarray, ndarray]) -> None:
        set_boundaries(*scores)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        validate_examples(examples, "Senter.update")
        losses = {} if losses is None else losses
        set_dropout_rate(self.model, drop)
        loss = learn_boundaries(self.model, Gold(list(examples)))
        losses[self.name] = losses.get(self.name, 0.0) + loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, "Senter.initialize")
        self.model.initialize(X=[example.predicted for example in get_examples()])
        self.cfg["trained"] = True


def _score(scorer: Model, batch: Batch) -> tuple[ndarray, ndarray]:
    layout = read_layout(batch)
    if not needs_boundaries(batch.marks):
        return layout, numpy.zeros(batch.n_words, "float32")
    scores = scorer.predict((batch, layout))
    return layout, scores[:, 1] - scores[:, 0]


def learn_boundaries(scorer: Model, gold: Gold) -> float:
    """Add the gradients of the boundaries' loss, and return it."""
    layout = read_layout(gold.batch)
    known = (gold.marks != UNDECIDED) & (layout != PARAGRAPH)
    if not known.any():
        return 0.0
    scores, backprop = scorer.begin_update((gold.batch, layout))
    loss, d_scores = cross_entropy(scores, numpy.where(known, gold.marks == START, -1))
    backprop(d_scores)
    return loss


def ensure_sentences(batch: Batch, scorer: Model | None, component: str) -> None:
    """Decide the boundaries that no earlier component has, with `scorer` or the shipped one."""
    if not needs_boundaries(batch.marks):
        return
    if scorer is not None or batch[0].vocab.lang == "hu":
        set_boundaries(batch, *_score(scorer or _shipped_scorer(), batch))
    elif (batch.marks == UNDECIDED).any():
        raise ValueError(
            f"The component '{component}' needs sentences. Add a 'senter' or a 'sentencizer' "
            "before it, or set `is_sent_start` on every token."
        )
    else:
        set_boundaries(batch, read_layout(batch), numpy.zeros(batch.n_words, "float32"))


@cache
def _shipped_scorer() -> Model:
    return shipped_model("senter")
