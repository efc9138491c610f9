"""An entity recognizer that writes to a span group, and leaves `doc.ents` to another."""

from collections.abc import Callable, Iterable

import numpy
from numpy import ndarray
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab
from thinc.api import Model

from ..annotations.batch import Batch
from ..annotations.entities import find_spans, read_spans, read_tags
from ..annotations.gold import Gold
from .entity_recognizer import EntityRecognizer


class SpanRecognizer(EntityRecognizer):
    """A reference without the group teaches nothing. Of overlapping spans it learns the longest."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        scorer: Callable | None,
        loss_weight: float,
        spans_key: str,
    ) -> None:
        super().__init__(vocab, model, name, scorer, loss_weight)
        self.cfg["spans_key"] = spans_key

    def name_labels(self, reference: Batch) -> tuple[list[str], ndarray]:
        _, types = read_spans(reference, self.cfg["spans_key"])
        return self.name_values(reference, types)

    def read_gold(self, gold: Gold, numbers: ndarray) -> ndarray:
        return read_tags(gold, read_spans(gold.reference, self.cfg["spans_key"])[0], numbers)

    def prepare(self, batch: Batch) -> ndarray:
        return numpy.full_like(super().prepare(batch), -1)

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[Batch, ndarray | None]) -> None:
        batch, tags = scores
        groups: list[list[Span]] = [[] for _ in batch]
        types = self._types.tolist()
        for doc, start, end, kind in [] if tags is None else find_spans(batch, tags).tolist():
            groups[doc].append(Span(batch[doc], start, end, types[kind]))
        for annotated, spans in zip(batch, groups, strict=True):
            annotated.spans[self.cfg["spans_key"]] = spans
