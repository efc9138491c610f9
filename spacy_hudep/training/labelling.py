"""Labelling a corpus with a teacher pipeline, for a smaller pipeline to learn from."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span
from spacy.training.corpus import FILE_TYPE
from spacy.util import minibatch
from spacy.vocab import Vocab
from tqdm import tqdm

from ..annotations.copies import bare_copy
from ..annotations.docbins import find_docbins, read_docbins
from ..formats.conllu_reader import read_docs
from ..formats.files import write_whole
from ..formats.lines import read_lines
from ..formats.suffixes import input_format_of

_SHARD_DOCS = 1000
_STAMP = "job.sha256"
_TAGS: list[Any] = [POS, TAG, MORPH, LEMMA]
_GIVEN: list[Any] = [SENT_START, ENT_IOB, ENT_TYPE]


def read_source(path: Path, vocab: Vocab, encoding: str = "utf-8") -> Iterator[str | Doc]:
    """The Docs of a CoNLL-U file, a `.spacy` file or a folder of those, or else non-blank lines."""
    if path.is_dir() or path.suffix == FILE_TYPE:
        yield from read_docbins(path, vocab)
    elif input_format_of(path) == "conllu":
        yield from read_docs(path, vocab)
    elif input_format_of(path) != "text":
        raise ValueError(f"{path} holds records; give their text alone, a paragraph on each line")
    else:
        yield from filter(None, (line.strip() for _, line in read_lines(path, encoding)))


def keep_annotation(source: Doc, labelled: Doc) -> Doc:
    """Put what `source` already has over the teacher's labels for the same tokens.

    The teacher has kept its entities. A tree is kept if it is complete: arcs from two trees could
    form cycles.
    """
    own, theirs = source.to_array(_TAGS), labelled.to_array(_TAGS)
    pos, tag, morph = range(3)
    # The teacher's tag and features belong to its own part of speech.
    differs = (own[:, pos] != 0) & (own[:, pos] != theirs[:, pos])
    theirs[differs, tag], theirs[differs, morph] = own[differs, pos], 0
    labelled.from_array(_TAGS, numpy.where(own, own, theirs))
    for group in ([ENT_IOB, ENT_TYPE], [DEP, HEAD]):
        values = source.to_array(group)
        if values[:, 0].all():
            labelled.from_array(group, values)
    labelled.cats = source.cats
    for name, spans in source.spans.items():
        labelled.spans[name] = [Span(labelled, s.start, s.end, s.label_) for s in spans]
    return labelled


def label(teacher: Language, items: list[str | Doc]) -> Iterator[Doc]:
    """Docs keep their tokens, their sentences and their annotation."""
    inputs = [item if isinstance(item, str) else bare_copy(item, _GIVEN) for item in items]
    for item, doc in zip(items, teacher.pipe(inputs), strict=True):
        yield doc if isinstance(item, str) else keep_annotation(item, doc)


def _fingerprint(teacher: Language, source: Path, encoding: str) -> bytes:
    """Changes with the source's bytes, and with the teacher's config or weights."""
    total = hashlib.sha256(f"{encoding} {teacher.config.to_str()}".encode())
    for file in find_docbins(source) if source.is_dir() else [source]:
        total.update(hashlib.sha256(file.read_bytes()).digest())
    for _, component in teacher.pipeline:
        if hasattr(component, "to_bytes"):
            total.update(component.to_bytes(exclude=["vocab"]))
    return total.hexdigest().encode()


def label_to_folder(teacher: Language, source: Path, folder: Path, encoding: str = "utf-8") -> None:
    """Write `.spacy` shards into `folder`. Shards that an earlier run finished are not redone."""
    count = sum(1 for _ in read_source(source, Vocab(), encoding))
    if not count:
        raise ValueError(f"{source} has no text to label")
    stamp, job = folder / _STAMP, _fingerprint(teacher, source, encoding)
    if any(folder.glob(f"*{FILE_TYPE}")) and not (stamp.exists() and stamp.read_bytes() == job):
        raise ValueError(f"{folder} holds labels of another text or teacher; name a new folder")
    write_whole(stamp, job)
    groups = minibatch(read_source(source, teacher.vocab, encoding), _SHARD_DOCS)
    with tqdm(total=count, unit="doc", desc=source.name, disable=None) as progress:
        for number, items in enumerate(groups):
            shard = folder / f"{number:06}{FILE_TYPE}"
            if not shard.exists():
                write_whole(shard, DocBin(docs=label(teacher, items)).to_bytes())
            progress.update(len(items))
