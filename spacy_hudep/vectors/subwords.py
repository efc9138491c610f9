"""Fixed vectors for the pieces of words, and the unigram segmentation that finds them."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy
import srsly
from numpy import float32, ndarray, uint64

from ..compiled import inline_kernel, kernel
from ..layers.spellings import EMPTY_HASH, code_points, extend_hash

WORD_START = "▁"
N_VIEWS = 3
_LONGEST_PIECE = 16
_UNKNOWN_SCORE = -30.0
_LONGEST_ACRONYM = 4


class Subwords:
    """A table of pieces as in SentencePiece's unigram model (Kudo 2018).

    pieces: their text, one a line, with `WORD_START` in front of those that begin a word.
    scores: (n_pieces,) float32 log probabilities.
    vectors: (n_pieces, width) int8.
    scale: what one unit of `vectors` stands for.
    """

    def __init__(self, pieces: str, scores: ndarray, vectors: ndarray, scale: float) -> None:
        self.pieces, self.scores, self.vectors, self.scale = pieces, scores, vectors, scale

    @cached_property
    def _index(self) -> ndarray:
        return _build_index(code_points([self.pieces + "\n"])[0], len(self.scores))

    @cached_property
    def lengths(self) -> ndarray:
        """(n_pieces,), the letters in each piece."""
        return numpy.array(
            [len(piece) for piece in self.pieces.replace(WORD_START, "").split("\n")]
        )

    @cached_property
    def checksum(self) -> int:
        """Tells tables apart, from a sample of their rows."""
        return zlib.crc32(self.vectors[::97].tobytes())

    def segment(self, words: Sequence[str]) -> tuple[ndarray, ndarray]:
        """Return the rows of the words' likeliest pieces, and each word's offset among them."""
        marked = [
            WORD_START + (word.lower() if len(word) > _LONGEST_ACRONYM and word.isupper() else word)
            for word in words
        ]
        return _segment(*code_points(marked), self._index, self.scores)

    def views(self, words: Sequence[str]) -> ndarray:
        """(n_words, N_VIEWS * width): the first piece, the last piece and the mean of all."""
        views = _views(*self.segment(words), self.vectors, self.scale)
        return views.reshape(len(words), N_VIEWS * self.vectors.shape[1])

    def to_bytes(self) -> bytes:
        names = ("pieces", "scores", "vectors", "scale")
        return srsly.msgpack_dumps({name: getattr(self, name) for name in names})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Subwords":
        table = cls(**srsly.msgpack_loads(data))
        if not table.pieces.count("\n") + 1 == len(table.scores) == len(table.vectors):
            raise ValueError("The subword table's pieces, scores and vectors differ in number.")
        return table

    def __reduce__(self) -> tuple[Any, tuple[bytes]]:
        return Subwords.from_bytes, (self.to_bytes(),)


@inline_kernel
def _slot(index: ndarray, key: Any) -> Any:
    """Where `key` is, or belongs, in an open-addressing table of (key, row + 1) pairs."""
    mask = uint64(len(index) - 1)
    slot = key & mask
    while index[slot, 1] and index[slot, 0] != key:
        slot = (slot + uint64(1)) & mask
    return slot


@kernel
def _build_index(lines: ndarray, n_pieces: int) -> ndarray:
    size = 2
    while 3 * size < 4 * n_pieces:
        size *= 2
    index = numpy.zeros((size, 2), uint64)
    key, row = EMPTY_HASH, 0
    for letter in lines:
        if letter == ord("\n"):
            row += 1
            slot = _slot(index, key)
            index[slot, 0], index[slot, 1] = key, row
            key = EMPTY_HASH
        else:
            key = extend_hash(key, letter)
    return index


@kernel
def _segment(
    text: ndarray, offsets: ndarray, index: ndarray, scores: ndarray
) -> tuple[ndarray, ndarray]:
    # For each position: the best score of the word's rest, its first piece, and that piece's end.
    best = numpy.zeros(len(text) + 1, float32)
    choice, ends = numpy.empty(len(text), numpy.int64), numpy.empty(len(text), numpy.int64)
    rows, row_offsets = numpy.empty(len(text), numpy.int64), numpy.zeros(len(offsets), numpy.int64)
    n_rows = 0
    for word in range(len(offsets) - 1):
        first, end = offsets[word], offsets[word + 1]
        for start in range(end - 1, first - 1, -1):
            best[start], choice[start], ends[start] = (
                best[start + 1] + _UNKNOWN_SCORE,
                -1,
                start + 1,
            )
            key = EMPTY_HASH
            for stop in range(start + 1, min(end, start + _LONGEST_PIECE) + 1):
                key = extend_hash(key, text[stop - 1])
                row = numpy.int64(index[_slot(index, key), 1]) - 1
                if row >= 0 and best[stop] + scores[row] > best[start]:
                    best[start], choice[start], ends[start] = best[stop] + scores[row], row, stop
        position = first
        while position < end:
            if choice[position] >= 0:
                rows[n_rows] = choice[position]
                n_rows += 1
            position = ends[position]
        row_offsets[word + 1] = n_rows
    return rows, row_offsets


@kernel
def _views(rows: ndarray, offsets: ndarray, vectors: ndarray, scale: float) -> ndarray:
    views = numpy.zeros((len(offsets) - 1, N_VIEWS, vectors.shape[1]), float32)
    for word in range(len(views)):
        first, end = offsets[word], offsets[word + 1]
        for piece in range(first, end):
            row, share = rows[piece], float32(scale / (end - first))
            for k in range(vectors.shape[1]):
                views[word, 2, k] += share * float32(vectors[row, k])
        if end > first:
            for view, row in enumerate((rows[first], rows[end - 1])):
                for k in range(vectors.shape[1]):
                    views[word, view, k] = float32(scale) * float32(vectors[row, k])
    return views
