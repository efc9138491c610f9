"""An embedding of a word's spelling: hashed form, shape, prefixes and suffixes."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy import float32, ndarray
from thinc.api import Model

from ..allocation import empty, zeros
from ..compiled import inner_kernel, kernel
from ..prefetch import prefetch_row
from .spellings import EMPTY_HASH, extend_hash, spell

_PREFIXES = (2, 3, 4, 6)
_N_SUFFIXES = 6
_N_FEATURES = 2 + len(_PREFIXES) + _N_SUFFIXES
_SHAPE = _N_FEATURES - 1
# The form, its prefixes, and its suffixes of more than three letters.
_TELLS_NAME = [*range(1 + len(_PREFIXES)), *range(1 + len(_PREFIXES) + 3, _SHAPE)]
# Within a kernel, `ord` would compile Numba's strings.
_SIGMA, _FINAL_SIGMA, _CAPITAL, _SMALL, _ZERO, _NINE, _A, _Z = map(ord, "σςXx09az")


def HashedSpelling(
    *, rows: int, width: int, feature_dropout: float, name_dropout: float
) -> Model[list[str], ndarray]:
    """Give each word `2 * width` numbers from one table of `rows` rows.

    The first half sums the lower-case form and its prefixes, which tell what the word means.
    The second sums its suffixes and its shape, which tell how it is inflected.
    feature_dropout: the share of features, the shape apart, that a training step hides.
    name_dropout: the share of capitalised words of which it hides all but the shape and the ending.
    """
    return Model(
        "hashed_spelling",
        forward,
        init=init,
        dims={"nO": 2 * width, "nV": rows},
        params={"E": None},
        attrs={"feature_dropout": feature_dropout, "name_dropout": name_dropout},
    )


def forward(model: Model, words: list[str], is_train: bool) -> tuple[ndarray, Callable]:
    table: Any = model.get_param("E")
    ids = _features(*spell(words), len(table))
    if is_train:
        hidden = numpy.random.random((len(ids), _SHAPE)) < model.attrs["feature_dropout"]
        is_capitalised = numpy.fromiter((word[:1].isupper() for word in words), bool, len(words))
        is_nameless = is_capitalised & (numpy.random.random(len(ids)) < model.attrs["name_dropout"])
        hidden[numpy.ix_(is_nameless, _TELLS_NAME)] = True
        ids[:, :_SHAPE][hidden] = -1

    def backprop(dY: ndarray) -> None:
        if not model.has_grad("E"):
            model.set_grad("E", numpy.zeros_like(table))
        _scatter(numpy.ascontiguousarray(dY).reshape(len(ids), 2, -1), ids, model.get_grad("E"))

    return _gather(table, ids).reshape(len(ids), model.get_dim("nO")), backprop


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    table: Any = numpy.random.normal(0, 0.05, (model.get_dim("nV"), model.get_dim("nO") // 2))
    model.set_param("E", table.astype(float32))


@inner_kernel
def _one_sigma(lower: int) -> int:
    return _SIGMA if lower == _FINAL_SIGMA else lower


@inner_kernel
def _letter_class(letter: int, lower: int) -> int:
    if letter != lower:
        return _CAPITAL
    if _ZERO <= letter <= _NINE:
        return _ZERO
    if _A <= letter <= _Z or 0xC0 <= letter < 0x2000:
        return _SMALL
    is_pictograph = 0x2600 <= letter < 0x2800 or letter >= 0x1F000
    return 0x1F600 if is_pictograph else letter


@kernel
def _features(lower: ndarray, text: ndarray, offsets: ndarray, n_rows: int) -> ndarray:
    """(n_words, _N_FEATURES) rows of the table: form, prefixes, suffixes, shape. -1 is none."""
    hashes = zeros(_N_FEATURES, numpy.uint64)
    ids = empty((len(offsets) - 1, _N_FEATURES), numpy.int32)
    for word in range(len(ids)):
        first, end = offsets[word], offsets[word + 1]
        for feature in range(_N_FEATURES):
            hashes[feature] = 0
        form = shape = suffix = EMPTY_HASH
        last_class, run = -1, 0
        for k in range(first, end):
            kind = _letter_class(text[k], _one_sigma(lower[k]))
            form = extend_hash(form, kind if kind == _ZERO else _one_sigma(lower[k]))
            for slot in range(len(_PREFIXES)):
                if k - first + 1 == _PREFIXES[slot]:
                    hashes[1 + slot] = form
            run = run + 1 if kind == last_class else 1
            last_class = kind
            if run <= (4 if kind == _ZERO else 2):
                shape = extend_hash(shape, kind)
        for k in range(min(_N_SUFFIXES, end - first)):
            suffix = extend_hash(suffix, _one_sigma(lower[end - 1 - k]))
            hashes[1 + len(_PREFIXES) + k] = suffix
        hashes[0], hashes[_SHAPE] = form, shape
        for feature in range(_N_FEATURES):
            row = extend_hash(hashes[feature], feature) % numpy.uint64(n_rows)
            ids[word, feature] = numpy.int32(row) if hashes[feature] else -1
    return ids


@kernel
def _gather(table: ndarray, ids: ndarray) -> ndarray:
    sums = zeros((len(ids), 2, table.shape[1]), table.dtype)
    for word in range(len(ids)):
        for row in ids[min(word + 1, len(ids) - 1)]:
            prefetch_row(table, row)
        for feature in range(_N_FEATURES):
            row, half = ids[word, feature], int(feature > len(_PREFIXES))
            if row >= 0:
                for k in range(table.shape[1]):
                    sums[word, half, k] += table[row, k]
    return sums


@kernel
def _scatter(d_sums: ndarray, ids: ndarray, d_table: ndarray) -> None:
    for word in range(len(ids)):
        for feature in range(_N_FEATURES):
            row, half = ids[word, feature], int(feature > len(_PREFIXES))
            if row >= 0:
                for k in range(d_table.shape[1]):
                    d_table[row, k] += d_sums[word, half, k]
