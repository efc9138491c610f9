"""The encoder: an embedder followed by bidirectional LSTM layers over each sentence."""

from collections.abc import Callable
from typing import Any

from numpy import ndarray
from spacy.util import registry
from thinc.api import Model

from ..annotations.batch import Batch
from ..layers.bilstm import BiLSTMStack, Sequences
from .adapters import Tok2Vec, as_tok2vec, as_word_model


@registry.architectures("spacy_hudep.SentenceLSTM.v1")
def build_sentence_lstm_v1(embed: Tok2Vec, depth: int, group_size: int = 32) -> Tok2Vec:
    """A word's vector depends on its sentence's words alone: not on whitespace, nor on the batch.

    embed: any embedder. Its width, a multiple of twice `group_size`, is the encoder's.
    group_size: how many LSTM units feed back to each other. Half the width is an ordinary LSTM.
    """
    return _build(embed, depth, group_size, coupled_gates=False)


@registry.architectures("spacy_hudep.SentenceLSTM.v2")
def build_sentence_lstm_v2(embed: Tok2Vec, depth: int, group_size: int = 32) -> Tok2Vec:
    """Like v1, but a cell forgets as much as it takes in, which saves a quarter of the work."""
    return _build(embed, depth, group_size, coupled_gates=True)


def _build(embed: Tok2Vec, depth: int, group_size: int, *, coupled_gates: bool) -> Tok2Vec:
    width = embed.get_dim("nO")
    stack = BiLSTMStack(
        width=width, depth=depth, group_size=group_size, coupled_gates=coupled_gates
    )
    layers = [as_word_model(embed), stack]
    model: Model = Model("sentence_lstm", forward, init=init, layers=layers, dims={"nO": width})
    return as_tok2vec(model, reads_sentences=True)


def forward(model: Model, batch: Batch, is_train: bool) -> tuple[ndarray, Callable]:
    embed, stack = model.layers
    X, backprop_embed = embed(batch, is_train)
    Y, backprop_stack = stack(Sequences(X, batch.starts), is_train)
    return Y, lambda dY: backprop_embed(backprop_stack(dY))


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    embed, stack = model.layers
    embed.initialize(X=X)
    stack.initialize()
