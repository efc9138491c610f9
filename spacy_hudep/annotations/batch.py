"""A batch of Docs seen as one array of words, with whitespace left out and sentences marked."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy
from numpy import int64, ndarray
from spacy.attrs import IS_SPACE, ORTH, SENT_START
from spacy.tokens import Doc

from ..allocation import empty
from ..compiled import borrowing_kernel, kernel

# The network reads about this many words at a time, so that its arrays stay in the CPU's cache.
PART_WORDS = 512
START, UNDECIDED, INSIDE = 1, 0, -1
_ATTRIBUTES = [ORTH, IS_SPACE, SENT_START]
_NO_TOKENS = numpy.empty(0, "uint64")


class Batch(list[Doc]):
    """It is also the list of its Docs, so any spaCy model accepts it.

    Tokens are numbered through all the Docs, and so are words, the tokens that are not whitespace.

    token_offsets, word_offsets: (n_docs + 1,), where each Doc begins.
    tokens: (n_words,), each word's token.
    hashes: (n_words,), the hash of each word's text.
    marks: (n_words,), `START`, `INSIDE` or `UNDECIDED`: whether a sentence begins at the word.
    starts: (n_sentences + 1,), the offsets of the sentences that `marks` makes.

    Batches with the same tokens share these arrays, so never edit one in place.
    """

    n_tokens: int
    n_words: int
    has_whitespace: bool
    token_offsets: ndarray
    word_offsets: ndarray
    tokens: ndarray
    hashes: ndarray
    marks: ndarray
    starts: ndarray
    # The parts of one batch share the attributes that they read, so that each is read once.
    _columns: dict[Any, ndarray] | None = None

    def __init__(self, docs: Iterable[Doc]) -> None:
        super().__init__(docs)
        columns = self.token_attributes(_ATTRIBUTES).tobytes()
        self.__dict__.update(_read_words(columns, tuple(map(len, self))))

    @classmethod
    def of(cls, docs: Iterable[Doc]) -> "Batch":
        return docs if isinstance(docs, Batch) else cls(docs)

    def mark(self, marks: ndarray) -> None:
        """Replace the sentence boundaries. The Docs are not changed."""
        self.marks, self.starts = marks, _find_starts(marks)

    def token_attributes(self, names: list[Any]) -> ndarray:
        """(n_tokens, n_names) uint64, as from `Doc.to_array`."""
        if len(self) == 1:
            joined = self[0].to_array(names)
        else:
            joined = numpy.concatenate([doc.to_array(names) for doc in self] or [_NO_TOKENS])
        return joined if joined.ndim == 2 else joined.reshape(-1, len(names))

    def attribute(self, name: Any) -> ndarray:
        """(n_words,) uint64: a token attribute such as "LOWER" or `spacy.attrs.POS`."""
        columns = {} if self._columns is None else self._columns
        if name not in columns:
            columns[name] = self.token_attributes([name])
        return columns[name].take(self.tokens)

    def write(self, names: list[Any], values: ndarray) -> None:
        """Set token attributes in the Docs from a (n_tokens, n_names) uint64 array."""
        for number, rows in enumerate(self.by_doc(values)):
            self[number].from_array(names, rows)

    def by_doc(self, token_values: ndarray) -> list[ndarray]:
        if len(self) == 1:
            return [token_values]
        offsets = self.token_offsets.tolist()
        return [token_values[first:end] for first, end in pairwise(offsets)]

    def to_tokens(self, word_values: ndarray, whitespace: Any = 0) -> ndarray:
        """Spread one row per word to one row per token."""
        if not self.has_whitespace:
            return word_values
        values = numpy.empty((self.n_tokens, *word_values.shape[1:]), word_values.dtype)
        values[:] = whitespace
        values[self.tokens] = word_values
        return values

    def to_words(self, token_values: ndarray) -> ndarray:
        return token_values.take(self.tokens, axis=0) if self.has_whitespace else token_values

    def map_parts(self, function: Callable[[slice, "Batch"], ndarray]) -> ndarray:
        """Join the rows that `function` gives for runs of sentences of about `PART_WORDS` words.

        It gets a run's slice of the words, and the run as a batch that serves for reading words
        and sentences, not for writing to the Docs.
        """
        if self.n_words <= PART_WORDS:
            return function(slice(None), self)
        n_parts = -(-self.n_words // PART_WORDS)
        cuts = self.starts.searchsorted([self.n_words * n // n_parts for n in range(n_parts + 1)])
        joined = None
        columns: dict[Any, ndarray] = {}
        for first, end in pairwise(dict.fromkeys(cuts.tolist())):
            words = slice(self.starts[first], self.starts[end])
            rows = function(words, self._part(words, self.starts[first : end + 1], columns))
            if joined is None:
                joined = numpy.empty((self.n_words, *rows.shape[1:]), rows.dtype)
            joined[words] = rows
        assert joined is not None
        return joined

    def _part(self, words: slice, starts: ndarray, columns: dict[Any, ndarray]) -> "Batch":
        part = Batch.__new__(Batch)
        part.extend(self)
        part.__dict__.update(self.__dict__, _columns=columns)
        part.tokens, part.hashes = self.tokens[words], self.hashes[words]
        part.marks, part.starts = self.marks[words], starts - starts[0]
        part.n_words = len(part.tokens)
        part.has_whitespace = part.n_words < part.n_tokens
        return part


@lru_cache(maxsize=1)
def _read_words(columns: bytes, lengths: tuple[int, ...]) -> dict[str, Any]:
    """A batch's fields, from its Docs' `_ATTRIBUTES`.

    One component after another asks for the same. The key is all that they depend on, so the
    answer is never stale, and it keeps no Doc alive.
    """
    offsets, n_tokens = numpy.array([0, *accumulate(lengths)], int64), sum(lengths)
    found, word_offsets = numpy.empty((3, n_tokens), int64), numpy.empty(len(offsets), int64)
    rows = numpy.ndarray((n_tokens, len(_ATTRIBUTES)), int64, columns)
    n_words = _find_words(rows, offsets, found, word_offsets)
    marks = found[2, :n_words]
    return {
        "n_tokens": n_tokens,
        "n_words": n_words,
        "has_whitespace": n_words < n_tokens,
        "token_offsets": offsets,
        "word_offsets": word_offsets,
        "tokens": found[0, :n_words],
        "hashes": found[1, :n_words].view(numpy.uint64),
        "marks": marks,
        "starts": _find_starts(marks),
    }


@borrowing_kernel
def _find_words(
    columns: ndarray, token_offsets: ndarray, found: ndarray, word_offsets: ndarray
) -> int:
    """Fill the rows of `found` with the words' tokens, hashes and marks, and count the words."""
    n_words = word_offsets[0] = 0
    for doc in range(len(token_offsets) - 1):
        # A sentence that begins with whitespace begins, for us, at the next word.
        pending = True
        for token in range(token_offsets[doc], token_offsets[doc + 1]):
            mark = columns[token, 2]
            pending |= mark == START
            if not columns[token, 1]:
                found[0, n_words], found[1, n_words] = token, columns[token, 0]
                found[2, n_words] = START if pending else mark
                n_words += 1
                pending = False
        word_offsets[doc + 1] = n_words
    return n_words


@kernel
def _find_starts(marks: ndarray) -> ndarray:
    starts = empty(len(marks) + 1, int64)
    n_sentences = 0
    for word in range(len(marks)):
        if marks[word] == START:
            starts[n_sentences] = word
            n_sentences += 1
    starts[n_sentences] = len(marks)
    return starts[: n_sentences + 1]
