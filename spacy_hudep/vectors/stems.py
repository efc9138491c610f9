"""A table of meanings, one row a lemma, and the word vectors that are put together from it."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from io import BytesIO
from typing import Any, NamedTuple

import numpy
from numpy import ndarray

from ..locking import locked_cached_property
from .stem_splitter import StemSplitter
from .subwords import Subwords

# The share of the subwords' guess in a word that the table has only in parts.
_GUESS_IN_COMPOUNDS = 0.4


class Contents(NamedTuple):
    splitter: StemSplitter
    # (n_lemmas, width) int8, of which only the directions count.
    directions: ndarray
    # (n_lemmas,), the lengths of the vectors: near 0 for "a" and "és", near 1 for rare words.
    weights: ndarray
    # (subword width, width), from `mean_of_pieces` to the space of `directions`.
    projection: ndarray


class Stems:
    """The bytes are unpacked at the first look-up, so a pipeline that only parses pays nothing.

    source: names the bytes in an error message.
    """

    def __init__(self, packed: bytes, source: str = "The stem table") -> None:
        self.packed, self.source = packed, source
        with self._archive() as archive:
            self.n_lemmas, self.width, self.subword_width = archive["sizes"].tolist()

    @classmethod
    def pack(cls, contents: Contents, lemmas: Sequence[str]) -> "Stems":
        splitter = json.dumps(asdict(contents.splitter), ensure_ascii=False, separators=(",", ":"))
        stream = BytesIO()
        numpy.savez_compressed(
            stream,
            sizes=[*contents.directions.shape, len(contents.projection)],
            splitter=numpy.frombuffer(splitter.encode(), "uint8"),
            directions=contents.directions,
            weights=contents.weights.astype("float16"),
            projection=contents.projection.astype("float16"),
            lemmas=numpy.frombuffer("\n".join(lemmas).encode(), "uint8"),
        )
        return cls(stream.getvalue())

    @locked_cached_property
    def contents(self) -> Contents:
        with self._archive() as archive:
            return Contents(
                StemSplitter(**json.loads(archive["splitter"].tobytes())),
                archive["directions"],
                archive["weights"].astype("float32"),
                archive["projection"].astype("float32"),
            )

    @locked_cached_property
    def lemmas(self) -> list[str]:
        """Each row's lemma. In a table of release 0.1.0, which names none, a stem stands in."""
        with self._archive() as archive:
            if "lemmas" in archive:
                return archive["lemmas"].tobytes().decode().split("\n")
        splitter = self.contents.splitter
        names = {row: form for form, row in splitter.exceptions.items()}

        def likeness(stem: str) -> tuple[bool, int, bool]:
            # Only lemmas begin compounds (ló, not lov), and variants lose letters or gain accents.
            return stem in splitter.modifiers, len(stem), stem[-1].isascii()

        names |= {splitter.stems[stem][0]: stem for stem in sorted(splitter.stems, key=likeness)}
        return [names[row] for row in range(self.n_lemmas)]

    @contextmanager
    def _archive(self) -> Iterator[Any]:
        try:
            with numpy.lib.npyio.NpzFile(BytesIO(self.packed), allow_pickle=False) as archive:
                yield archive
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{self.source} is truncated or damaged: {error}") from error

    def is_ending(self, text: str) -> bool:
        return text in self.contents.splitter.suffixes

    def vector(self, word: str, subwords: Subwords) -> ndarray:
        """(width,), for a word of letters and digits. `subwords` stand in for unknown stems."""
        splitter, directions, weights, projection = self.contents
        parts = splitter(word.lower())
        row = parts[0][0]
        if row is not None and len(parts) == 1:
            return unit(directions[row]) * float(weights[row])
        guess = unit(mean_of_pieces(word[: parts[-1][2]], subwords) @ projection)
        if row is None:
            return guess
        # Preverbs and other short, common parts say little about the whole.
        known = sum(
            (end - start) * weights[row] * unit(directions[row]) for row, start, end in parts
        )
        return unit((1 - _GUESS_IN_COMPOUNDS) * unit(known) + _GUESS_IN_COMPOUNDS * guess)


def mean_of_pieces(word: str, subwords: Subwords) -> ndarray:
    """(subword width,). Long and early pieces count most, since endings are short."""
    rows = subwords.segment(word)
    weights = subwords.lengths[rows] ** 2 / numpy.arange(1, len(rows) + 1)
    if not weights.any():
        # A word in a script that the pieces lack is at least like itself and unlike the others.
        random = numpy.random.default_rng(zlib.crc32(word.encode()))
        return random.standard_normal(subwords.vectors.shape[1:], numpy.float32)
    return (weights @ subwords.vectors[rows] * subwords.scale / weights.sum()).astype("float32")


def unit(vectors: Any) -> ndarray:
    """Scale the last axis to length 1, in float32. Zeros stay zeros."""
    vectors = numpy.asarray(vectors, "float32")
    return vectors / (numpy.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)
