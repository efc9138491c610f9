"""Entities between Docs and BILOU tags.

Tag 0 is outside. The entity type number `t` has the tags `1 + 4 * t + position`.
"""

import numpy
from numpy import int64, ndarray, uint64
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.util import filter_spans

from ..allocation import empty
from ..compiled import inner_kernel, kernel
from .batch import START, Batch
from .gold import Gold
from .iob import IOB_BEGIN, IOB_INSIDE, IOB_OUTSIDE, IOB_UNSET

_FIRST, _MIDDLE, _LAST, _ONLY = range(4)


def legal_pairs(n_types: int) -> ndarray:
    """(n_tags, n_tags) bool: whether the row's tag may be followed by the column's."""
    tags = numpy.arange(1 + 4 * n_types)
    kind, position = numpy.divmod(tags - 1, 4)
    is_open = (tags > 0) & numpy.isin(position, (_FIRST, _MIDDLE))
    continues = (tags > 0) & numpy.isin(position, (_MIDDLE, _LAST))
    return numpy.where(is_open[:, None], continues & (kind[:, None] == kind), ~continues)


def read_tags(gold: Gold, iob: ndarray, types: ndarray) -> ndarray:
    """(n_words,) gold tags, -1 where unknown, from each reference word's IOB and type number."""
    reference = gold.reference
    continues = (iob == IOB_INSIDE) & (reference.marks != START) & (numpy.roll(types, 1) == types)
    is_open = numpy.append(continues[1:], False)
    position = numpy.where(
        continues, numpy.where(is_open, _MIDDLE, _LAST), numpy.where(is_open, _FIRST, _ONLY)
    )
    tags = numpy.where(types >= 0, 1 + 4 * types + position, -1)
    return gold.aligned(numpy.where(iob == IOB_OUTSIDE, 0, tags))


def read_spans(batch: Batch, key: str) -> tuple[ndarray, ndarray]:
    """A span group as each word's `ENT_IOB` and `ENT_TYPE` would show it."""
    iob, types = numpy.full(batch.n_tokens, IOB_UNSET), numpy.zeros(batch.n_tokens, uint64)
    for doc, doc_iob, doc_types in zip(batch, batch.by_doc(iob), batch.by_doc(types), strict=True):
        if key in doc.spans:
            doc_iob[:] = IOB_OUTSIDE
            for span in filter_spans(span for span in doc.spans[key] if len(span)):
                doc_iob[span.start : span.end], doc_iob[span.start] = IOB_INSIDE, IOB_BEGIN
                doc_types[span.start : span.end] = span.label
    return batch.to_words(iob), batch.to_words(types)


def find_spans(batch: Batch, tags: ndarray) -> ndarray:
    """(n_spans, 4): each entity's Doc, its first token and its end there, and its type number."""
    (words,) = tags.nonzero()
    kinds, positions = numpy.divmod(tags[words] - 1, 4)
    opens = (positions == _FIRST) | (positions == _ONLY)
    firsts, lasts = words[opens], words[positions >= _LAST]
    docs = batch.word_offsets.searchsorted(firsts, "right") - 1
    offsets = batch.token_offsets[docs]
    bounds = batch.tokens[firsts] - offsets, batch.tokens[lasts] + 1 - offsets
    return numpy.array([docs, *bounds, kinds[opens]]).T


def find_openings(tags: ndarray, kind: int) -> list[int]:
    """The first word of each entity of one type number."""
    first = 1 + 4 * kind
    return ((tags == first + _FIRST) | (tags == first + _ONLY)).nonzero()[0].tolist()


def drop_first_word(tags: ndarray, word: int) -> None:
    """Take the word that opens an entity out of it."""
    kind, position = divmod(tags[word] - 1, 4)
    if position == _FIRST:
        first = 1 + 4 * kind
        tags[word + 1] = first + (_ONLY if tags[word + 1] == first + _LAST else _FIRST)
    tags[word] = 0


def read_preset(batch: Batch, types: ndarray) -> ndarray:
    """(n_words,): the tag of a word that is taken, and -1 for one that is free.

    Entities and blocked tokens are taken. A preset "outside" is not binding, since assigning
    `doc.ents` puts it on all other tokens. An entity of one of `types` has its own tags, so that a
    second run decodes the same path, and any other has the tag 0.
    """
    columns = batch.token_attributes([ENT_IOB, ENT_TYPE])
    return _preset_tags(columns, batch.tokens, batch.marks, types)


@inner_kernel
def _is_taken(columns: ndarray, token: int) -> bool:
    return int64(columns[token, 0]) in (IOB_INSIDE, IOB_BEGIN)


@kernel
def _preset_tags(columns: ndarray, tokens: ndarray, marks: ndarray, types: ndarray) -> ndarray:
    tags = empty(len(tokens), int64)
    for word, token in enumerate(tokens):
        tags[word] = 0 if _is_taken(columns, token) else -1
        for kind in range(len(types) if tags[word] == 0 else 0):
            if types[kind] == columns[token, 1]:
                tag = 1 + 4 * kind
                may_continue = columns[token, 0] == IOB_INSIDE and marks[word] != START
                if may_continue and tags[word - 1] in (tag + _ONLY, tag + _LAST):
                    tags[word - 1] = tag + (_FIRST if tags[word - 1] == tag + _ONLY else _MIDDLE)
                    tags[word] = tag + _LAST
                else:
                    tags[word] = tag + _ONLY
    return tags


def write_entities(batch: Batch, tags: ndarray, types: ndarray) -> None:
    """Add entities to those that the Docs have. types: the hashes of the types' names."""
    columns = batch.token_attributes([ENT_IOB, ENT_TYPE])
    _fill(columns, tags, types, batch.tokens)
    batch.write([ENT_IOB, ENT_TYPE], columns)


@kernel
def _fill(columns: ndarray, tags: ndarray, types: ndarray, tokens: ndarray) -> None:
    for token in range(len(columns)):
        if columns[token, 0] == IOB_UNSET:
            columns[token, 0] = IOB_OUTSIDE
    for word in range(len(tags)):
        if tags[word] and not _is_taken(columns, tokens[word]):
            kind, position = divmod(tags[word] - 1, 4)
            opens = position in (_FIRST, _ONLY)
            for token in range(tokens[word] if opens else tokens[word - 1] + 1, tokens[word] + 1):
                columns[token, 0] = uint64(IOB_BEGIN if opens else IOB_INSIDE)
                columns[token, 1] = types[kind]
