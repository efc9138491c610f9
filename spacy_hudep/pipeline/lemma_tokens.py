"""Docs as the lemmatizer reads them: an array of tokens, and a `Word` for each distinct row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from pathlib import Path

import numpy as np
from spacy import attrs
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.symbols import PUNCT, SYM
from spacy.tokens import Doc, DocBin
from spacy.training.corpus import walk_corpus
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..hungarian.spelling import clean_spelling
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
# A token's first columns times these odd numbers, summed, identify its type.
_KEY_FACTORS = np.array(
    [1, 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93], np.uint64
)


def read_tokens(docs: Sequence[Doc]) -> tuple[np.ndarray, list[int]]:
    """The (tokens, columns) array of Docs that are not empty, and the offsets that bound each."""
    tokens = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs])
    offsets = [0, *accumulate(map(len, docs))]
    starts = tokens[:, INITIAL] == 1
    starts[offsets[:-1]] = True
    # A sentence's first word may follow a dash, a quote, a bullet or whitespace.
    pos = tokens[:, POS]
    is_word = (tokens[:, IS_PUNCT] == tokens[:, IS_SPACE]) & (pos != PUNCT) & (pos != SYM)
    words_before = is_word.cumsum() - is_word
    tokens[:, INITIAL] = is_word & (words_before == np.maximum.accumulate(words_before * starts))
    return tokens, offsets


def type_keys(tokens: np.ndarray, last_column: int) -> np.ndarray:
    """A number for each token, equal for tokens that agree up to and in that column."""
    return tokens[:, : last_column + 1] @ _KEY_FACTORS[: last_column + 1]


def read_words(tokens: np.ndarray, vocab: Vocab) -> tuple[list[str], list[Word]]:
    """Each token's own text, and its `Word`, which in Hungarian has the clean spelling."""
    orths, tags, morphs, initials = tokens[:, : INITIAL + 1].T.tolist()
    strings = vocab.strings
    texts = [strings[orth] for orth in orths]
    features = {morph: strings[morph].strip("_") for morph in set(morphs)}
    columns = (
        _spelled(texts, vocab),
        map(POS_NAMES.get, tags),
        map(features.get, morphs),
        map(bool, initials),
    )
    # This is `Word(*row)` without its Python call, which costs several times as much.
    return texts, list(map(tuple.__new__, repeat(Word), zip(*columns, strict=True)))


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of a `.spacy` file, or of a folder of them."""
    if not (files := walk_corpus(path, ".spacy") if Path(path).exists() else []):
        raise FileNotFoundError(f"There is no .spacy file at {path}.")
    for file in files:
        yield from DocBin().from_disk(file).get_docs(vocab)


def count_lemmas(docs: Iterable[Doc], treebank: Iterable[Doc] = ()) -> Counter[tuple[Word, str]]:
    """How often each word has each lemma, in the order first seen. A missing lemma is ""."""
    counts = _count(treebank)
    for (word, lemma), count in counts.items():
        # A form given once as its own lemma is often a slip (társaságot), which others may outvote.
        if count > 1 or lemma != word.form:
            counts[word, lemma] *= _TREEBANK_WEIGHT
    counts.update(_count(docs))
    return counts


def _count(docs: Iterable[Doc]) -> Counter[tuple[Word, str]]:
    counts: Counter[tuple[Word, str]] = Counter()
    for batch in minibatch(filter(len, docs), 2000):
        tokens, _ = read_tokens(batch)
        keys = type_keys(tokens, LEMMA)
        _, first, repeats = np.unique(keys, return_index=True, return_counts=True)
        order = first.argsort()
        types, vocab = tokens[first[order]], batch[0].vocab
        _, words = read_words(types, vocab)
        lemmas = _spelled([vocab.strings[lemma] for lemma in types[:, LEMMA].tolist()], vocab)
        for word, lemma, count in zip(words, lemmas, repeats[order].tolist(), strict=True):
            # `spacy convert` keeps CoNLL-U's mark for a missing lemma as it is.
            counts[word, "" if lemma == "_" else lemma] += count
    return counts


def _spelled(texts: list[str], vocab: Vocab) -> Iterable[str]:
    return map(clean_spelling, texts) if vocab.lang == "hu" else texts
