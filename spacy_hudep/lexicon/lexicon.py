"""The lexicon: its readings of a word, its flags for many words, and its bytes."""

import zlib
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize
from weakref import WeakValueDictionary

import numpy as np
import srsly

from .. import SHIPPED_PIPELINE
from ..hash_table import new_table
from .arrays import (
    FIRST_VALUE,
    READING_COST,
    READING_TRAITS,
    Readings,
    Tables,
    new_readings,
)
from .description import PROPERTIES, describe_words
from .search import fill_index, find_readings

FILE_NAME = "lexicon"
# Raise this when the saved arrays change their meaning.
FORMAT_VERSION = 1
SHIPPED_LEXICON = SHIPPED_PIPELINE / "lemmatizer" / FILE_NAME

_USUAL_READINGS = 3
_LOADED: "WeakValueDictionary[str, Lexicon]" = WeakValueDictionary()


class Spelled(NamedTuple):
    """Words as code points, end to end."""

    letters: np.ndarray  # in lower case
    typed: np.ndarray
    offsets: np.ndarray


class Reading(NamedTuple):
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
        self._name_lists = np.array(saved["name_lists"], np.uint8, order="C")
        blocks = [
            PROPERTIES,
            *([f"{field}={value}" for value in values] for field, values in self.fields.items()),
            [f"POS={value} with accents" for value in self.fields["POS"]],
            saved["list_names"],
        ]
        self.feature_names = [name for block in blocks for name in block]
        self.n_lists = len(saved["list_names"])
        self._columns = np.cumsum([len(block) for block in blocks[:-2]])

    def describe(self, words: Sequence[str]) -> np.ndarray:
        """(n_words, n_features) uint8: what each word can be, in any reading of it."""
        spelled = spell(words)
        flags = np.zeros((len(words), len(self.feature_names)), np.uint8)
        capitals, offsets = spelled.letters != spelled.typed, spelled.offsets
        describe_words(
            self.read(spelled), capitals, offsets, self._columns, self._name_lists, flags
        )
        return flags

    def read(self, words: Spelled) -> Readings:
        """Every reading of each word, guesses included, for compiled code."""
        count = len(words.offsets) - 1
        found = new_readings(self.tables, count, _USUAL_READINGS * (count + 8))
        while not find_readings(self.tables, *words, found):
            found = new_readings(self.tables, count, 4 * len(found.rows))
        return found

    def readings(self, word: str) -> list[Reading]:
        """The same for one word, as Python objects."""
        found = self.read(spell([word]))
        bounds = found.lemma_offsets[: found.offsets[1] + 1].tolist()
        lemmas = text_of(found.lemma_letters[: bounds[-1]])
        return [
            Reading(lemmas[start:end], self._features(tag), row[READING_TRAITS], row[READING_COST])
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


def spell(words: Sequence[str]) -> Spelled:
    text = "".join(words)
    offsets = np.fromiter(accumulate(map(len, words), initial=0), np.int64, len(words) + 1)
    return Spelled(to_letters(fold(text)), to_letters(text), offsets)


def to_letters(text: str) -> np.ndarray:
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.uint32)


def text_of(letters: np.ndarray) -> str:
    return letters.tobytes().decode("utf-32-le", "surrogatepass")


def fold(text: str) -> str:
    """Lower-case the text letter by letter: İ would become two letters, and Σ look around."""
    return text.replace("İ", "I").replace("Σ", "σ").lower()


def unaccented(letter: str) -> str:
    return normalize("NFD", letter)[0]


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _unpack(saved: dict[str, Any]) -> Tables:
    alphabet, replacements = saved["alphabet"], saved["replacements"]
    stems = saved["stems"]
    points = np.array(list(map(ord, alphabet)), np.uint32)
    codes = np.zeros(points.max() + 1, np.uint8)
    codes[points] = range(len(points))
    tables = Tables(
        codes,
        points,
        np.array([alphabet.index(unaccented(letter)) for letter in alphabet], np.uint8),
        np.array(saved["letters"], np.uint8),
        _bounds(saved["lengths"]),
        new_table(stems, np.uint32),
        new_table(len(saved["lengths"]) - stems, np.uint32),
        _bounds(saved["piece_counts"]),
        np.array(saved["pieces"], np.int32),
        np.array(saved["kinds"].T, np.int32, order="C"),
        np.array(saved["classes"], np.uint8),
        np.array(saved["labels"], np.uint8),
        to_letters("".join(replacements)),
        np.array([0, *accumulate(map(len, replacements))], np.int32),
    )
    fill_index(tables.stem_index, tables.letters, tables.offsets[: stems + 1], tables.unaccented, 0)
    fill_index(
        tables.suffix_index, tables.letters, tables.offsets[stems:], tables.unaccented, stems
    )
    return tables


def _bounds(sizes: np.ndarray) -> np.ndarray:
    return np.cumsum(np.append(np.uint8(0), sizes), dtype=np.int32)
