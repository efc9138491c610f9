"""The dependency parser."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import numpy
from numpy import ndarray
from spacy.attrs import DEP
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from .. import SHIPPED_PIPELINE
from ..annotations.batch import Batch
from ..annotations.gold import Gold
from ..annotations.trees import read_heads, write_trees
from ..hungarian.language import equip, is_hungarian
from ..layers.dense import resize
from ..locking import LOCK
from ..models.spelling_embed import carry_subwords
from ..transitions.systems import system_id
from ..vectors.vocab_vectors import SHIPPED_SUBWORDS
from .confidence import Answer, Judge
from .senter import ensure_sentences, learn_boundaries
from .weights import fits_shipped_weights, shipped_model

ROOT = "ROOT"
WHITESPACE_LABEL = "dep"
# The parts of a parser's model, and the shipped components that have their weights.
_SHIPPED_PARTS = {"boundaries": "senter", "head": "parser", "tok2vec": "tok2vec"}


def _shipped_cfg() -> dict[str, Any]:
    return json.loads((SHIPPED_PIPELINE / "parser" / "cfg").read_bytes())


def fits_shipped_parser(model: Model) -> bool:
    return all(
        model.has_ref(part) and fits_shipped_weights(model.get_ref(part), component)
        for part, component in _SHIPPED_PARTS.items()
    )


class Parser(Judge):
    """takes_shipped_weights: read them when first needed, unless it has been trained or loaded."""

    extension = "arc_confidence"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        system: str,
        takes_shipped_weights: bool,
        scorer: Callable | None,
        loss_weight: float,
    ) -> None:
        system_id(system)
        super().__init__(vocab, model, name, scorer, loss_weight)
        self.system = model.get_ref("head").attrs["system"] = system
        self.takes_shipped_weights = takes_shipped_weights
        if is_hungarian(vocab):
            equip(vocab)
            # Labels that a text brings into a memory zone first would vanish with the zone.
            self.intern([ROOT, *_shipped_cfg()["labels"]])

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        if is_hungarian(self.vocab):
            equip(self.vocab)

    @property
    def labels(self) -> tuple[str, ...]:
        labels = (_shipped_cfg() if self._awaits_shipped_weights() else self.cfg)["labels"]
        return (ROOT, *labels) if labels else ()

    def name_labels(self, reference: Batch) -> tuple[list[str], ndarray]:
        """A root's label is not learned: it is always `ROOT`."""
        names, which = self.name_values(reference, reference.attribute(DEP))
        return ["" if name.upper() == ROOT else name for name in names], which

    def size_output(self, output: Model) -> None:
        resize(output, len(self.cfg["labels"]))

    def label_strings(self) -> list[str]:
        return [*self.labels, WHITESPACE_LABEL]

    def add_label(self, label: str) -> int:
        if self._awaits_shipped_weights():
            self.require_weights()
        return 0 if label.upper() == ROOT else super().add_label(label)

    def read_gold(self, gold: Gold, numbers: ndarray) -> ndarray:
        return numpy.stack([read_heads(gold), gold.aligned(numbers)], axis=1)

    def learn(self, gold: Gold) -> float:
        boundaries = self.model.maybe_get_ref("boundaries")
        return super().learn(gold) + (learn_boundaries(boundaries, gold) if boundaries else 0.0)

    def prepare(self, batch: Batch) -> None:
        ensure_sentences(batch, self.model.maybe_get_ref("boundaries"), self)

    def weights_changed(self) -> None:
        self.check_output_size(len(self.cfg["labels"]))
        trained_with = self.model.get_ref("head").attrs["system"]
        if trained_with != self.system:
            raise ValueError(f"it was trained with the system '{trained_with}'")
        self._labels = self.intern([*self.cfg["labels"], ROOT, WHITESPACE_LABEL])

    def answers(self, batch: Batch, prediction: ndarray) -> list[Answer]:
        distances, numbers = prediction.T
        heads = batch.tokens[numpy.arange(batch.n_words) + distances]
        labels = self._labels[numpy.where(distances, numbers, -2)]
        return list(zip(batch.tokens.tolist(), heads.tolist(), labels.tolist(), strict=True))

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[Batch, ndarray | None]) -> None:
        batch, arcs = scores
        arcs = numpy.empty((0, 2), numpy.int64) if arcs is None else arcs
        write_trees(batch, arcs, self._labels)

    def _awaits_shipped_weights(self) -> bool:
        return self.takes_shipped_weights and not self.cfg["trained"]

    def require_weights(self) -> None:
        if self.cfg["trained"]:
            return
        with LOCK:
            if self._awaits_shipped_weights():
                self._load_shipped_weights()
        if not self.cfg["trained"]:
            raise ValueError(
                f"The parser '{self.name}' is not trained, and the shipped weights serve only "
                "Hungarian with the default config. Train it on a treebank: `hudep config parser` "
                "prints a config for `spacy train`. Or call `nlp.initialize(lambda: examples)` "
                "and then `nlp.update`."
            )

    def initialize_without_labels(self) -> None:
        self.require_weights()

    def _load_shipped_weights(self) -> None:
        """Put together one model from the shipped pipeline's encoder, parser and senter."""
        for part, component in _SHIPPED_PARTS.items():
            source = shipped_model(component)
            if part == "head":
                source = source.get_ref(part)
            self.model.get_ref(part).from_dict(source.to_dict())
        carry_subwords(self.model.get_ref("tok2vec"), SHIPPED_SUBWORDS.read_bytes())
        cfg = _shipped_cfg()
        self.cfg.update(labels=cfg["labels"], calibration=cfg.get("calibration"))
        self.weights_changed()
        self.cfg["trained"] = True

    def _parts(self, exclude: Iterable[str]) -> dict[str, bytes]:
        # A saved pipeline holds the weights, so that a later release does not change its trees.
        if self._awaits_shipped_weights():
            self.require_weights()
        return super()._parts(exclude)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """spaCy's scorer lets an unparsed reference hide the tokens of all later ones."""
        parsed = [example for example in examples if example.reference.has_annotation("DEP")]
        return super().score(parsed, **kwargs)
