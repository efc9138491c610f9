"""The light sentence boundary scorer: a small network over the words and gaps near each word."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy
from numpy import ndarray
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from ..allocation import zeros
from ..annotations.batch import Batch
from ..annotations.layout import N_HINTS, N_KINDS, N_LAYOUTS, PARAGRAPH, read_layout
from ..compiled import kernel
from ..layers.derived import Derived
from ..layers.feedforward import feedforward
from ..layers.rows import sum_by_row
from .adapters import Tok2Vec, as_word_model

_GAPS_AT_ONCE = 1024

# A batch, its layout, and the words to ask about.
Gaps: TypeAlias = tuple[Batch, ndarray, ndarray]
# Gives each of those words two scores: it continues a sentence, or it starts one.
BoundaryScorer: TypeAlias = Model[Gaps, ndarray]


@registry.architectures("spacy_hudep.BoundaryScorer.v1")
def build_boundary_scorer_v1(embed: Tok2Vec, window: int, hidden_width: int) -> BoundaryScorer:
    """window: how many words it reads on each side of a gap, within the paragraph."""
    scorer = feedforward(hidden_width)
    scorer.get_ref("output").set_dim("nO", 2)
    return Model(
        "boundary_scorer",
        forward,
        init=init,
        layers=[as_word_model(embed), scorer],
        dims={"window": window},
        params={"layouts": None},
        attrs={"layout_vectors": Derived()},
    )


def forward(model: Model, gaps: Gaps | list[Doc], is_train: bool) -> tuple[ndarray, Callable]:
    if isinstance(gaps, list):  # `spacy debug model` passes Docs.
        batch = Batch.of(gaps)
        gaps = batch, *read_layout(batch)
    (batch, layout, asked), (embed, scorer) = gaps, model.layers
    layouts = model.attrs["layout_vectors"].get(
        model, lambda: _layout_parts(model) @ model.get_param("layouts")
    )
    words, backprop_embed = embed(batch, is_train)
    step = len(asked) if is_train else _GAPS_AT_ONCE
    scores = numpy.empty((len(asked), 2), words.dtype)
    for first in range(0, len(asked), step):
        part = slice(first, first + step)
        windows, rows = _windows(words, layouts, layout, asked[part], model.get_dim("window"))
        scores[part], backprop_scorer = scorer(windows.reshape(len(rows), -1), is_train)

    def backprop(d_scores: ndarray) -> None:
        d_windows = backprop_scorer(d_scores).reshape(rows.size, -1)
        d_words = sum_by_row(d_windows, rows.ravel(), len(words))
        model.inc_grad("layouts", _layout_parts(model).T @ sum_by_row(d_words, layout, N_LAYOUTS))
        backprop_embed(d_words)

    return scores, backprop


def _layout_parts(model: Model) -> ndarray:
    """(N_LAYOUTS, n_rows): 1 for the rows of the weights that add up to a layout's vector.

    They are its kind's and its hints'. Weights of release 0.1.0 have no rows for hints.
    """
    hints, kinds = numpy.divmod(numpy.arange(N_LAYOUTS)[:, None], N_KINDS)
    parts = numpy.c_[kinds == numpy.arange(N_KINDS), hints >> numpy.arange(N_HINTS) & 1]
    return parts[:, : len(model.get_param("layouts"))].astype("float32")


@kernel
def _windows(
    words: ndarray, layouts: ndarray, layout: ndarray, asked: ndarray, window: int
) -> tuple[ndarray, ndarray]:
    """The vectors around the gap before each word asked about, and whose they are."""
    windows = zeros((len(asked), 2 * window, words.shape[1]), words.dtype)
    rows = numpy.full((len(asked), 2 * window), -1, numpy.int64)
    for gap, word in enumerate(asked):
        left, right = word, word + 1
        while left > word - window and layout[left] != PARAGRAPH:
            left -= 1
        while right < min(word + window, len(words)) and layout[right] != PARAGRAPH:
            right += 1
        for row in range(left, right):
            slot, kind = row - word + window, layout[row]
            rows[gap, slot] = row
            for k in range(words.shape[1]):
                windows[gap, slot, k] = words[row, k] + layouts[kind, k]
    return windows, rows


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    """X: the training Docs."""
    embed, scorer = model.layers
    embed.initialize(X=X)
    shape = N_KINDS + N_HINTS, embed.get_dim("nO")
    layouts: Any = numpy.random.normal(0, 0.1, shape).astype("float32")
    model.set_param("layouts", layouts)
    scorer.initialize(X=numpy.zeros((1, 2 * model.get_dim("window") * layouts.shape[1]), "float32"))
