"""The entity recognizer's own layers, which see layout and the rest of the document."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy import ndarray
from spacy.util import registry
from thinc.api import Model

from ..annotations.batch import Batch
from ..annotations.gaps import N_GAPS, PLAIN, read_gaps
from ..annotations.mentions import find_mentions
from ..layers.bilstm import BiLSTMStack, Sequences
from ..layers.dense import Dense
from ..layers.rows import add_to_rows, sum_by_row
from ..layers.shared_evidence import share_evidence
from .adapters import Tok2Vec, as_tok2vec, as_word_model


@registry.architectures("spacy_hudep.NameContext.v1")
def build_name_context_v1(
    tok2vec: Tok2Vec, width: int = 128, depth: int = 1, context_dropout: float = 0.2
) -> Tok2Vec:
    """Narrow `tok2vec`'s vectors to `width`, add to them, and run `depth` LSTM layers.

    A word beside a tab or a line break gets a vector for that. A capitalised word gets the mean of
    its other mentions in the Doc, and of the Doc's other capitalised words.

    context_dropout: the share of the Docs that training shows without those means, as a sentence
        on its own would be. At 1 they are never used.
    """
    stack = BiLSTMStack(width=width, depth=depth, group_size=32, coupled_gates=True)
    model: Model = Model(
        "name_context",
        forward,
        init=init,
        layers=[as_word_model(tok2vec), Dense(width), Dense(width, 2 * width), stack],
        dims={"nO": width},
        params={"gaps": None},
        attrs={"context_dropout": context_dropout},
    )
    return as_tok2vec(model, reads_sentences=True)


def forward(model: Model, batch: Batch, is_train: bool) -> tuple[ndarray, Callable]:
    encoder, narrow, _, stack = model.layers
    X, backprop_encoder = encoder(batch, is_train)
    H, backprop_narrow = narrow(X, is_train)
    backprop_context = _add_context(model, H, batch, is_train)
    backprop_gaps = _add_gaps(model, H, batch)
    Y, backprop_stack = stack(Sequences(H, batch.starts), is_train)

    def backprop(dY: ndarray) -> None:
        dH = backprop_stack(dY)
        backprop_gaps(dH)
        backprop_context(dH)
        backprop_encoder(backprop_narrow(dH))

    return Y, backprop


def _add_context(model: Model, H: ndarray, batch: Batch, is_train: bool) -> Callable:
    """Both this and the function that it returns work in place."""
    words, groups, docs = find_mentions(batch)
    rate = model.attrs["context_dropout"]
    kept: Any = (numpy.random.random(len(batch)) >= rate)[docs, None] if is_train else rate < 1
    if not len(words):
        return lambda dH: None
    evidence, backprop_evidence = share_evidence(H.take(words, axis=0), groups, docs)
    if kept is not True:
        evidence *= kept
    added, backprop_added = model.layers[2](evidence, is_train)
    add_to_rows(H, words, added)

    def backprop(dH: ndarray) -> None:
        dH[words] += backprop_evidence(backprop_added(dH[words]) * kept)

    return backprop


def _add_gaps(model: Model, H: ndarray, batch: Batch) -> Callable:
    """The table has a row for each kind of gap before a word, and then for each after one."""
    if not batch.has_whitespace:
        return lambda dH: None
    table, gaps = model.get_param("gaps"), read_gaps(batch)
    (after_gap,) = (gaps != PLAIN).nonzero()
    sides = [(after_gap, gaps[after_gap]), (after_gap - 1, N_GAPS + gaps[after_gap])]
    for words, rows in sides:
        add_to_rows(H, words, table[rows])

    def backprop(dH: ndarray) -> None:
        for words, rows in sides:
            model.inc_grad("gaps", sum_by_row(dH[words], rows, len(table)))

    return backprop


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    encoder, narrow, context, stack = model.layers
    encoder.initialize(X=X)
    narrow.initialize(X=numpy.empty((0, encoder.get_dim("nO"))))
    context.initialize()
    stack.initialize()
    model.set_param("gaps", model.ops.alloc2f(2 * N_GAPS, model.get_dim("nO")))
