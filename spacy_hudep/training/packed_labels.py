"""Teachers' labels for a corpus, stored compactly and without the corpus's text.

The file is xz-compressed msgpack. `tokens` has twice each token's length, plus one if a space
follows. Each teacher has a column of numbers per annotation. From the second teacher on, a
number is stored plus one, and 0 means "as the first teacher".
"""

import hashlib
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import srsly
import typer
from numpy import ndarray
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LENGTH, MORPH, POS, SPACY, TAG
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..formats.files import write_whole
from .labelling import keep_annotation, read_source

app = typer.Typer(add_completion=False)

_NOTICE = "Model-labelled: these are a transformer pipeline's predictions, not annotators' work."
_COLUMNS: dict[str, list[Any]] = {
    "tag": [POS, TAG, MORPH],
    "head": [HEAD],
    "dep": [DEP],
    "entity": [ENT_IOB, ENT_TYPE],
}
_NAMED = (TAG, MORPH, DEP, ENT_TYPE)


def digest(items: list[str | Doc]) -> str:
    """A checksum of the texts."""
    texts = (item if isinstance(item, str) else item.text for item in items)
    return hashlib.sha256("".join(f"{text}\0" for text in texts).encode()).hexdigest()


def _stack(docs: list[Doc], names: list[Any]) -> ndarray:
    return numpy.concatenate([doc.to_array(names).reshape(len(doc), len(names)) for doc in docs])


def _smallest(numbers: ndarray) -> ndarray:
    return numbers.astype(numpy.min_scalar_type(numbers.max()))


def pack_labels(teachers: list[list[Doc]], checksum: str) -> bytes:
    """teachers: each one's labelled copy of the same tokens."""
    first = teachers[0]
    tokens = [_stack(docs, [LENGTH, SPACY]) @ numpy.array([2, 1], "uint64") for docs in teachers]
    if not all(numpy.array_equal(tokens[0], other) for other in tokens):
        raise ValueError("The teachers labelled different tokens.")
    columns, strings = {}, first[0].vocab.strings
    for column, names in _COLUMNS.items():
        values = numpy.concatenate([_stack(docs, names) for docs in teachers])
        distinct, numbers = numpy.unique(values, axis=0, return_inverse=True)
        numbers = numbers.reshape(len(teachers), -1)
        numbers[1:] = numpy.where(numbers[1:] == numbers[0], 0, numbers[1:] + 1)
        table = [
            [strings[key] if name in _NAMED else key for name, key in zip(names, row, strict=True)]
            for row in distinct.tolist()
        ]
        columns[column] = {"values": table, "numbers": _smallest(numbers)}
    packed = {
        "notice": _NOTICE,
        "text_sha256": checksum,
        "doc_lengths": _smallest(numpy.array([len(doc) for doc in first])),
        "tokens": _smallest(tokens[0]),
        "columns": columns,
    }
    return lzma.compress(srsly.msgpack_dumps(packed), preset=9)


def unpack_labels(data: bytes, items: list[str | Doc], vocab: Vocab) -> Iterator[list[Doc]]:
    """Yield each teacher's labelled copy of `items`, the texts or Docs that they were given."""
    packed: Any = srsly.msgpack_loads(lzma.decompress(data))
    if packed["text_sha256"] != digest(items):
        raise ValueError("These labels were made for another text.")
    cuts = packed["doc_lengths"].cumsum(dtype=int)[:-1]
    tokens = numpy.split(packed["tokens"].astype(int), cuts)
    docs = [_cut(item, sizes) for item, sizes in zip(items, tokens, strict=True)]
    all_names = [name for names in _COLUMNS.values() for name in names]
    for teacher in range(len(packed["columns"]["tag"]["numbers"])):
        columns = []
        for column, names in _COLUMNS.items():
            numbers = packed["columns"][column]["numbers"].astype(int)
            own = numpy.where(numbers[teacher], numbers[teacher] - 1, numbers[0])
            table = [
                [vocab.strings.add(key) if isinstance(key, str) else key for key in row]
                for row in packed["columns"][column]["values"]
            ]
            values = numpy.array(table, "uint64").reshape(-1, len(names))
            columns.append(values[own if teacher else numbers[0]])
        arrays = numpy.split(numpy.hstack(columns), cuts)
        labelled = [
            Doc(vocab, *doc).from_array(all_names, array)
            for doc, array in zip(docs, arrays, strict=True)
        ]
        yield [
            doc if isinstance(item, str) else keep_annotation(item, doc)
            for item, doc in zip(items, labelled, strict=True)
        ]


def _cut(item: str | Doc, sizes: ndarray) -> tuple[list[str], list[bool]]:
    text = item if isinstance(item, str) else item.text
    lengths, spaces = numpy.divmod(sizes, 2)
    ends = (lengths + spaces).cumsum() - spaces
    spans = zip((ends - lengths).tolist(), ends.tolist(), strict=True)
    return [text[first:end] for first, end in spans], spaces.astype(bool).tolist()


@app.command()
def pack(source: Path, output: Path, labelled: list[Path]) -> None:
    """Store the labels of the LABELLED folders, which `hudep label` made from SOURCE."""
    vocab = Vocab()
    teachers: Any = [list(read_source(folder, vocab)) for folder in labelled]
    write_whole(output, pack_labels(teachers, digest(list(read_source(source, vocab)))))


@app.command()
def unpack(source: Path, labels: Path, output: Path) -> None:
    """Write one labelled copy of SOURCE for each teacher into the folder OUTPUT."""
    vocab = Vocab()
    copies = unpack_labels(labels.read_bytes(), list(read_source(source, vocab)), vocab)
    for number, docs in enumerate(copies, 1):
        write_whole(output / f"teacher{number}.spacy", DocBin(docs=docs).to_bytes())


if __name__ == "__main__":
    app()
