"""A lemmatizer as bytes: a NumPy archive of its tables, with its strings as JSON."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from io import BytesIO

import numpy

from ..lexicon.lexicon import Lexicon
from .arrays import RuleTables
from .known_words import KnownWords
from .lemmatizer import Lemmatizer
from .reading_ranker import Ranker
from .words import Settings

# Raise this when the layout, the hash function or a ranker's features change. Format 1 is format 2
# without a lexicon.
FORMAT_VERSION = 2


def to_bytes(lemmatizer: Lemmatizer, with_lexicon: bool = True) -> bytes:
    """`with_lexicon=False` saves only the lexicon's checksum, for it to be kept elsewhere."""
    strings = {
        "format": FORMAT_VERSION,
        "settings": asdict(lemmatizer.settings),
        "replacements": lemmatizer.replacements,
        "spellings": sorted(lemmatizer.spellings.values()),
        "dictionary": lemmatizer.dictionary,
    }
    arrays = lemmatizer.tables._asdict()
    arrays["weights"] = arrays["weights"].astype(numpy.float16)
    if known := lemmatizer.known_words:
        strings["lexicon"] = known.lexicon.checksum
        ranker = known.ranker._replace(weights=known.ranker.weights.astype(numpy.float16))
        arrays |= {f"reading_{name}": array for name, array in ranker._asdict().items()}
        if with_lexicon:
            arrays["lexicon"] = numpy.frombuffer(known.lexicon.to_bytes(), numpy.uint8)
    arrays["strings"] = numpy.frombuffer(
        json.dumps(strings, ensure_ascii=False).encode(), numpy.uint8
    )
    stream = BytesIO()
    numpy.savez_compressed(stream, **arrays)
    return stream.getvalue()


def from_bytes(data: bytes, source: str, lexicon: Lexicon | None = None) -> Lemmatizer:
    """`source` names the data in an error message. `lexicon` is the one that was kept elsewhere."""
    try:
        with numpy.lib.npyio.NpzFile(BytesIO(data), allow_pickle=False) as archive:
            strings = json.loads(archive["strings"].tobytes())
            if strings["format"] <= FORMAT_VERSION:
                tables = RuleTables(*(archive[name] for name in RuleTables._fields))
                return Lemmatizer(
                    Settings(**strings["settings"]),
                    tables._replace(weights=tables.weights.astype(numpy.float32)),
                    strings["replacements"],
                    # Most are their own lower case, and one string serves as key and value.
                    {s if s.islower() else s.lower(): s for s in strings["spellings"]},
                    strings["dictionary"],
                    _known_words(archive, strings.get("lexicon"), lexicon),
                )
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise ValueError(
            f"{source} is truncated or is not a lemmatizer's data ({error}). "
            "Install or copy the pipeline again."
        ) from error
    raise ValueError(
        f"{source} has lemmatizer format {strings['format']}, and this version of spacy_hudep "
        f"reads format {FORMAT_VERSION}. Use the version that saved it, or train it again."
    )


def _known_words(
    archive: Mapping[str, numpy.ndarray], checksum: str | None, lexicon: Lexicon | None
) -> KnownWords | None:
    if checksum is None:
        return None
    if "lexicon" in archive:
        lexicon = Lexicon.from_bytes(archive["lexicon"].tobytes())
    if lexicon is None or lexicon.checksum != checksum:
        raise ValueError("the lexicon that it was trained with is not beside it")
    ranker = Ranker(*(archive[f"reading_{name}"] for name in Ranker._fields))
    return KnownWords(lexicon, ranker._replace(weights=ranker.weights.astype(numpy.float32)))
