"""The lexicon: its readings of a word, its flags for many words, and its bytes."""

import zlib
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize
from weakref import WeakValueDictionary

import numpy
import srsly

from .. import SHIPPED_PIPELINE
from ..hash_table import new_table
from ..layers.spellings import Spelled, spell, text_of, to_letters
from ..locking import LOCK
from .arrays import (
    FIRST_VALUE,
    READING_COST,
    READING_TRAITS,
    USUAL_READINGS,
    Readings,
    Tables,
    new_readings,
)
from .description import PROPERTIES, describe_words
from .recent import RecentReadings
from .search import fill_index, find_readings

FILE_NAME = "lexicon"
# Raise this when the saved arrays change their meaning.
FORMAT_VERSION = 1
SHIPPED_LEXICON = SHIPPED_PIPELINE / "lemmatizer" / FILE_NAME

_LOADED: "WeakValueDictionary[str, Lexicon]" = WeakValueDictionary()


class LexiconReading(NamedTuple):
    lemma: str  # in lower case
    features: dict[str, str]  # the part of speech is `POS`
    traits: int  # see `arrays`
    cost: int  # of its derivations and joints


class Lexicon:
    """Stems and endings in their inflection classes, and lists of names. It never changes.

    fields: the values of each feature.
    feature_names: the columns of `describe`, of which the last `n_lists` are the lists of names.
    checksum: tells lexicons apart.
    """

    def __init__(self, data: bytes) -> None:
        saved = srsly.msgpack_loads(zlib.decompress(data))
        if saved["format"] != FORMAT_VERSION:
            raise ValueError(f"it has format {saved['format']}, not {FORMAT_VERSION}")
        self._data, self.checksum = data, _checksum(data)
        self.fields: dict[str, list[str]] = saved["fields"]
        self.tables = _unpack(saved)
        self._name_lists = numpy.array(saved["name_lists"], numpy.uint8, order="C")
        blocks = [
            PROPERTIES,
            *([f"{field}={value}" for value in values] for field, values in self.fields.items()),
            [f"POS={value} with accents" for value in self.fields["POS"]],
            saved["list_names"],
        ]
        self.feature_names = [name for block in blocks for name in block]
        self.n_lists = len(saved["list_names"])
        self._columns = numpy.cumsum([len(block) for block in blocks[:-2]])
        self._recent: RecentReadings | None = None

    def describe(self, words: Sequence[str]) -> numpy.ndarray:
        """(n_words, n_features) uint8: what each word can be, in any reading of it."""
        spelled = spell(words)
        flags = numpy.zeros((len(words), len(self.feature_names)), numpy.uint8)
        describe_words(*self.recall(spelled), *spelled, self._columns, self._name_lists, flags)
        return flags

    def read(self, words: Spelled) -> Readings:
        """Every reading of each word, guesses included, for compiled code."""
        entries = numpy.arange(len(words.offsets) - 1)
        found = new_readings(self.tables, len(entries), USUAL_READINGS * (len(entries) + 8))
        while not find_readings(tuple(self.tables), *words, entries, 0, found):
            found = new_readings(self.tables, len(entries), 4 * len(found.rows))
        return found

    def recall(self, words: Spelled) -> tuple[Readings, numpy.ndarray]:
        """Like `read`, but recent words are not searched again. Also returns each word's entry."""
        entries = numpy.empty(len(words.offsets) - 1, numpy.int64)
        with LOCK:
            # It is put back only whole, not when it is full or was interrupted.
            recent, self._recent = self._recent or RecentReadings(self.tables), None
            if recent.add(words, entries):
                self._recent = recent
                return recent.found, entries
        return self.read(words), numpy.arange(len(entries))

    def readings(self, word: str) -> list[LexiconReading]:
        """The same for one word, as Python objects."""
        found = self.read(spell([word]))
        bounds = found.lemma_offsets[: found.offsets[1] + 1].tolist()
        lemmas = text_of(found.lemma_letters[: bounds[-1]])
        return [
            LexiconReading(
                lemmas[start:end], self._features(tag), row[READING_TRAITS], row[READING_COST]
            )
            for (start, end), tag, row in zip(
                pairwise(bounds), found.tags.tolist(), found.rows.tolist(), strict=False
            )
        ]

    def _features(self, tag: list[int]) -> dict[str, str]:
        return {
            field: values[code - FIRST_VALUE]
            for (field, values), code in zip(self.fields.items(), tag, strict=True)
            if code >= FIRST_VALUE
        }

    def to_bytes(self) -> bytes:
        return self._data

    @staticmethod
    def from_bytes(data: bytes, source: str = "The data") -> "Lexicon":
        """The same bytes give the same object for as long as it is in use anywhere.

        `source` names the data in an error message.
        """
        if (lexicon := _LOADED.get(_checksum(data))) is None:
            try:
                lexicon = Lexicon(data)
            except (zlib.error, KeyError, TypeError, ValueError) as error:
                raise ValueError(
                    f"{source} is truncated or is not a lexicon of this version ({error}). "
                    "Install or copy the pipeline again."
                ) from error
            _LOADED[lexicon.checksum] = lexicon
        return lexicon

    @staticmethod
    def from_disk(path: Path) -> "Lexicon":
        return Lexicon.from_bytes(path.read_bytes(), str(path))

    def __reduce__(self) -> tuple[Any, tuple[bytes]]:
        return Lexicon.from_bytes, (self._data,)


def unaccented(letter: str) -> str:
    return normalize("NFD", letter)[0]


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _unpack(saved: dict[str, Any]) -> Tables:
    alphabet, replacements = saved["alphabet"], saved["replacements"]
    stems = saved["stems"]
    points = numpy.array(list(map(ord, alphabet)), numpy.uint32)
    codes = numpy.zeros(points.max() + 1, numpy.uint8)
    codes[points] = range(len(points))
    tables = Tables(
        codes,
        points,
        numpy.array([alphabet.index(unaccented(letter)) for letter in alphabet], numpy.uint8),
        numpy.array(saved["letters"], numpy.uint8),
        _bounds(saved["lengths"]),
        new_table(stems, numpy.uint32),
        new_table(len(saved["lengths"]) - stems, numpy.uint32),
        _bounds(saved["piece_counts"]),
        numpy.array(saved["pieces"], numpy.int32),
        numpy.array(saved["kinds"].T, numpy.int32, order="C"),
        numpy.array(saved["classes"], numpy.uint8),
        numpy.array(saved["labels"], numpy.uint8),
        to_letters("".join(replacements)),
        numpy.array([0, *accumulate(map(len, replacements))], numpy.int32),
    )
    fill_index(tables.stem_index, tables.letters, tables.offsets[: stems + 1], tables.unaccented, 0)
    fill_index(
        tables.suffix_index, tables.letters, tables.offsets[stems:], tables.unaccented, stems
    )
    return tables


def _bounds(sizes: numpy.ndarray) -> numpy.ndarray:
    return numpy.cumsum(numpy.append(numpy.uint8(0), sizes), dtype=numpy.int32)
