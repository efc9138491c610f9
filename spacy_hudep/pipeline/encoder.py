"""A shared encoder that reads sentence by sentence. Stock listeners work with it."""

from collections.abc import Iterable
from typing import Any

import numpy
from spacy.pipeline.tok2vec import Tok2Vec, Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..annotations.batch import Batch
from .component import Component
from .senter import ensure_sentences, read_gold_sentences


class Encoder(Component, Tok2Vec):
    """Unlike spaCy's `tok2vec`, it shows its model the gold sentences in training."""

    def __init__(self, vocab: Vocab, model: Model, name: str) -> None:
        super().__init__(vocab, model, name, None)
        self.listener_map = {}

    def predict(self, docs: Iterable[Doc]) -> Any:
        self.require_weights()
        batch = Batch(docs)
        ensure_sentences(batch, None, self)
        return self.model.predict(batch)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        validate_examples(examples, "Encoder.update")
        set_dropout_rate(self.model, drop)
        batch = read_gold_sentences(examples).batch
        outputs, backprop = self.model.begin_update(batch)
        totals = [numpy.zeros_like(output) for output in outputs]

        def collect(d_outputs: list) -> None:
            for total, d_output in zip(totals, d_outputs, strict=True):
                total += d_output

        def finish(d_outputs: list) -> None:
            collect(d_outputs)
            backprop(totals)
            if sgd:
                self.finish_update(sgd)

        batch_id, listeners = Tok2VecListener.get_batch_id(batch), self.listeners
        for listener in listeners:
            listener.receive(batch_id, outputs, finish if listener is listeners[-1] else collect)
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses
