"""The lexicon: its readings of a word, its flags for many words, and its bytes."""

import zlib
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate
from typing import Any, NamedTuple
from unicodedata import normalize
from weakref import WeakValueDictionary

import numpy as np
import srsly

from .. import SHIPPED_PIPELINE
from ..hash_table import new_table
from ..layers.spellings import code_points
from .arrays import COST, FIRST_VALUE, SEEN, Tables, new_chart
from .description import PROPERTIES, describe_words
from .search import fill_index, find_readings, write_lemma, write_tag

FILE_NAME = "lexicon"
# Raise this when the saved arrays change their meaning.
FORMAT_VERSION = 1
SHIPPED_LEXICON = SHIPPED_PIPELINE / "lemmatizer" / FILE_NAME

_LOADED: "WeakValueDictionary[str, Lexicon]" = WeakValueDictionary()


class Reading(NamedTuple):
    lemma: str  # in lower case
    features: dict[str, str]  # the part of speech is `POS`
    traits: int  # see `arrays`
    cost: int  # of its derivations and joints


class Lexicon:
    """Stems and endings in their inflection classes, and lists of names. It never changes.

    fields: the values of each feature.
    feature_names: the columns of `describe`.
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
        self._columns = np.cumsum([len(block) for block in blocks[:-1]])

    def describe(self, words: Sequence[str]) -> np.ndarray:
        """(n_words, n_features) uint8: what each word can be, in any reading of it."""
        typed, offsets = code_points(words)
        letters, _ = code_points([fold("".join(words))])
        flags = np.zeros((len(words), len(self.feature_names)), np.uint8)
        tables, chart = self.tables, new_chart(self.tables)
        describe_words(
            tables, self._columns, self._name_lists, letters, typed, offsets, chart, flags
        )
        return flags

    def readings(self, word: str) -> list[Reading]:
        """Every reading, guesses included. For building and inspecting, not for running text."""
        letters, chart = code_points([fold(word)])[0], new_chart(self.tables)
        readings = []
        for number in range(find_readings(self.tables, letters, word[:1].isupper(), chart)):
            write_tag(self.tables, chart, number)
            first, end = write_lemma(self.tables, letters, chart, number)
            features = {
                field: values[code - FIRST_VALUE]
                for (field, values), code in zip(
                    self.fields.items(), chart.tag.tolist(), strict=True
                )
                if code >= FIRST_VALUE
            }
            link = chart.links[chart.readings[number]].tolist()
            lemma = chart.lemma[first:end].tobytes().decode("utf-32-le")
            readings.append(Reading(lemma, features, link[SEEN], link[COST]))
        return readings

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

    def __reduce__(self) -> tuple[Any, tuple[bytes]]:
        return Lexicon.from_bytes, (self._data,)


def fold(text: str) -> str:
    """Lower-case the text letter by letter: İ would become two letters, and Σ look around."""
    return text.replace("İ", "I").replace("Σ", "σ").lower()


def unaccented(letter: str) -> str:
    return normalize("NFD", letter)[0]


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _unpack(saved: dict[str, Any]) -> Tables:
    alphabet, replacements = saved["alphabet"], saved["replacements"]
    points = np.array(list(map(ord, alphabet)), np.uint32)
    codes = np.zeros(points.max() + 1, np.uint8)
    codes[points] = range(len(points))
    tables = Tables(
        codes,
        points,
        np.array([alphabet.index(unaccented(letter)) for letter in alphabet], np.uint8),
        np.array(saved["letters"], np.uint8),
        _bounds(saved["lengths"]),
        new_table(len(saved["lengths"]), np.uint32),
        _bounds(saved["piece_counts"]),
        np.array(saved["pieces"], np.int32),
        np.array(saved["kinds"].T, np.int32, order="C"),
        np.array(saved["classes"], np.uint8),
        np.array(saved["labels"], np.uint8),
        code_points(replacements)[0],
        np.array([0, *accumulate(map(len, replacements))], np.int32),
    )
    fill_index(tables)
    return tables


def _bounds(sizes: np.ndarray) -> np.ndarray:
    return np.cumsum(np.append(np.uint8(0), sizes), dtype=np.int32)
