"""Gather passages into batches without making slow input wait for a full one."""

from collections.abc import Iterable, Iterator
from threading import Condition, Thread
from typing import Generic, Protocol, TypeVar

# Characters in a batch.
BATCH_SIZE = 30_000


class Weighed(Protocol):
    @property
    def weight(self) -> int: ...


Item = TypeVar("Item", bound=Weighed)


class Batches(Generic[Item]):
    """Batches of about `size` characters, read one ahead by a thread.

    After `patience` seconds a batch is handed over as it is, even empty. With `None`, batches
    depend on the input alone. An error in reading is raised after the passages before it.
    """

    def __init__(self, passages: Iterable[Item], size: int, patience: float | None) -> None:
        self._passages, self._size, self._patience = passages, size, patience
        self._changed = Condition()
        self._batch: list[Item] = []
        self._filled = 0
        self._finished = False
        self._error: Exception | None = None

    def __iter__(self) -> Iterator[list[Item]]:
        # A daemon, because nothing can interrupt a read from a silent pipe.
        Thread(target=self._read, daemon=True).start()
        finished = False
        while not finished:
            with self._changed:
                self._changed.wait_for(self._is_ready, self._patience)
                batch, finished = self._batch, self._finished
                self._batch, self._filled = [], 0
                self._changed.notify()
            yield batch
        if self._error:
            raise self._error

    def _is_ready(self) -> bool:
        return self._finished or self._filled >= self._size

    def _read(self) -> None:
        try:
            for passage in self._passages:
                weight = passage.weight
                with self._changed:
                    self._batch.append(passage)
                    self._filled += weight
                    while self._is_ready():
                        self._changed.notify()
                        self._changed.wait()
        except Exception as error:
            self._error = error
        with self._changed:
            self._finished = True
            self._changed.notify()
