"""Fixed vectors for the pieces of words, and the unigram segmentation that finds them."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy
import srsly
from numpy import float32, int64, ndarray, uint32

from ..allocation import empty, zeros
from ..compiled import borrowing_kernel, inner_kernel, kernel
from ..hash_table import get_value, new_table, prefetch_value, set_value
from ..layers.spellings import EMPTY_HASH, extend_hash, spell, to_letters
from ..locking import locked_cached_property
from ..prefetch import prefetch_row

WORD_START = "▁"
N_VIEWS = 3
_WORD_START, _NEWLINE = ord(WORD_START), ord("\n")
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
        index = new_table(len(self.scores), uint32)
        _fill_index(index, to_letters(self.pieces + "\n"))
        return index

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

    def segment(self, word: str) -> ndarray:
        """The rows of the word's likeliest pieces."""
        return _rows(to_letters(_unshouted(word)), self._index, self.scores)

    def views(self, words: Sequence[str]) -> ndarray:
        """(n_words, N_VIEWS * width): the first piece, the last piece and the mean of all."""
        if any(map(str.isupper, words)):
            words = list(map(_unshouted, words))
        _, text, offsets = spell(words)
        return _views(text, offsets, self._index, self.scores, self.vectors, self.scale)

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


def _unshouted(word: str) -> str:
    return word.lower() if len(word) > _LONGEST_ACRONYM and word.isupper() else word


@borrowing_kernel
def _fill_index(index: ndarray, lines: ndarray) -> None:
    """Map each piece to its row, counted from 1."""
    key, row = EMPTY_HASH, 0
    for letter in lines:
        if letter == _NEWLINE:
            row += 1
            set_value(index, key, row)
            key = EMPTY_HASH
        else:
            key = extend_hash(key, letter)


@inner_kernel
def _segment(word: ndarray, index: ndarray, scores: ndarray, best: ndarray, work: ndarray) -> int:
    """Write the rows of the word's pieces into `work[0]`, and return their number.

    best: (len(word) + 2,) or more. work: four rows of that length.
    """
    # For each position: the best score of the word's rest, its first piece, and that piece's end.
    rows, text, choice, ends, end = work[0], work[1], work[2], work[3], len(word) + 1
    text[0], best[end] = _WORD_START, 0
    for place in range(len(word)):
        text[place + 1] = word[place]
    for start in range(end - 1, -1, -1):
        key = EMPTY_HASH
        for place in range(start, min(end, start + _LONGEST_PIECE)):
            key = extend_hash(key, text[place])
            prefetch_value(index, key)
    for start in range(end - 1, -1, -1):
        best[start], choice[start], ends[start] = best[start + 1] + _UNKNOWN_SCORE, -1, start + 1
        key = EMPTY_HASH
        for stop in range(start + 1, min(end, start + _LONGEST_PIECE) + 1):
            key = extend_hash(key, text[stop - 1])
            row = get_value(index, key) - 1
            if row >= 0 and best[stop] + scores[row] > best[start]:
                best[start], choice[start], ends[start] = best[stop] + scores[row], row, stop
    position = n_rows = 0
    while position < end:
        if choice[position] >= 0:
            rows[n_rows] = choice[position]
            n_rows += 1
        position = ends[position]
    return n_rows


@kernel
def _rows(word: ndarray, index: ndarray, scores: ndarray) -> ndarray:
    best, work = empty(len(word) + 2, float32), empty((4, len(word) + 2), int64)
    return work[0, : _segment(word, index, scores, best, work)]


@kernel
def _views(
    text: ndarray, offsets: ndarray, index: ndarray, scores: ndarray, vectors: ndarray, scale: float
) -> ndarray:
    best, work = empty(len(text) + 2, float32), empty((4, len(text) + 2), int64)
    width = vectors.shape[1]
    views = zeros((len(offsets) - 1, N_VIEWS * width), float32)
    for word in range(len(views)):
        n_rows = _segment(text[offsets[word] : offsets[word + 1]], index, scores, best, work)
        for piece in range(n_rows):
            prefetch_row(vectors, work[0, piece])
        for piece in range(n_rows):
            _add(vectors[work[0, piece]], float32(scale / n_rows), views[word, 2 * width :])
        if n_rows:
            _add(vectors[work[0, 0]], float32(scale), views[word])
            _add(vectors[work[0, n_rows - 1]], float32(scale), views[word, width:])
    return views


@inner_kernel
def _add(vector: ndarray, factor: float32, sums: ndarray) -> None:
    for k in range(len(vector)):
        sums[k] += factor * float32(vector[k])
