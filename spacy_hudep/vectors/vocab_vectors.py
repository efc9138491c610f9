"""`vocab.vectors` in our pipelines: a vector for every word form, from its stems or its pieces."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy
import srsly
from numpy import ndarray
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.strings import StringStore
from spacy.util import load_config, registry
from spacy.vectors import BaseVectors, Vectors
from spacy.vocab import Vocab

from .. import SHIPPED_PIPELINE
from ..checksums import is_saved, list_checksums, read_listed
from ..hungarian.spelling import clean_spelling
from ..lexicon.lexicon import SHIPPED_LEXICON
from .stems import Stems, mean_of_pieces
from .subwords import Subwords

FILE_NAME = "subwords"
STEMS_FILE_NAME = "stems"
TABLE_NAMES = FILE_NAME, STEMS_FILE_NAME
SHIPPED_SUBWORDS = SHIPPED_PIPELINE / "vocab" / FILE_NAME

_CONFIG_BLOCK = {"@vectors": "spacy_hudep.SubwordVectors.v1"}
_LEXICON = "hudep_lexicon"
_CACHED_WORDS = 20_000
# Cutting longer runs bounds the cache's keys and the splitter's quadratic time.
_WORDS = re.compile(r"([^\W_]{1,48})[^\W_]*").findall


class SubwordVectors(BaseVectors):
    """table: the pieces that the encoder reads.

    stems: the meanings behind `token.vector`. Without them that is the mean of the word's pieces.
    """

    attr = ORTH
    mode = "subwords"

    def __init__(self, vocab: Vocab | None = None) -> None:
        self.name: str | None = None
        self.key2row: dict[int, int] = {}
        self.strings: Any = vocab.strings if vocab is not None else StringStore()
        # spaCy unpickles a Vocab so that `strings` ends up a store that the Vocab has dropped.
        # Its real store is the one that was pickled with us.
        self._pickled_strings: list[Any] = []
        self.set_tables(None, None)

    def set_tables(self, table: Subwords | None, stems: Stems | None) -> "SubwordVectors":
        if stems and not (table and table.vectors.shape[1] == stems.subword_width):
            raise ValueError(
                f"{stems.source} goes with {stems.subword_width}-wide subword vectors, "
                "which are not beside it. Copy or build the two tables together."
            )
        self.table, self.stems = table, stems
        self._word_vector = lru_cache(_CACHED_WORDS)(partial(_word_vector, table, stems))
        return self

    @property
    def data(self) -> ndarray:
        if self.stems:
            return self.stems.contents.directions
        return self.table.vectors if self.table else numpy.empty((0, 0), "int8")

    @property
    def shape(self) -> tuple[int, ...]:
        # spaCy asks for the shape while loading, when the stems should stay packed.
        return (self.stems.n_lemmas, self.stems.width) if self.stems else self.data.shape

    @property
    def size(self) -> int:
        return len(self) * self.vectors_length

    @property
    def vectors_length(self) -> int:
        return self.shape[1]

    @property
    def n_keys(self) -> int:
        """As with floret vectors, -1 stands for "any word"."""
        return -1 if self.table else 0

    def keys(self) -> list[int]:
        """The rows' lemmas. Their forms, and all other words, have vectors without being listed."""
        return self._intern(self._lemmas)

    def __iter__(self) -> Iterator[int]:
        return iter(self.keys())

    def values(self) -> Iterator[ndarray]:
        return map(self.__getitem__, self._lemmas)

    def items(self) -> Iterator[tuple[int, ndarray]]:
        return zip(self.keys(), self.values(), strict=True)

    def most_similar(
        self, queries: ndarray, *, batch_size: int = 1024, n: int = 1, sort: bool = True
    ) -> tuple[ndarray, ndarray, ndarray]:
        """As in spaCy's `Vectors`: the keys, rows and cosines of the `n` nearest lemmas."""
        lemmas = self._lemmas
        table = Vectors(data=self.data[: len(lemmas)].astype("float32"), keys=range(len(lemmas)))
        queries = numpy.array(queries, "float32")  # spaCy's search overwrites them.
        _, rows, scores = table.most_similar(queries, batch_size=batch_size, n=n, sort=sort)
        keys = self._intern(lemmas[row] for row in rows.ravel())
        return numpy.array(keys, "uint64").reshape(rows.shape), rows, scores

    @property
    def _lemmas(self) -> list[str]:
        return self.stems.lemmas if self.stems else []

    def _intern(self, lemmas: Iterable[str]) -> list[int]:
        stores = self.strings, *self._pickled_strings
        return [[store.add(lemma) for store in stores][0] for lemma in lemmas]

    def __len__(self) -> int:
        return self.shape[0]

    def _words(self, key: int | str) -> list[str]:
        """The token's runs of letters and digits, of which an unknown hash has none."""
        if not isinstance(key, str):
            stores = self.strings, *self._pickled_strings
            key = next((store[key] for store in stores if key in store), "")
        return _WORDS(clean_spelling(str(key))) if self.table else []

    def __contains__(self, key: int | str) -> bool:
        return bool(self._words(key))

    def __getitem__(self, key: int | str) -> ndarray:
        words = self._words(key)
        if len(words) == 1:
            return self._word_vector(words[0]).copy()
        if not words:
            return numpy.zeros(self.vectors_length, "float32")
        if self.stems and self.stems.is_ending(words[-1]):
            words.pop()  # EU-ban, 2019-es
        return numpy.mean([self._word_vector(word) for word in words], axis=0)

    def get_batch(self, keys: Iterable[int | str]) -> ndarray:
        vectors = [self[key if isinstance(key, str) else int(key)] for key in keys]
        return numpy.array(vectors, "float32").reshape(len(vectors), self.vectors_length)

    def to_bytes(self, **kwargs: Any) -> bytes:
        tables = [self.table and self.table.to_bytes(), self.stems and self.stems.packed]
        return srsly.msgpack_dumps(tables)

    def from_bytes(self, data: bytes, **kwargs: Any) -> "SubwordVectors":
        table, stems = srsly.msgpack_loads(data)
        return self.set_tables(table and Subwords.from_bytes(table), stems and Stems(stems))

    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        Path(path, FILE_NAME).write_bytes(self.table.to_bytes() if self.table else b"")
        if self.stems:
            Path(path, STEMS_FILE_NAME).write_bytes(self.stems.packed)
        else:
            Path(path, STEMS_FILE_NAME).unlink(missing_ok=True)
        list_checksums(Path(path), TABLE_NAMES)
        if self.table:
            _name_in_config(Path(path).parent / "config.cfg")

    def from_disk(self, path: str | Path, **kwargs: Any) -> "SubwordVectors":
        file = Path(path, FILE_NAME)
        return self.set_tables(*_read_tables(file.parent)) if is_saved(file) else self

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            SubwordVectors,
            (),
            (self.name, [self.strings, *self._pickled_strings], self.to_bytes()),
        )

    def __setstate__(self, state: tuple[str | None, list[Any], bytes]) -> None:
        self.name, self._pickled_strings, data = state
        self.from_bytes(data)


class _BorrowedVectors(SubwordVectors):
    """Ours, in place of the empty table of the pipeline that is loading the shipped one."""

    def __init__(self, vocab: Vocab) -> None:
        super().__init__(vocab)
        self._vocab, self._own = vocab, vocab.vectors

    def from_bytes(self, data: bytes, **kwargs: Any) -> Any:
        # After sourcing components, and not after `[initialize] vectors`, spaCy restores the table.
        if isinstance(srsly.msgpack_loads(data), dict):
            self._vocab.vectors = self._own.from_bytes(data, **kwargs)
            return self._own
        return super().from_bytes(data)


def make_room_for_vectors(vocab: Vocab) -> None:
    """Let another pipeline's vocabulary take our vectors, as `--paths.vectors` asks it to."""
    if isinstance(vocab.vectors, Vectors) and not vocab.vectors.size:
        vocab.vectors = _BorrowedVectors(vocab)


def _name_in_config(file: Path) -> None:
    """Correct a saved pipeline's config, if it names a class that would not read our tables.

    That is so after `--paths.vectors`, where spaCy shows us the vocabulary but not the pipeline.
    """
    if file.exists() and (config := load_config(file))["nlp"].get("vectors") != _CONFIG_BLOCK:
        config["nlp"]["vectors"] = _CONFIG_BLOCK
        config.to_disk(file, interpolate=False)


def _word_vector(table: Subwords | None, stems: Stems | None, word: str) -> ndarray:
    assert table, "Without a table no token has words."
    return stems.vector(word, table) if stems else mean_of_pieces(word, table)


def read_subwords(folder: Path) -> Subwords | None:
    """None for an empty file, which is what a pipeline without the table saves."""
    file = folder / FILE_NAME
    data = read_listed(file)
    try:
        return Subwords.from_bytes(data) if data else None
    except (ValueError, TypeError) as error:
        raise ValueError(f"{file} is truncated or damaged: {error}") from error


def _read_tables(folder: Path) -> tuple[Subwords | None, Stems | None]:
    file = folder / STEMS_FILE_NAME
    return read_subwords(folder), Stems(read_listed(file), str(file)) if is_saved(file) else None


@registry.vectors("spacy_hudep.SubwordVectors.v1")
def create_subword_vectors() -> Callable[[Vocab], BaseVectors]:
    return SubwordVectors


@registry.callbacks("spacy_hudep.LoadSubwords.v1")
def create_subword_loader(
    path: str | None = None, lexicon: str | None = None
) -> Callable[[Language], Language]:
    """Fill the vectors before training, from the folder `path` or from the shipped pipeline.

    lexicon: a file for new embedders to read in place of the shipped lexicon.
    """
    folder = Path(path) if path else SHIPPED_SUBWORDS.parent
    return partial(_load_subwords, folder=folder, lexicon=lexicon)


def lexicon_to_train_with(vocab: Vocab) -> bytes:
    return Path(vocab.cfg.get(_LEXICON) or SHIPPED_LEXICON).read_bytes()


def _load_subwords(nlp: Language, folder: Path, lexicon: str | None) -> Language:
    nlp.vocab.cfg[_LEXICON] = lexicon
    nlp.vocab.vectors = SubwordVectors(nlp.vocab).set_tables(*_read_tables(folder))
    return nlp
