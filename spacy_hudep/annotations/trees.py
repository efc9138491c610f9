"""Dependency trees between Docs and arrays of arcs.

An array of arcs is (n_words, 2) int64: the distance in words to the head, which is 0 for a root,
and the label's number.
"""

import numpy
from numpy import int64, ndarray, uint64
from spacy.attrs import DEP, HEAD, SENT_START

from ..allocation import zeros
from ..compiled import kernel
from .batch import START, Batch
from .gold import Gold
from .sentences import token_marks


def read_heads(gold: Gold) -> ndarray:
    """(n_words,), each word's gold head as a word of `gold.batch`, or -1 where it is unknown.

    Crossing arcs are kept. An unannotated token is its own head in a Doc, but has no label.
    """
    batch, reference = gold.batch, gold.reference
    columns = reference.token_attributes([HEAD, DEP])[reference.tokens]
    known = gold.sources >= 0
    word_at = numpy.full(reference.n_tokens, -1, int64)
    word_at[reference.tokens[gold.sources[known]]] = numpy.flatnonzero(known)
    targets = word_at[reference.tokens + columns[:, 0].astype(int64)]
    heads = gold.aligned(numpy.where(columns[:, 1] != 0, targets, -1))
    sentence = (batch.marks == START).cumsum()
    return numpy.where(sentence[heads] == sentence, heads, -1)


def doubtful_starts(gold: Gold) -> ndarray:
    """(n_words,) bool: the gap before the word touches a part of a tree that reaches no root.

    spaCy derives sentences from the roots' subtrees, so it may be wrong about such a gap.
    """
    reference = gold.reference
    columns = reference.token_attributes([HEAD, DEP])
    tops = numpy.arange(len(columns)) + columns[:, 0].astype(int64)
    for _ in range(len(tops).bit_length()):
        tops = tops[tops]
    is_parsed = numpy.array([labels.any() for labels in reference.by_doc(columns[:, 1])], bool)
    is_loose = (columns[tops, 1] == 0) & numpy.repeat(
        is_parsed, numpy.diff(reference.token_offsets)
    )
    is_loose = is_loose[reference.tokens]
    return gold.aligned(is_loose | numpy.roll(is_loose, 1), False)


def write_trees(batch: Batch, arcs: ndarray, labels: ndarray) -> None:
    """labels: the hashes of the labels, and then a root's and whitespace's.

    Whitespace hangs from a neighbour.
    """
    marks = batch.marks
    if batch.has_whitespace:
        marks = token_marks(batch, batch.token_attributes([SENT_START])[:, 0])
    batch.write([HEAD, DEP], _columns(arcs, labels, batch.tokens, marks))


@kernel
def _columns(arcs: ndarray, labels: ndarray, tokens: ndarray, marks: ndarray) -> ndarray:
    root, filler = labels[-2], labels[-1]
    columns = zeros((len(marks), 2), uint64)
    for word in range(len(arcs)):
        distance = arcs[word, 0]
        columns[tokens[word], 0] = uint64(tokens[word + distance] - tokens[word])
        columns[tokens[word], 1] = labels[arcs[word, 1]] if distance else root
    host = -1
    for token in range(len(marks)):
        if marks[token] == START:
            # The sentence's first word, which a Doc of nothing but whitespace does not have.
            host = token
            while host < len(marks) and not columns[host, 1]:
                host += 1
                if host < len(marks) and marks[host] == START:
                    host = len(marks)
        if columns[token, 1]:
            host = token
        elif host < len(marks):
            columns[token, 0], columns[token, 1] = uint64(host - token), filler
        else:
            columns[token, 1] = root
    return columns
