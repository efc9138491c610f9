"""Annotated Docs as the lemmatizer learns from them: how often each word has each lemma."""

from collections import Counter
from collections.abc import Iterable

import numpy
from spacy.tokens import Doc
from spacy.util import minibatch

from ..hash_table import new_table
from ..hungarian.language import Spelling, default_spelling
from ..lemmas.words import Word
from .lemma_tokens import LEMMA, number_types, read_tokens, read_words

# How many tokens of other text one token of the treebank outvotes.
_TREEBANK_WEIGHT = 100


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
        numbers, types = number_types(tokens, LEMMA, new_table(len(tokens), numpy.uint64), 0)
        vocab = batch[0].vocab
        spelling = spelling or default_spelling(vocab)
        texts, contexts = read_words(types, vocab)
        words = [Word(spelling(text), *rest) for text, rest in zip(texts, contexts, strict=True)]
        lemmas = [spelling(vocab.strings[lemma]) for lemma in types[LEMMA].tolist()]
        for word, lemma, count in zip(words, lemmas, numpy.bincount(numbers).tolist(), strict=True):
            # `spacy convert` keeps CoNLL-U's mark for a missing lemma as it is.
            counts[word, "" if lemma == "_" else lemma] += count
    return counts
