"""A faster way back for the Docs of `nlp.pipe(n_process=2)`. spaCy still runs the processes."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any

import numpy
from numpy import ndarray
from spacy.lang.hu import Hungarian
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotations.parcels import Parcel

# The tensors of 20,000 tokens, which is a batch of paragraphs.
_SHELF_FLOATS = 20_000 * 192


class ParcelHungarian(Hungarian):
    """spaCy has no hook for how Docs travel, so this overrides a private method."""

    def _multiprocessing_pipe(
        self, texts: Iterable[Any], pipes: Iterable[Callable], n_process: int, batch_size: int
    ) -> Iterator[Doc]:
        # A worker fills one shelf while its last one is being emptied.
        post = _Post(2 * n_process)
        pipes = [*pipes, post.send]
        carriers: Any = super()._multiprocessing_pipe(texts, pipes, n_process, batch_size)
        with closing(carriers):
            for carrier in carriers:
                yield from post.receive(carrier, self.vocab)


class _Post:
    """Shelves of shared memory, each locked from a parcel's packing to its unpacking."""

    def __init__(self, n_shelves: int) -> None:
        self._shelves = [multiprocessing.RawArray("f", _SHELF_FLOATS) for _ in range(n_shelves)]
        self._locks = [multiprocessing.Lock() for _ in range(n_shelves)]
        self._vocab = Vocab()

    def send(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        """A worker's last step. The batch becomes an empty Doc's context, which spaCy pickles."""
        free = (number for number, lock in enumerate(self._locks) if lock.acquire(block=False))
        number, carrier = next(free, None), Doc(self._vocab)
        try:
            carrier._context = number, Parcel(docs, self._shelf(number))
        except BaseException:
            self._release(number)
            raise
        yield carrier

    def receive(self, carrier: Doc, vocab: Vocab) -> Iterator[Doc]:
        number, parcel = carrier._context
        yield from parcel.unpack(vocab, self._shelf(number))
        self._release(number)

    def _shelf(self, number: int | None) -> ndarray:
        return numpy.frombuffer(bytearray() if number is None else self._shelves[number], "float32")

    def _release(self, number: int | None) -> None:
        if number is not None:
            self._locks[number].release()
