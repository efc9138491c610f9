"""The labelled working documents, in the format that `data/documents/README.md` describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy
import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from ..formats.conllu_reader import set_sentence_starts
from ..formats.files import write_whole
from ..formats.lines import InputError, read_lines

ENTITY_TYPES = ("PER", "ORG", "LOC", "MISC")
# The label in `doc.spans["personal"]` of each type that is personal data.
PERSONAL_LABELS = {name: name for name in ("PER", "ADDRESS", "PHONE", "EMAIL", "BIRTHDATE")} | {
    name: "ID" for name in ("TAJ", "TAXID", "VAT", "IDCARD", "PASSPORT", "PLATE", "ACCOUNT", "IBAN")
}

_HEADER = "=== "
_MARKUP = re.compile(r"(\{\w* ?|[}¦↵\n])")


class Mark(NamedTuple):
    """A labelled stretch of a document's text, in characters."""

    start: int
    end: int
    type: str


@dataclass
class Document:
    kind: str
    text: str = ""
    marks: list[Mark] = field(default_factory=list)
    # The offsets after which the next word begins a sentence.
    breaks: list[int] = field(default_factory=list)


def read_documents(path: Path) -> Iterator[Document]:
    """The documents of a file, or of a folder's `.txt` files, with exact character offsets."""
    files = sorted(path.glob("*.txt")) if path.is_dir() else [path]
    if not files:
        raise FileNotFoundError(f"There is no .txt file in {path}.")
    for file in files:
        blocks: list[list[tuple[int, str]]] = []
        for number, line in read_lines(file):
            if line.startswith(_HEADER):
                blocks.append([(number, line)])
            elif blocks:
                blocks[-1].append((number, line))
            elif line.strip():
                raise InputError(file, number, f"expected a line `{_HEADER}kind` first")
        yield from (_parse(block, file) for block in blocks)


def _parse(lines: list[tuple[int, str]], path: Path) -> Document:
    document = Document(lines[0][1].removeprefix(_HEADER).strip())
    opened: list[tuple[int, str, int]] = []
    for number, line in lines[1:]:
        for piece in _MARKUP.split(line):
            offset = len(document.text)
            if piece.startswith("{"):
                name = piece[1:].strip()
                if name not in ENTITY_TYPES and name not in PERSONAL_LABELS:
                    raise InputError(path, number, f"unknown type {name!r}")
                opened.append((offset, name, number))
            elif piece == "}":
                if not opened:
                    raise InputError(path, number, "this } closes no span")
                start, name, _ = opened.pop()
                document.marks.append(Mark(start, offset, name))
            else:
                if piece in ("¦", "\n"):
                    document.breaks.append(offset)
                document.text += {"¦": "", "↵": "\n"}.get(piece, piece)
    if opened:
        raise InputError(path, opened[-1][2], "a span is never closed")
    document.text = document.text.rstrip()
    document.marks.sort()
    return document


def make_doc(document: Document, nlp: Language) -> Doc:
    """A Doc in the pipeline's tokens, with sentence starts, entities and `spans["personal"]`.

    A span grows to whole tokens, and a personal one has its finer type, such as TAJ, as `id_`.
    """
    doc = nlp.make_doc(document.text)

    def span(mark: Mark, label: str) -> Span:
        found = doc.char_span(mark.start, mark.end, alignment_mode="expand")
        assert found is not None  # Only strict alignment can fail.
        return Span(doc, found.start, found.end, label, span_id=mark.type)

    marks = document.marks
    doc.spans["personal"] = [
        span(mark, PERSONAL_LABELS[mark.type]) for mark in marks if mark.type in PERSONAL_LABELS
    ]
    entities = [span(mark, mark.type) for mark in marks if mark.type in ENTITY_TYPES]
    claims = numpy.zeros(len(doc), int)
    is_inside = numpy.zeros(len(doc), bool)
    for entity in entities:
        claims[entity.start : entity.end] += 1
        is_inside[entity.start + 1 : entity.end] = True
    # Two names in one token, as in `Újpest–Paks`, have no right labels, so those stay unknown.
    clear = [Span(doc, e.start, e.end, e.label) for e in entities if _alone(claims, e)]
    unknown = {token.i for e in entities if not _alone(claims, e) for token in e}
    doc.set_ents(clear, missing=[doc[index : index + 1] for index in sorted(unknown)])

    words = numpy.array([token.i for token in doc if not token.is_space], int)
    offsets = doc.to_array("IDX").astype(int)[words]
    firsts = offsets.searchsorted(document.breaks)
    is_start = numpy.arange(len(doc)) == 0
    is_start[words[firsts[(firsts > 0) & (firsts < len(words))]]] = True
    return set_sentence_starts(doc, is_start & ~is_inside)


def _alone(claims: numpy.ndarray, entity: Span) -> bool:
    return claims[entity.start : entity.end].max() == 1


def read_docs(path: Path, nlp: Language) -> Iterator[Doc]:
    """The documents of a file or a folder as gold Docs. Only the pipeline's tokenizer is used."""
    return (make_doc(document, nlp) for document in read_documents(path))


def convert(source: Path, output: Path) -> None:
    """Write each folder of documents in SOURCE as a .spacy file in OUTPUT."""
    tokenizer = {"@tokenizers": "spacy_hudep.Tokenizer.v1"}
    nlp = spacy.blank("hu", config={"nlp": {"tokenizer": tokenizer}})
    for part in filter(Path.is_dir, source.iterdir()):
        write_whole(output / f"{part.name}.spacy", DocBin(docs=read_docs(part, nlp)).to_bytes())


if __name__ == "__main__":
    typer.run(convert)
