"""Fitting confidences to development data, so that 0.9 is right nine times in ten."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.copies import bare_copy
from ..formats.conllu_reader import set_sentence_starts
from ..pipeline.confidence import N_DRAWS, Answer, Judge

_BINS = 10


class Quality(NamedTuple):
    """calibration_error: the expected one, over ten bins of equal width.

    errors_in_tenth: the share of the errors that the least sure tenth of the answers holds.
    """

    calibration_error: float
    errors_in_tenth: float


def poll(nlp: Language, name: str, references: Iterable[Doc]) -> tuple[ndarray, ndarray]:
    """The votes for each of a component's answers, from gold sentences, and whether it is right."""
    judge = nlp.get_pipe(name)
    assert isinstance(judge, Judge)
    votes, is_right = [], []
    for gold in references:
        doc = judge(set_sentence_starts(bare_copy(gold), gold.to_array("SENT_START") == 1))
        wanted = set(_answers(judge, gold))
        for answer in _answers(judge, doc):
            votes.append(judge.votes(doc, answer))
            is_right.append(answer in wanted)
    return numpy.array(votes), numpy.array(is_right)


def _answers(judge: Judge, doc: Doc) -> Iterator[Answer]:
    if judge.extension == "arc_confidence":
        return ((word.i, word.head.i, word.dep) for word in doc if not word.is_space)
    spans = doc.spans[judge.cfg["spans_key"]] if "spans_key" in judge.cfg else doc.ents
    return ((span.start, span.end, span.label) for span in spans)


def fit(votes: ndarray, is_right: ndarray) -> list[float]:
    """The probability for each number of votes, by logistic regression on their log odds."""
    shares = (numpy.arange(N_DRAWS + 1) + 0.5) / (N_DRAWS + 1)
    # A unanimous vote stands for anything above it, so it gets a weight of its own.
    levels = numpy.c_[
        numpy.ones_like(shares), numpy.log(shares / (1 - shares)), shares == shares[-1]
    ]
    X, weights = levels[votes], numpy.zeros(3)
    for _ in range(25):
        p = 1 / (1 + numpy.exp(-X @ weights))
        curvature = X.T * (p * (1 - p)) @ X + numpy.eye(3)
        weights += numpy.linalg.solve(curvature, X.T @ (is_right - p) - weights)
    return (1 / (1 + numpy.exp(-levels @ weights))).round(4).tolist()


def measure(confidences: ndarray, is_right: ndarray) -> Quality:
    bins = (confidences * _BINS).astype(int).clip(max=_BINS - 1)
    gaps = numpy.bincount(bins, confidences - is_right)
    least_sure = confidences.argsort(kind="stable")[: len(confidences) // 10]
    found = (~is_right[least_sure]).sum() / max(1, (~is_right).sum())
    return Quality(float(numpy.abs(gaps).sum() / len(bins)), float(found))
