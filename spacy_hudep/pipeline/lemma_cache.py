"""A bounded cache of each word type's lemma, which tokens are looked up in by compiled code."""

from collections.abc import Callable
from itertools import compress
from typing import Any

import numpy
from spacy.vocab import Vocab

from ..compiled import borrowing_kernel
from ..hash_table import new_table
from ..lemmas.lemmatizer import Lemmatizer
from ..lemmas.reading_ranker import LACKS_ACCENTS
from ..lemmas.words import LONGEST_WORD
from ..locking import LOCK
from .lemma_tokens import INITIAL, LEMMA, ORTH, number_types, read_words

CAPACITY = 80_000
# With more at once, their short-lived objects set off garbage collections that double the time.
_TOKENS_AT_A_TIME = 1536


class LemmaCache:
    """It keeps hashes, and is emptied when full or given another vocabulary.

    A hash that was made in a memory zone means nothing after it, so those lemmas are kept as text
    too. The empty lemma stands for the token's own text.
    """

    def __init__(self, lemmatizer: Lemmatizer, spelling: Callable[[str], str]) -> None:
        self._lemmatizer, self._spelling = lemmatizer, spelling
        self._vocab: Vocab | None = None
        self._clear()

    def _clear(self) -> None:
        self._index = new_table(CAPACITY, numpy.uint64)
        self._hashes = numpy.zeros(CAPACITY, numpy.uint64)
        self._verdicts = numpy.zeros(CAPACITY, numpy.uint8)
        self._transient: dict[int, str] = {}
        self._count = self._letters = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return LemmaCache, (self._lemmatizer, self._spelling)

    def look_up(
        self, tokens: numpy.ndarray, vocab: Vocab, overwrite: bool
    ) -> tuple[numpy.ndarray, numpy.ndarray | None]:
        """Each token's lemma as a hash, and which tokens have lost their accents, if any has."""
        hashes, lacks = (
            numpy.empty(len(tokens), numpy.uint64),
            numpy.empty(len(tokens), numpy.bool_),
        )
        any_lacks = False
        for start in range(0, len(tokens), _TOKENS_AT_A_TIME):
            step = slice(start, start + _TOKENS_AT_A_TIME)
            with LOCK:
                try:
                    types = self._enter(tokens[step], vocab)
                except BaseException:
                    self._clear()
                    raise
                any_lacks |= _choose_lemmas(
                    tokens, start, types, self._hashes, self._verdicts, overwrite, hashes, lacks
                )
        return hashes, lacks if any_lacks else None

    def _enter(self, tokens: numpy.ndarray, vocab: Vocab) -> numpy.ndarray:
        """Number the tokens' types, lemmatize new ones, and give `vocab` the lemmas it lacks."""
        is_full = max(self._count, self._letters // LONGEST_WORD) + len(tokens) > CAPACITY
        if is_full or vocab is not self._vocab:
            self._vocab = vocab
            self._clear()
        known, in_zone = self._count, vocab.in_memory_zone  # type: ignore[attr-defined]
        types, new = number_types(tokens, INITIAL, self._index, known)
        if self._transient:
            find = self._transient.__getitem__ if in_zone else self._transient.pop
            for lemma in map(find, self._transient.keys() & types.tolist()):
                vocab.strings.add(lemma)
        if new.size:
            texts, contexts = read_words(new, vocab)
            lemmas, verdicts = self._lemmatizer.analyse(list(map(self._spelling, texts)), contexts)
            lemmas = [
                "" if lemma == text or lemma.isspace() else lemma
                for lemma, text in zip(lemmas, texts, strict=True)
            ]
            self._count += len(lemmas)
            self._hashes[known : self._count] = list(map(vocab.strings.add, lemmas))
            self._verdicts[known : self._count] = verdicts
            if in_zone:
                self._transient.update(compress(enumerate(lemmas, known), lemmas))
                self._letters += sum(map(len, lemmas))
        return types


@borrowing_kernel
def _choose_lemmas(
    tokens: numpy.ndarray,
    start: int,
    types: numpy.ndarray,
    lemmas: numpy.ndarray,
    verdicts: numpy.ndarray,
    overwrite: bool,
    chosen: numpy.ndarray,
    lacks: numpy.ndarray,
) -> bool:
    """From `start` on, give each token its own lemma or its type's. True if any lacks accents."""
    any_lacks = False
    for token in range(start, start + len(types)):
        preset, found = tokens[token, LEMMA], lemmas[types[token - start]]
        chosen[token] = preset if preset and not overwrite else found or tokens[token, ORTH]
        lacks[token] = verdicts[types[token - start]] == LACKS_ACCENTS
        any_lacks |= lacks[token]
    return any_lacks
