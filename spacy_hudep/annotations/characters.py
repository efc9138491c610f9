"""Counting the characters that shape a text's lines, without reading every token."""

import re
from collections.abc import Callable, Sequence

import numpy
from numpy import int64, ndarray
from spacy.attrs import LOWER, NORM, ORTH

from .batch import Batch

_WIDTHLESS = re.compile("[\u0300-\u036f]|\r(?=\n)").findall


def count_characters(batch: Batch, counters: Sequence[Callable[[str], int]]) -> ndarray:
    """(n_tokens, n_counters), for whitespace and oddly spelled words, and otherwise 0.

    A word that is broken over two lines or has decomposed accents is among the few whose norm is
    not their lower case. A batch without whitespace has no lines, and nothing is counted in it.
    """
    counts = numpy.zeros((batch.n_tokens, len(counters)), int64)
    if batch.has_whitespace:
        orths, norms, lowers = batch.token_attributes([ORTH, NORM, LOWER]).T
        read = batch.to_tokens(numpy.zeros(batch.n_words, bool), True) | (norms != lowers)
        hashes, inverse = numpy.unique(orths[read], return_inverse=True)
        texts = map(batch[0].vocab.strings.__getitem__, hashes.tolist())
        counts[read] = numpy.array([[count(text) for count in counters] for text in texts])[inverse]  # type: ignore[arg-type]
    return counts


def count_widthless(text: str) -> int:
    """Decomposed accents and CRLF make no line longer."""
    return len(_WIDTHLESS(text))
