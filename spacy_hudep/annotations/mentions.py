"""The words of a Doc that may be names, grouped so that a name's forms fall together."""

import unicodedata
from functools import lru_cache

import numpy
from numpy import ndarray
from spacy.attrs import IS_LOWER, IS_PUNCT

from .batch import Batch

_STEM_LETTERS = 5


def find_mentions(batch: Batch) -> tuple[ndarray, ndarray, ndarray]:
    """Return the words that are neither lower case nor punctuation, their groups and their Docs.

    A group is the words of one Doc that begin alike.
    """
    flags = batch.to_words(batch.token_attributes([IS_LOWER, IS_PUNCT]))
    (words,) = (flags[:, 0] + flags[:, 1] == 0).nonzero()
    docs = batch.word_offsets.searchsorted(words, "right") - 1
    stems = map(_stem, map(batch[0].vocab.strings.__getitem__, batch.hashes[words].tolist()))
    numbers: dict[tuple[int, str], int] = {}
    keys = zip(docs.tolist(), stems, strict=True)
    groups = [numbers.setdefault(key, len(numbers)) for key in keys]
    return words, numpy.array(groups, numpy.int64), docs


def _stem(word: str) -> str:
    return _fold(word[: 2 * _STEM_LETTERS])


@lru_cache(maxsize=4096)
def _fold(beginning: str) -> str:
    """An ending may follow a hyphen or lengthen the last vowel: `OTP-nél`, `Erikát`."""
    letters = unicodedata.normalize("NFKD", beginning.partition("-")[0].casefold())
    return "".join(letter for letter in letters if letter.isalnum())[:_STEM_LETTERS]
