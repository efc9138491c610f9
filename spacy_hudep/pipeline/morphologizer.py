"""A tagger for part of speech and morphological features together."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy
from numpy import ndarray
from spacy.attrs import MORPH, POS, TAG
from spacy.symbols import SPACE
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from ..annotations.batch import Batch
from ..annotations.gold import Gold
from ..layers.dense import resize
from .labelling import LabellingComponent
from .queries import LONGEST_QUERY, note_guesses
from .tag_choices import TagChoices

_COLUMNS = [POS, TAG, MORPH]


class Morphologizer(LabellingComponent):
    """Sets `pos_`, the same in `tag_`, and `morph`. A label is like "Case=Nom|POS=NOUN".

    With `paradigms`, a label may stand for a whole paradigm, like "POS=NOUN +case +number +owned".
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        overwrite: bool,
        paradigms: bool,
        scorer: Callable | None,
        loss_weight: float,
    ) -> None:
        super().__init__(vocab, model, name, scorer, loss_weight)
        self.cfg["overwrite"], self.paradigms = overwrite, paradigms
        self._tags = TagChoices([], paradigms)

    def add_label(self, label: str) -> int:
        return super().add_label(self._tags.split(label)[0])

    def name_labels(self, reference: Batch) -> tuple[list[str], ndarray]:
        tags, which = _read_tags(reference)
        return [self._tags.split(tag)[0] for tag in tags], which

    def size_output(self, output: Model) -> None:
        tags = TagChoices(self.labels, self.paradigms)
        features = [set(name.replace(" ", "|").split("|")) for name in tags.outputs]
        shared = [[part in own for own in features] for part in sorted(set().union(*features))]
        resize(output, len(features), numpy.array(shared))

    def read_gold(self, gold: Gold, numbers: ndarray) -> ndarray:
        tags, which = _read_tags(gold.reference)
        choices = numpy.array([self._tags.choices(tag) for tag in (*tags, "")], numpy.int64)
        return choices[gold.aligned(which)]

    def label_strings(self) -> list[str]:
        return []

    def weights_changed(self) -> None:
        self._tags = TagChoices(self.labels, self.paradigms)
        self.check_output_size(len(self._tags.outputs))
        self.model.get_ref("head").attrs["groups"] = self._tags.groups
        self._values = self._no_values()

    def _no_values(self) -> ndarray:
        """For each code, and last for whitespace, its `_COLUMNS`: zeros until they are needed."""
        return numpy.zeros((self._tags.n_codes + 1, len(_COLUMNS)), "uint64")

    @contextmanager
    def memory_zone(self, mem: Any = None) -> Iterator[None]:
        """Features that a Doc brought into the zone leave the vocabulary with it."""
        try:
            yield
        finally:
            self._values = self._no_values()

    def _look_up(self, codes: ndarray, vocab: Vocab) -> ndarray:
        table = self._values if vocab is self.vocab else self._no_values()
        values = table.take(codes, axis=0)
        if numpy.count_nonzero(values) < values.size:
            for code in set(codes[~values.all(axis=1)].tolist()):
                features, _, pos = (self._tags.label(code) if code >= 0 else "").rpartition("POS=")
                key = vocab.strings[pos] if pos else SPACE
                self.intern([features.rstrip("|") or "_"], vocab)
                table[code] = key, key, vocab.morphology.add(features.rstrip("|"))
            values = table.take(codes, axis=0)
        return values

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[Batch, ndarray | None]) -> None:
        batch, choices = scores
        if not batch.n_tokens:
            return
        codes = numpy.empty(0, int) if choices is None else self._tags.codes(choices)
        values = self._look_up(batch.to_tokens(codes, -1), batch[0].vocab)
        guessed = [doc for doc in batch if len(doc) <= LONGEST_QUERY]
        if not self.cfg["overwrite"]:
            guessed = [doc for doc in guessed if not doc.has_annotation("POS")]
            preset = batch.token_attributes(_COLUMNS)
            values[:, 1] = numpy.where(preset[:, 0], preset[:, 0], values[:, 1])
            values = numpy.where(preset, preset, values)
        batch.write(_COLUMNS, values)
        note_guesses(guessed)


def _read_tags(reference: Batch) -> tuple[list[str], ndarray]:
    """Return distinct tags, "" for none, and which of them each word has."""
    columns = reference.to_words(reference.token_attributes([POS, MORPH]))
    # The hashes are random and the parts of speech small numbers, so their sums are distinct.
    sums = columns[:, 0] + columns[:, 1]
    _, first, which = numpy.unique(sums, return_index=True, return_inverse=True)
    strings = reference[0].vocab.strings
    tags = [
        f"{strings[morph]}|POS={strings[pos]}".lstrip("_|") if pos else ""
        for pos, morph in columns[first].tolist()
    ]
    return tags, which
