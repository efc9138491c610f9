"""Word vectors that are put together from subword vectors, so that every word form has one."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy
from numpy import ndarray
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.util import registry
from spacy.vectors import BaseVectors
from spacy.vocab import Vocab

from .. import SHIPPED_PIPELINE
from ..hungarian.spelling import clean_spelling
from ..layers.subwords import Subwords

FILE_NAME = "subwords"
SHIPPED_SUBWORDS = SHIPPED_PIPELINE / "vocab" / FILE_NAME


class SubwordVectors(BaseVectors):
    """`vocab.vectors` in our pipelines. The encoder reads its `table` too."""

    attr = ORTH
    mode = "subwords"

    def __init__(self, vocab: Vocab | None = None) -> None:
        self.name: str | None = None
        self.table: Subwords | None = None
        self.key2row: dict[int, int] = {}
        self.strings: Any = vocab.strings if vocab is not None else ()

    @property
    def data(self) -> ndarray:
        return self.table.vectors if self.table else numpy.empty((0, 0), "int8")

    @property
    def shape(self) -> tuple[int, ...]:
        return self.data.shape

    @property
    def size(self) -> int:
        return self.data.size

    @property
    def vectors_length(self) -> int:
        return self.shape[1]

    @property
    def n_keys(self) -> int:
        """As with floret vectors, -1 stands for "any word"."""
        return -1 if self.table else 0

    def __len__(self) -> int:
        return len(self.data)

    def _pieces(self, key: int | str) -> ndarray:
        text = clean_spelling(self.strings.as_string(key))
        if self.table is None or not any(map(str.isalnum, text)):
            return numpy.empty(0, int)
        rows, offsets = self.table.segment([text])
        return rows[: offsets[1]]

    def __contains__(self, key: int | str) -> bool:
        return (isinstance(key, str) or key in self.strings) and len(self._pieces(key)) > 0

    def __getitem__(self, key: int | str) -> ndarray:
        """The pieces' mean, in which long and early pieces count most: endings are short."""
        rows = self._pieces(key)
        if self.table is None or not len(rows):
            return numpy.zeros(self.vectors_length, "float32")
        weights = self.table.lengths[rows] ** 2 / numpy.arange(1, len(rows) + 1) + 1e-3
        return (weights @ self.data[rows] * self.table.scale / weights.sum()).astype("float32")

    def get_batch(self, keys: Iterable[int | str]) -> ndarray:
        vectors = [self[key if isinstance(key, str) else int(key)] for key in keys]
        return numpy.array(vectors, "float32").reshape(len(vectors), self.vectors_length)

    def to_bytes(self, **kwargs: Any) -> bytes:
        return self.table.to_bytes() if self.table else b""

    def from_bytes(self, data: bytes, **kwargs: Any) -> "SubwordVectors":
        self.table = Subwords.from_bytes(data) if data else None
        return self

    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        (Path(path) / FILE_NAME).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **kwargs: Any) -> "SubwordVectors":
        file = Path(path) / FILE_NAME
        if file.exists() or self.table is None:
            try:
                self.from_bytes(file.read_bytes())
            except (ValueError, TypeError) as error:
                raise ValueError(f"{file} is truncated or damaged: {error}") from error
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return SubwordVectors, (), {"name": self.name, "table": self.table}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)


@registry.vectors("spacy_hudep.SubwordVectors.v1")
def create_subword_vectors() -> Callable[[Vocab], BaseVectors]:
    return SubwordVectors


@registry.callbacks("spacy_hudep.LoadSubwords.v1")
def create_subword_loader(path: str | None = None) -> Callable[[Language], Language]:
    """Fill the vectors before training, from the table in the folder `path` or the shipped one."""
    return partial(_load_subwords, folder=Path(path) if path else SHIPPED_SUBWORDS.parent)


def _load_subwords(nlp: Language, folder: Path) -> Language:
    nlp.vocab.vectors = SubwordVectors(nlp.vocab).from_disk(folder)
    return nlp
