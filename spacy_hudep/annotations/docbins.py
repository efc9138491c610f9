"""The Docs at a `.spacy` path, which is a file or a folder of them."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.training.corpus import FILE_TYPE, walk_corpus
from spacy.vocab import Vocab


def find_docbins(path: str | Path) -> list[Path]:
    """The files, in spaCy's order. Where there is none, spaCy would only warn and go on."""
    if not (files := walk_corpus(path, FILE_TYPE) if Path(path).exists() else []):
        raise FileNotFoundError(f"No {FILE_TYPE} file at {path}")
    return files


def read_docbins(path: str | Path, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of each file, without the empty ones, which spaCy's own corpus skips too."""
    for file in find_docbins(path):
        try:
            docs = DocBin().from_disk(file)
        except ValueError as error:
            raise ValueError(f"{file} is not a whole {FILE_TYPE} file") from error
        yield from filter(len, docs.get_docs(vocab))
