"""A tagger for part of speech and morphological features together."""

from collections.abc import Callable, Iterable

import numpy
from numpy import ndarray
from spacy.attrs import MORPH, POS, TAG
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from ..annotations.batch import Batch
from ..annotations.gold import Gold
from ..layers.dense import resize
from .labelling import LabellingComponent

_COLUMNS = [POS, TAG, MORPH]


class Morphologizer(LabellingComponent):
    """Sets `pos_`, the same in `tag_`, and `morph`. A label is like "Case=Nom|POS=NOUN"."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        overwrite: bool,
        scorer: Callable | None,
        loss_weight: float,
    ) -> None:
        super().__init__(vocab, model, name, scorer, loss_weight)
        self.cfg["overwrite"] = overwrite

    def name_labels(self, reference: Batch) -> tuple[list[str], ndarray]:
        columns = reference.to_words(reference.token_attributes([POS, MORPH]))
        # The hashes are random and the parts of speech small numbers, so their sums are distinct.
        sums = columns[:, 0] + columns[:, 1]
        _, first, which = numpy.unique(sums, return_index=True, return_inverse=True)
        strings = reference[0].vocab.strings
        names = [
            f"{strings[morph]}|POS={strings[pos]}".lstrip("_|") if pos else ""
            for pos, morph in columns[first].tolist()
        ]
        return names, which

    def size_output(self, output: Model) -> None:
        features = [set(label.split("|")) for label in self.labels]
        shared = [[part in own for own in features] for part in sorted(set().union(*features))]
        resize(output, len(features), numpy.array(shared))

    def read_gold(self, gold: Gold, numbers: ndarray) -> ndarray:
        return gold.aligned(numbers)

    def label_strings(self) -> list[str]:
        return [self.vocab.strings[key] for key in self._values.ravel().tolist()]

    def weights_changed(self) -> None:
        self.check_output_size(len(self.labels))
        rows = []
        for label in (*self.labels, "POS=SPACE"):
            features, _, pos = label.rpartition("POS=")
            (key,) = self.intern([pos]).tolist()
            rows.append([key, key, self.vocab.morphology.add(features.rstrip("|"))])
        self._values = numpy.array(rows, "uint64")

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[Batch, ndarray | None]) -> None:
        batch, numbers = scores
        numbers = numpy.empty(0, int) if numbers is None else numbers
        values = self._values.take(batch.to_tokens(numbers, -1), axis=0)
        if not self.cfg["overwrite"]:
            preset = batch.token_attributes(_COLUMNS)
            values[:, 1] = numpy.where(preset[:, 0], preset[:, 0], values[:, 1])
            values = numpy.where(preset, preset, values)
        batch.write(_COLUMNS, values)
