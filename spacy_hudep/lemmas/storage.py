"""A lemmatizer as bytes: a NumPy archive of its tables, with its strings as JSON."""

import json
import zipfile
import zlib
from dataclasses import asdict
from io import BytesIO

import numpy as np

from .arrays import Tables
from .lemmatizer import Lemmatizer
from .words import Settings

# Raise this when the layout, the hash function or the ranker's features change.
FORMAT_VERSION = 1


def to_bytes(lemmatizer: Lemmatizer) -> bytes:
    strings = {
        "format": FORMAT_VERSION,
        "settings": asdict(lemmatizer.settings),
        "replacements": lemmatizer.replacements,
        "spellings": sorted(lemmatizer.spellings.values()),
        "dictionary": lemmatizer.dictionary,
    }
    arrays = lemmatizer.tables._asdict()
    arrays["weights"] = arrays["weights"].astype(np.float16)
    arrays["strings"] = np.frombuffer(json.dumps(strings, ensure_ascii=False).encode(), np.uint8)
    stream = BytesIO()
    np.savez_compressed(stream, **arrays)
    return stream.getvalue()


def from_bytes(data: bytes, source: str) -> Lemmatizer:
    """`source` names the data in an error message."""
    try:
        with np.lib.npyio.NpzFile(BytesIO(data), allow_pickle=False) as archive:
            strings = json.loads(archive["strings"].tobytes())
            if strings["format"] == FORMAT_VERSION:
                tables = Tables(*(archive[name] for name in Tables._fields))
                return Lemmatizer(
                    Settings(**strings["settings"]),
                    tables._replace(weights=tables.weights.astype(np.float32)),
                    strings["replacements"],
                    # Most are their own lower case, and one string serves as key and value.
                    {s if s.islower() else s.lower(): s for s in strings["spellings"]},
                    strings["dictionary"],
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
