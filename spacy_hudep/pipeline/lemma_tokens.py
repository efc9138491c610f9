"""Docs as the lemmatizer reads them: an array of tokens, and a context for each distinct row."""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy
from spacy import attrs
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.symbols import PUNCT, SYM
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..allocation import empty
from ..compiled import borrowing_kernel, kernel
from ..hash_table import get_value, set_value
from ..layers.spellings import EMPTY_HASH, extend_hash
from ..lemmas.words import Context
from .queries import LONGEST_QUERY, has_guessed_tags

_ATTRIBUTES = [
    attrs.ORTH,
    attrs.POS,
    attrs.MORPH,
    attrs.SENT_START,
    attrs.LEMMA,
    attrs.IS_PUNCT,
    attrs.IS_SPACE,
]
# The columns of a token array. INITIAL takes the place of SENT_START, and has two more bits.
ORTH, POS, MORPH, INITIAL, LEMMA, IS_PUNCT, IS_SPACE = range(len(_ATTRIBUTES))
_UNACCENTED, _ALONE = numpy.uint64(2), numpy.uint64(4)
_HAS_ACCENT = re.compile("[À-ÖØ-öø-ɏ\u0300-\u036f]").search
# The same numbers mean the same tags in every vocabulary.
_CONTEXTS: dict[tuple[int, ...], Context] = {}
_CACHED_CONTEXTS = 4096
_NOT_WORDS = (numpy.uint64(PUNCT), numpy.uint64(SYM))


def read_tokens(docs: Sequence[Doc]) -> tuple[numpy.ndarray, numpy.ndarray]:
    """The (tokens, columns) array of Docs that are not empty, and the offsets that bound each."""
    arrays = [doc.to_array(_ATTRIBUTES) for doc in docs]
    tokens = numpy.concatenate(arrays) if len(arrays) > 1 else arrays[0]
    offsets = numpy.array([0, *accumulate(map(len, arrays))])
    _mark_initial_words(tokens, offsets)
    return tokens, offsets


def trust_given_tags(docs: Sequence[Doc], tokens: numpy.ndarray, offsets: numpy.ndarray) -> None:
    """A word on its own is no query if its tags came with it."""
    for number, doc in enumerate(docs):
        if len(doc) <= LONGEST_QUERY and not has_guessed_tags(doc):
            tokens[offsets[number] : offsets[number + 1], INITIAL] &= ~_ALONE


def mark_unaccented(
    tokens: numpy.ndarray, offsets: numpy.ndarray, lacks_accents: numpy.ndarray, vocab: Vocab
) -> bool:
    """Mark the sentences in which some word has lost its accents, and none has one. True if any."""
    opens = tokens[:, INITIAL] > 0
    opens[offsets[:-1]] = True  # What comes before a Doc's first word is no part of another Doc.
    sentences = opens.cumsum()
    is_suspect = numpy.bincount(sentences, lacks_accents) > 0
    places = is_suspect[sentences].nonzero()[0]
    orths, numbers = numpy.unique(tokens[places, ORTH], return_inverse=True)
    has_accent = numpy.array(
        [_HAS_ACCENT(vocab.strings[orth]) is not None for orth in orths.tolist()]
    )
    is_suspect[sentences[places[has_accent[numbers]]]] = False
    tokens[is_suspect[sentences], INITIAL] |= _UNACCENTED
    return bool(is_suspect.any())


@borrowing_kernel
def _mark_initial_words(tokens: numpy.ndarray, offsets: numpy.ndarray) -> None:
    for doc in range(len(offsets) - 1):
        # A sentence's first word may follow a dash, a quote, a bullet or whitespace.
        awaited, visible = True, 0
        for token in tokens[offsets[doc] : offsets[doc + 1]]:
            awaited |= token[INITIAL] == 1
            is_word = not (token[IS_PUNCT] or token[IS_SPACE] or token[POS] in _NOT_WORDS)
            token[INITIAL] = awaited and is_word
            awaited &= not is_word
            visible += not token[IS_SPACE]
        if visible == 1:
            for token in tokens[offsets[doc] : offsets[doc + 1]]:
                token[INITIAL] |= token[INITIAL] * _ALONE


@kernel
def number_types(
    tokens: numpy.ndarray, last_column: int, index: numpy.ndarray, known: int
) -> tuple[numpy.ndarray, numpy.ndarray]:
    """Number the tokens that agree up to and in that column, in the order first seen.

    index: a `hash_table` with so many `known` types, which gets the new ones.
    Returns each token's type, and those columns of the new types as a (columns, types) array.
    """
    types, firsts, count = (
        empty(len(tokens), numpy.int64),
        empty(len(tokens), numpy.int64),
        0,
    )
    for token in range(len(tokens)):
        key = EMPTY_HASH
        for column in range(last_column + 1):
            key = extend_hash(key, tokens[token, column])
        types[token] = get_value(index, key) - 1
        if types[token] < 0:
            types[token], firsts[count] = known + count, token
            count += 1
            set_value(index, key, known + count)
    new = empty((last_column + 1, count), numpy.uint64)
    for column in range(last_column + 1):
        for number in range(count):
            new[column, number] = tokens[firsts[number], column]
    return types, new


@borrowing_kernel
def lacks_tags(tokens: numpy.ndarray, offsets: numpy.ndarray, overwrite: bool) -> bool:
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


def read_words(types: numpy.ndarray, vocab: Vocab) -> tuple[list[str], list[Context]]:
    """The text and context of each new type from `number_types`."""
    orths, *tags = types[: INITIAL + 1].tolist()
    known, keys = _CONTEXTS.get, zip(*tags, strict=True)
    contexts = [known(key) or _context(key, vocab) for key in keys]
    return list(map(vocab.strings.__getitem__, orths)), contexts


def _context(key: tuple[int, ...], vocab: Vocab) -> Context:
    pos, morph, place = key
    features = vocab.strings[morph].strip("_")
    context = POS_NAMES[pos], features, place & 1 > 0, place & 2 > 0, place & 4 > 0
    if len(_CONTEXTS) >= _CACHED_CONTEXTS:
        _CONTEXTS.clear()
    _CONTEXTS[key] = context
    return context
