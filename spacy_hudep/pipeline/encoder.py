"""A shared encoder that reads sentence by sentence. Stock listeners work with it."""

import weakref
from collections.abc import Callable, Iterable
from functools import partial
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
    """Unlike spaCy's `tok2vec`, it shows its model the gold sentences in training, and it serves
    our listeners while it is disabled, so that `enable="ner"` works."""

    def __init__(self, vocab: Vocab, model: Model, name: str) -> None:
        super().__init__(vocab, model, name, None)
        self.listener_map = {}
        # A training step's Docs, the listeners that have not answered, and the backward pass due.
        self._docs: list[Doc] = []
        self._waiting: list[Tok2VecListener] = []
        self._backprop: Callable[[], None] | None = None

    def add_listener(self, listener: Tok2VecListener, component_name: str) -> None:
        super().add_listener(listener, component_name)
        listener.attrs["supply"] = _Supply(self)

    def predict(self, docs: Iterable[Doc]) -> Any:
        self.require_weights()
        batch = Batch.of(docs)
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
        self._end_step()
        set_dropout_rate(self.model, drop)
        batch = read_gold_sentences(examples).batch
        outputs, backprop = self.model.begin_update(batch)
        totals = [numpy.zeros_like(output) for output in outputs]

        def collect(listener: Tok2VecListener, d_outputs: list) -> list:
            for total, d_output in zip(totals, d_outputs, strict=True):
                total += d_output
            self._backprop = partial(backprop, totals)
            self._waiting.remove(listener)
            _release(listener)
            if not self._waiting:
                self._end_step()
                if sgd:
                    self.finish_update(sgd)
            return []  # The gradient of Docs, which `concatenate` adds to other layers'.

        self._docs, self._waiting = batch, self.listeners
        batch_id = Tok2VecListener.get_batch_id(batch)
        for listener in self._waiting:
            listener.receive(batch_id, outputs, partial(collect, listener))
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        # A listener that is frozen or disabled never answers.
        if self._backprop:
            self._end_step()
        super().finish_update(sgd)

    def _end_step(self) -> None:
        if self._backprop:
            self._backprop()
        for listener in self._waiting:
            _release(listener)
        self._docs, self._waiting, self._backprop = [], [], None

    def supply(self, listener: Tok2VecListener, batch: Batch, is_train: bool) -> None:
        """Encode the batch for a listener, if that has not been done. It teaches us nothing."""
        if is_train and listener in self._waiting and self._docs[0] is batch[0]:
            return
        is_encoded = all(doc.tensor.size or not len(doc) for doc in batch)
        if is_train:
            outputs = [doc.tensor for doc in batch] if is_encoded else self.predict(batch)
            listener.receive(listener.get_batch_id(batch), outputs, lambda _: _release(listener))
        elif not is_encoded:
            self.set_annotations(batch, self.predict(batch))


def _release(listener: Tok2VecListener) -> list:
    """Make a listener read `doc.tensor` again. As a backward pass, it has no gradient."""
    listener.receive(None, None, None)  # type: ignore[arg-type]
    return []


class _Supply:
    """A listener's way to `Encoder.supply`.

    The reference is weak, so that a component that was sourced without its encoder fails at once,
    and not after it has been trained and saved.
    """

    def __init__(self, encoder: Encoder | None) -> None:
        self._encoder = None if encoder is None else weakref.ref(encoder)

    def __call__(self, listener: Tok2VecListener, batch: Batch, is_train: bool) -> None:
        if self._encoder and (encoder := self._encoder()):
            encoder.supply(listener, batch, is_train)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Supply, (self._encoder and self._encoder(),)
