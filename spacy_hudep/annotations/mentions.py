"""The words of a Doc that may be names, grouped so that a name's forms fall together."""

import unicodedata
from functools import lru_cache

import numpy
from numpy import int64, ndarray
from spacy.attrs import IS_LOWER, IS_PUNCT

from ..allocation import empty
from ..compiled import kernel
from .batch import Batch

_STEM_LETTERS = 4


def find_mentions(batch: Batch) -> tuple[ndarray, ndarray, ndarray]:
    """Return the words that are neither lower case nor punctuation, their groups and their Docs.

    A group is the words of one Doc that begin alike.
    """
    flags = batch.token_attributes([IS_LOWER, IS_PUNCT])
    words, docs = _find_candidates(flags, batch.tokens, batch.word_offsets)
    strings, keys = batch[0].vocab.strings, batch.hashes.take(words).tolist()
    numbers: dict[tuple[int, str], int] = {}
    groups = [
        numbers.setdefault((doc, _fold(strings[key][: 2 * _STEM_LETTERS])), len(numbers))
        for doc, key in zip(docs.tolist(), keys, strict=True)
    ]
    return words, numpy.array(groups, int64), docs


@kernel
def _find_candidates(flags: ndarray, tokens: ndarray, offsets: ndarray) -> tuple[ndarray, ndarray]:
    words, docs, count = empty(len(tokens), int64), empty(len(tokens), int64), 0
    for doc in range(len(offsets) - 1):
        for word in range(offsets[doc], offsets[doc + 1]):
            if not (flags[tokens[word], 0] or flags[tokens[word], 1]):
                words[count], docs[count] = word, doc
                count += 1
    return words[:count], docs[:count]


@lru_cache(maxsize=4096)
def _fold(beginning: str) -> str:
    """An ending may follow a hyphen or lengthen the last vowel: `OTP-nél`, `Erikát`."""
    letters = unicodedata.normalize("NFKD", beginning.partition("-")[0].casefold())
    return "".join(letter for letter in letters if letter.isalnum())[:_STEM_LETTERS]
