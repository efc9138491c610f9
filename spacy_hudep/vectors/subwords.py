"""Fixed vectors for the pieces of words, and the unigram segmentation that finds them."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy
import srsly
from numpy import float32, ndarray, uint64

from ..compiled import kernel
from ..hash_table import get_value, new_table, set_value
from ..layers.spellings import EMPTY_HASH, code_points, extend_hash
from ..locking import locked_cached_property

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

    @locked_cached_property
    def _index(self) -> ndarray:
        return _build_index(code_points([self.pieces + "\n"])[0], len(self.scores))

    @locked_cached_property
    def lengths(self) -> ndarray:
        """(n_pieces,), the letters in each piece."""
        return numpy.array(
            [len(piece) for piece in self.pieces.replace(WORD_START, "").split("\n")]
        )

    @locked_cached_property
    def checksum(self) -> int:
        """Tells tables apart."""
        total = zlib.crc32(f"{self.scale} {self.pieces}".encode())
        for array in (self.scores, self.vectors):
            total = zlib.crc32(numpy.ascontiguousarray(array).data, total)
        return total

    def has_checksum(self, checksum: int) -> bool:
        """Encoders saved by release 0.1.0 know their table by a sample of its rows."""
        return checksum == zlib.crc32(self.vectors[::97].tobytes()) or checksum == self.checksum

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


@kernel
def _build_index(lines: ndarray, n_pieces: int) -> ndarray:
    """A hash table from each piece to its row, counted from 1."""
    index = new_table(n_pieces, uint64)
    key, row = EMPTY_HASH, 0
    for letter in lines:
        if letter == ord("\n"):
            row += 1
            set_value(index, key, row)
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
                row = get_value(index, key) - 1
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
