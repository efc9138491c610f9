"""A named entity recognizer that keeps within sentences and around preset entities."""

from collections.abc import Iterable

import numpy
from numpy import ndarray
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.tokens import Doc
from thinc.api import Model

from ..annotations.batch import Batch
from ..annotations.entities import find_spans, read_preset, read_tags, write_entities
from ..annotations.gold import Gold
from ..layers.dense import resize
from ..models.entities import fit_transitions
from .confidence import Answer, Judge


class EntityRecognizer(Judge):
    extension = "confidence"

    def name_labels(self, reference: Batch) -> tuple[list[str], ndarray]:
        return self.name_values(reference, reference.attribute(ENT_TYPE))

    def size_output(self, output: Model) -> None:
        resize(output, 1 + 4 * len(self.labels))

    def add_label(self, label: str) -> int:
        added = super().add_label(label)
        if added and self.cfg["trained"]:
            fit_transitions(self.model.get_ref("head"), keep=True)
        return added

    def read_gold(self, gold: Gold, numbers: ndarray) -> ndarray:
        return read_tags(gold, gold.reference.attribute(ENT_IOB), numbers)

    def prepare(self, batch: Batch) -> ndarray:
        super().prepare(batch)
        return read_preset(batch, self._types)

    def weights_changed(self) -> None:
        self.check_output_size(1 + 4 * len(self.labels))
        self._types = self.intern(self.labels)

    def answers(self, batch: Batch, prediction: ndarray) -> list[Answer]:
        types, spans = self._types.tolist(), find_spans(batch, prediction).tolist()
        return [(start, end, types[kind]) for _, start, end, kind in spans]

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[Batch, ndarray | None]) -> None:
        batch, tags = scores
        write_entities(batch, numpy.empty(0, numpy.int64) if tags is None else tags, self._types)
