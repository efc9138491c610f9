"""A bounded cache of each word type's lemma, which tokens are looked up in by compiled code."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.vocab import Vocab

from ..compiled import kernel
from ..hash_table import new_table
from ..lemmas.lemmatizer import Lemmatizer
from ..lemmas.reading_ranker import LACKS_ACCENTS
from ..lemmas.words import LONGEST_WORD
from ..locking import LOCK
from .lemma_tokens import INITIAL, LEMMA, ORTH, number_types, read_words

CAPACITY = 65_536
# With more at once, their short-lived objects set off garbage collections that double the time.
_TOKENS_AT_A_TIME = 1536


class LemmaCache:
    """It is emptied when full.

    It keeps lemmas as text too, since a hash means nothing in another vocabulary or after the
    memory zone in which it was made. The empty lemma stands for the token's own text.
    """

    def __init__(self, lemmatizer: Lemmatizer, spelling: Callable[[str], str]) -> None:
        self._lemmatizer, self._spelling = lemmatizer, spelling
        self._vocab: Vocab | None = None
        self._clear()

    def _clear(self) -> None:
        self._index = new_table(CAPACITY, np.uint64)
        self._lemmas: list[str] = []
        self._hashes = np.zeros(CAPACITY, np.uint64)
        self._verdicts = np.zeros(CAPACITY, np.uint8)
        self._is_interned = np.zeros(CAPACITY, np.bool_)
        self._letters = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return LemmaCache, (self._lemmatizer, self._spelling)

    def look_up(
        self, tokens: np.ndarray, vocab: Vocab, overwrite: bool
    ) -> tuple[np.ndarray, np.ndarray | None]:
        """Each token's lemma as a hash, and which tokens have lost their accents, if any has."""
        hashes, lacks = np.empty(len(tokens), np.uint64), np.empty(len(tokens), np.bool_)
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

    def _enter(self, tokens: np.ndarray, vocab: Vocab) -> np.ndarray:
        """Number the tokens' types, lemmatize new ones, and give `vocab` the lemmas it lacks."""
        if max(len(self._lemmas), self._letters // LONGEST_WORD) + len(tokens) > CAPACITY:
            self._clear()
        if vocab is not self._vocab:
            self._vocab, self._is_interned[:] = vocab, False
        known = len(self._lemmas)
        types, firsts = number_types(tokens, INITIAL, self._index, known)
        if len(firsts):
            texts, contexts = read_words(tokens.take(firsts, axis=0), vocab)
            lemmas, verdicts = self._lemmatizer.analyse(list(map(self._spelling, texts)), contexts)
            lemmas = [
                "" if lemma == text or lemma.isspace() else lemma
                for lemma, text in zip(lemmas, texts, strict=True)
            ]
            self._lemmas += lemmas
            self._letters += sum(map(len, lemmas))
            self._verdicts[known : len(self._lemmas)] = verdicts
        for_good = not vocab.in_memory_zone  # type: ignore[attr-defined]
        if len(missing := _not_interned(types, self._is_interned, for_good)):
            needed = map(self._lemmas.__getitem__, missing.tolist())
            self._hashes[missing] = np.fromiter(map(vocab.strings.add, needed), np.uint64)
        return types


@kernel
def _not_interned(types: np.ndarray, is_interned: np.ndarray, for_good: bool) -> np.ndarray:
    """The distinct types whose lemmas the vocabulary may lack, and is about to get."""
    missing, count = np.empty(len(types), np.int64), 0
    for number in types:
        missing[count] = number
        count += not is_interned[number]
        is_interned[number] = True
    for place in range(count):
        is_interned[missing[place]] = for_good
    return missing[:count]


@kernel
def _choose_lemmas(
    tokens: np.ndarray,
    start: int,
    types: np.ndarray,
    lemmas: np.ndarray,
    verdicts: np.ndarray,
    overwrite: bool,
    chosen: np.ndarray,
    lacks: np.ndarray,
) -> bool:
    """From `start` on, give each token its own lemma or its type's. True if any lacks accents."""
    any_lacks = False
    for token in range(start, start + len(types)):
        preset, found = tokens[token, LEMMA], lemmas[types[token - start]]
        chosen[token] = preset if preset and not overwrite else found or tokens[token, ORTH]
        lacks[token] = verdicts[types[token - start]] == LACKS_ACCENTS
        any_lacks |= lacks[token]
    return any_lacks
