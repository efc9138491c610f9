"""The sentence segmenter, and the fallback of components that need sentences and find none."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy
from numpy import ndarray
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from ..annotations.batch import START, UNDECIDED, Batch
from ..annotations.gold import Gold
from ..annotations.layout import PARAGRAPH, read_layout
from ..annotations.sentences import needs_boundaries, set_boundaries
from ..annotations.trees import doubtful_starts
from ..hungarian.language import is_hungarian
from ..layers.softmax import cross_entropy
from ..models.boundaries import Gaps
from .component import Component
from .weights import shipped_model

_NEVER = numpy.array([-numpy.inf], "float32")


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

    def get_loss(self, examples: Iterable[Example], scores: Any = None) -> tuple[float, ndarray]:
        """The loss, and its gradient for each known boundary's scores. `scores` is not read."""
        validate_examples(examples, "Senter.get_loss")
        self.require_weights()
        gaps, starts = _known_gaps(Gold(list(examples)))
        if not len(starts):
            return 0.0, numpy.zeros((0, 2), "float32")
        return cross_entropy(self.model.predict(gaps), starts)


def _score(scorer: Model | None, batch: Batch) -> tuple[ndarray, ndarray]:
    """The batch's layout, and each word's log odds of starting a sentence."""
    layout, candidates = read_layout(batch)
    odds = _NEVER.repeat(batch.n_words)
    if scorer is not None and len(candidates) and needs_boundaries(batch.marks):
        scores = scorer.predict((batch, layout, candidates))
        odds[candidates] = scores[:, 1] - scores[:, 0]
    return layout, odds


def _known_gaps(gold: Gold) -> tuple[Gaps, ndarray]:
    """The gaps that the references settle, and 1 for each that starts a sentence."""
    layout, _ = read_layout(gold.batch)
    known = numpy.flatnonzero(
        (gold.marks != UNDECIDED) & (layout != PARAGRAPH) & ~doubtful_starts(gold)
    )
    return (gold.batch, layout, known), (gold.marks[known] == START).astype(int)


def learn_boundaries(scorer: Model, gold: Gold) -> float:
    """Add the gradients of the boundaries' loss, and return it."""
    gaps, starts = _known_gaps(gold)
    if not len(starts):
        return 0.0
    scores, backprop = scorer.begin_update(gaps)
    loss, d_scores = cross_entropy(scores, starts)
    backprop(d_scores)
    return loss


def read_gold_sentences(examples: Iterable[Example]) -> Gold:
    """Where references have no sentences, the batch gets those that prediction would give it."""
    gold = Gold(list(examples))
    if needs_boundaries(gold.batch.marks):
        scorer = _shipped_scorer() if is_hungarian(gold.batch[0].vocab) else None
        set_boundaries(gold.batch, *_score(scorer, gold.batch), write=False)
    return gold


def ensure_sentences(batch: Batch, scorer: Model | None, component: Component) -> None:
    """Decide the boundaries that no earlier component has, with `scorer` or the shipped one."""
    if not needs_boundaries(batch.marks):
        return
    if scorer is None and is_hungarian(component.vocab):
        scorer = _shipped_scorer()
    if scorer is None and (batch.marks == UNDECIDED).any():
        raise ValueError(
            f"The component '{component.name}' needs sentences. Add a 'senter' or a 'sentencizer' "
            "before it, or set `is_sent_start` on every token."
        )
    set_boundaries(batch, *_score(scorer, batch))


@cache
def _shipped_scorer() -> Model:
    return shipped_model("senter")
