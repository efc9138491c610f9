"""A recognizer of a user's own entity types, which runs after a trained one and leaves it as it is.

Tuning one recognizer on a little data costs its old types several points, even where the gaps in
the data are filled with its own predictions.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy
from numpy import ndarray
from spacy.attrs import ENT_TYPE
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..annotations.batch import Batch
from ..annotations.copies import bare_copy
from ..annotations.gold import Gold
from .component import is_frozen
from .entity_recognizer import EntityRecognizer

# Rarer overlaps are taken for the base's mistakes.
_LEAST_OVERLAP = 0.1


class ExtraRecognizer(EntityRecognizer):
    """Its entity replaces one of the base's only if their types overlap in the training data.

    So a COUNTRY may take a LOC's place, but a mistaken FOOD does not break up an ORG.
    """

    def __init__(self, vocab: Vocab, model: Model, name: str, base: str, ignore: list[str]) -> None:
        super().__init__(vocab, model, name, None, 1.0)
        self.base, self.ignore = base, ignore
        model.attrs["outranks"] = []  # Pairs of our type and the base's.

    def name_labels(self, reference: Batch) -> tuple[list[str], ndarray]:
        names, which = super().name_labels(reference)
        return ["" if name in self.ignore else name for name in names], which

    def read_gold(self, gold: Gold, numbers: ndarray) -> ndarray:
        names, which = super().name_labels(gold.reference)
        is_ignored = gold.aligned(numpy.isin(names, self.ignore)[which], False)
        return numpy.where(is_ignored, 0, super().read_gold(gold, numbers))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        if self.cfg["trained"] and is_frozen(self.name, nlp):
            return
        super().initialize(get_examples, nlp=nlp, labels=labels)
        if nlp and self.base in nlp.component_names:
            references = [example.reference for example in get_examples()]
            self.model.attrs["outranks"] = self._find_overlaps(references, nlp.get_pipe(self.base))

    def _find_overlaps(self, references: list[Doc], base: Any) -> list[list[str]]:
        marked = [doc for doc in references if self._own_entities(doc)]
        totals: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        for reference, found in zip(marked, base.pipe(map(bare_copy, marked)), strict=True):
            for entity in self._own_entities(reference):
                totals[entity.label_] += 1
                rivals = {token.ent_type_ for token in found[entity.start : entity.end]} - {""}
                pairs.update((entity.label_, rival) for rival in rivals)
        return sorted([*pair] for pair, n in pairs.items() if n >= _LEAST_OVERLAP * totals[pair[0]])

    def initialize_without_labels(self) -> None:
        raise ValueError(
            f"'{self.name}' found no entities to learn from, other than those of {self.ignore}. "
            "To teach it one of these types, take that out of its setting `ignore`."
        )

    def _own_entities(self, doc: Doc) -> list[Span]:
        return [entity for entity in doc.ents if entity.label_ in self.labels]

    def _rival_types(self) -> set[str]:
        return {rival for _, rival in self.model.attrs["outranks"]}

    def prepare(self, batch: Batch) -> ndarray:
        is_rival = numpy.isin(batch.attribute(ENT_TYPE), self.intern(self._rival_types()))
        return numpy.where(is_rival, -1, super().prepare(batch))

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[Batch, ndarray | None]) -> None:
        types, contests = self._rival_types(), []
        for doc in scores[0] if types else ():
            if rivals := [entity for entity in doc.ents if entity.label_ in types]:
                doc.set_ents([], outside=rivals, default="unmodified")
                contests.append((doc, rivals))
        super().set_annotations(docs, scores)
        for doc, rivals in contests:
            self._restore(doc, rivals)

    def _restore(self, doc: Doc, rivals: list[Span]) -> None:
        """Put back the base's entities, except those that one of ours outranks."""
        owners = {i: rival for rival in rivals for i in range(rival.start, rival.end)}
        losers, beaten = [], set()
        for entity in doc.ents:
            met = {owners[i] for i in range(entity.start, entity.end) if i in owners}
            if all([entity.label_, rival.label_] in self.model.attrs["outranks"] for rival in met):
                beaten |= met
            else:
                losers.append(entity)
        doc.set_ents([], outside=losers, default="unmodified")
        doc.set_ents([rival for rival in rivals if rival not in beaten], default="unmodified")

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return Scorer.score_spans(
            examples,
            "extra_ents",
            getter=lambda doc, _: self._own_entities(doc),
            has_annotation=lambda doc: doc.has_annotation("ENT_IOB"),
        )
