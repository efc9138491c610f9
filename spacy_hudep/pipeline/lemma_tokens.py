"""Docs as the lemmatizer reads them: an array of tokens, and a `Word` for each distinct row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, repeat

import numpy as np
from spacy import attrs
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.symbols import PUNCT, SYM
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..compiled import kernel
from ..hash_table import get_value, new_table, set_value
from ..hungarian.language import Spelling, default_spelling
from ..layers.spellings import EMPTY_HASH, extend_hash
from ..lemmas.words import Word

# How many tokens of other text one token of the treebank outvotes.
_TREEBANK_WEIGHT = 100

_ATTRIBUTES = [
    attrs.ORTH,
    attrs.POS,
    attrs.MORPH,
    attrs.SENT_START,
    attrs.LEMMA,
    attrs.IS_PUNCT,
    attrs.IS_SPACE,
]
# The columns of a token array. INITIAL takes the place of SENT_START.
ORTH, POS, MORPH, INITIAL, LEMMA, IS_PUNCT, IS_SPACE = range(len(_ATTRIBUTES))
_NOT_WORDS = (np.uint64(PUNCT), np.uint64(SYM))


def read_tokens(docs: Sequence[Doc]) -> tuple[np.ndarray, np.ndarray]:
    """The (tokens, columns) array of Docs that are not empty, and the offsets that bound each."""
    tokens = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs])
    offsets = np.array([0, *accumulate(map(len, docs))])
    _mark_initial_words(tokens, offsets)
    return tokens, offsets


@kernel
def _mark_initial_words(tokens: np.ndarray, offsets: np.ndarray) -> None:
    for doc in range(len(offsets) - 1):
        # A sentence's first word may follow a dash, a quote, a bullet or whitespace.
        awaited = True
        for token in tokens[offsets[doc] : offsets[doc + 1]]:
            awaited |= token[INITIAL] == 1
            is_word = not (token[IS_PUNCT] or token[IS_SPACE] or token[POS] in _NOT_WORDS)
            token[INITIAL] = awaited and is_word
            awaited &= not is_word


@kernel
def find_types(tokens: np.ndarray, last_column: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Group the tokens that agree up to and in that column, in the order first seen.

    Returns each type's key and first token, and each token's type.
    """
    keys, firsts = np.empty(len(tokens), np.uint64), np.empty(len(tokens), np.int64)
    types, seen = np.empty(len(tokens), np.int64), new_table(len(tokens), np.uint64)
    n_types = 0
    for token in range(len(tokens)):
        key = EMPTY_HASH
        for column in range(last_column + 1):
            key = extend_hash(key, tokens[token, column])
        if not get_value(seen, key):
            keys[n_types], firsts[n_types] = key, token
            n_types += 1
            set_value(seen, key, n_types)
        types[token] = get_value(seen, key) - 1
    return keys[:n_types], firsts[:n_types], types


@kernel
def choose_lemmas(
    tokens: np.ndarray, types: np.ndarray, lemmas: np.ndarray, overwrite: bool
) -> np.ndarray:
    """Each token's preset lemma, or else its type's, in which 0 stands for the token's text."""
    chosen = np.empty(len(tokens), np.uint64)
    for token in range(len(tokens)):
        preset, found = tokens[token, LEMMA], lemmas[types[token]]
        chosen[token] = preset if preset and not overwrite else found or tokens[token, ORTH]
    return chosen


@kernel
def lacks_tags(tokens: np.ndarray, offsets: np.ndarray, overwrite: bool) -> bool:
    """Whether some Doc has a word that needs a lemma, and no word with a part of speech."""
    for doc in range(len(offsets) - 1):
        needs_tags = has_tags = False
        for token in tokens[offsets[doc] : offsets[doc + 1]]:
            if not token[IS_SPACE]:
                needs_tags |= overwrite or not token[LEMMA]
                has_tags |= token[POS] != 0
        if needs_tags and not has_tags:
            return True
    return False


def read_words(
    tokens: np.ndarray, vocab: Vocab, spelling: Spelling
) -> tuple[list[str], list[Word]]:
    """Each token's own text, and its `Word`, which is in the given spelling."""
    orths, tags, morphs, initials = tokens[:, : INITIAL + 1].T.tolist()
    strings = vocab.strings
    texts = [strings[orth] for orth in orths]
    features = {morph: strings[morph].strip("_") for morph in set(morphs)}
    columns = (
        map(spelling, texts),
        map(POS_NAMES.get, tags),
        map(features.get, morphs),
        map(bool, initials),
    )
    # This is `Word(*row)` without its Python call, which costs several times as much.
    return texts, list(map(tuple.__new__, repeat(Word), zip(*columns, strict=True)))


def count_lemmas(
    docs: Iterable[Doc], treebank: Iterable[Doc] = (), spelling: Spelling | None = None
) -> Counter[tuple[Word, str]]:
    """How often each word has each lemma, in the order first seen. A missing lemma is ""."""
    counts = _count(treebank, spelling)
    for (word, lemma), count in counts.items():
        # A form given once as its own lemma is often a slip (társaságot), which others may outvote.
        if count > 1 or lemma != word.form:
            counts[word, lemma] *= _TREEBANK_WEIGHT
    counts.update(_count(docs, spelling))
    return counts


def _count(docs: Iterable[Doc], spelling: Spelling | None) -> Counter[tuple[Word, str]]:
    counts: Counter[tuple[Word, str]] = Counter()
    for batch in minibatch(filter(len, docs), 2000):
        tokens, _ = read_tokens(batch)
        _, firsts, numbers = find_types(tokens, LEMMA)
        types, vocab = tokens[firsts], batch[0].vocab
        spelling = spelling or default_spelling(vocab)
        _, words = read_words(types, vocab, spelling)
        lemmas = [spelling(vocab.strings[lemma]) for lemma in types[:, LEMMA].tolist()]
        for word, lemma, count in zip(words, lemmas, np.bincount(numbers).tolist(), strict=True):
            # `spacy convert` keeps CoNLL-U's mark for a missing lemma as it is.
            counts[word, "" if lemma == "_" else lemma] += count
    return counts
