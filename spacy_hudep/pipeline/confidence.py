"""`entity._.confidence` and `token._.arc_confidence`, which are computed when first read.

A component decides a Doc again several times, each time with another part of its input hidden. How
often it gives the Doc's answer is then turned into a probability. This works with any decoder.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import numpy
from numpy import ndarray
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..annotations.batch import Batch
from ..annotations.iob import IOB_BEGIN, IOB_INSIDE
from ..layers.dropout import drop
from ..models.task import Words, predict_in_parts
from .labelling import LabellingComponent

N_DRAWS = 16
_HIDDEN_SHARE = 0.35
_JUDGES = "hudep_judges"

# An arc's token, head and label, or an entity's first token, end and label.
Answer = tuple[int, int, int]


class Judge(LabellingComponent):
    """A component that can say how sure it is of an answer.

    `cfg["calibration"]`, once it is fitted, has the probability for each number of votes.
    """

    # The extension that it answers for.
    extension: str

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.cfg["calibration"] = None
        self._enrol(self.vocab)

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        self._enrol(self.vocab)

    def answers(self, batch: Batch, prediction: ndarray) -> list[Answer]:
        """What the model's prediction for a batch of one Doc comes to."""
        raise NotImplementedError

    def predict(self, docs: Iterable[Doc]) -> tuple[Batch, ndarray | None]:
        batch, prediction = super().predict(docs)
        if batch and batch[0].vocab.cfg.get(_JUDGES, {}).get(self.name) is not self:
            self._enrol(batch[0].vocab)
        for doc in batch if _POLLS else ():  # Its sentences or our weights may have changed.
            _POLLS.pop(doc, None)
        return batch, prediction

    def _enrol(self, vocab: Vocab) -> None:
        """A Doc reaches us through its vocabulary, whose `cfg` is neither saved nor pickled."""
        vocab.cfg.setdefault(_JUDGES, {})[self.name] = self
        for owner, name, getter in _EXTENSIONS:
            if not owner.has_extension(name):
                owner.set_extension(name, getter=getter)

    def votes(self, doc: Doc, answer: Answer) -> int:
        """How many of the `N_DRAWS` give the answer."""
        polls = _POLLS.setdefault(doc, {})
        key = id(self), len(doc)
        if key not in polls:
            polls[key] = self._poll(doc)
        return polls[key][answer]

    def _poll(self, doc: Doc) -> Counter[Answer]:
        self.require_weights()
        batch, (encoder, head) = Batch([doc]), self.model.layers[:2]
        self.prepare(batch)
        vectors = encoder.predict(batch)
        votes: Counter[Answer] = Counter()
        for seed in numpy.random.default_rng(0).integers(1 << 31, size=N_DRAWS).tolist():
            words = Words(batch, None, drop(vectors, _HIDDEN_SHARE, seed))
            votes.update(self.answers(batch, predict_in_parts(head, words)))
        return votes

    def probability(self, votes: int) -> float:
        fitted = self.cfg["calibration"]
        return fitted[votes] if fitted else (votes + 0.5) / (N_DRAWS + 1)


_POLLS: WeakKeyDictionary[Doc, dict[tuple[int, int], Counter[Answer]]] = WeakKeyDictionary()


def _judges(extension: str, doc: Doc, label: str) -> list[Judge]:
    judges = doc.vocab.cfg.get(_JUDGES, {}).values()
    return [judge for judge in judges if judge.extension == extension and label in judge.labels]


def _confidence(judges: list[Judge], doc: Doc, answer: Answer) -> float | None:
    """None if no component of the Doc's pipeline knows the label."""
    return max((judge.probability(judge.votes(doc, answer)) for judge in judges), default=None)


def _span_confidence(span: Span) -> float | None:
    """`ner` and `ontonotes` both know PER, and each is calibrated on its own answers alone."""
    judges, is_entity = _judges("confidence", span.doc, span.label_), _is_entity(span)
    own = [judge for judge in judges if ("spans_key" in judge.cfg) != is_entity]
    return _confidence(own or judges, span.doc, (span.start, span.end, span.label))


def _is_entity(span: Span) -> bool:
    """Whether it is in `doc.ents`, which would take a pass over the Doc to build."""
    codes = [token.ent_iob for token in span.doc[span.start : span.end + 1]]
    return (
        codes[: len(span)] == [IOB_BEGIN] + [IOB_INSIDE] * (len(span) - 1)
        and codes[len(span) :] != [IOB_INSIDE]
        and span[0].ent_type == span.label
    )


def _arc_confidence(token: Token) -> float | None:
    if token.is_space:
        return None
    judges = _judges("arc_confidence", token.doc, token.dep_)
    return _confidence(judges, token.doc, (token.i, token.head.i, token.dep))


_EXTENSIONS: list[tuple[Any, str, Any]] = [
    (Span, "confidence", _span_confidence),
    (Token, "arc_confidence", _arc_confidence),
]
