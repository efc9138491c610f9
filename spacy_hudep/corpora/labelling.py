"""Labelling a corpus with a teacher pipeline, for a smaller pipeline to learn from."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.corpus import FILE_TYPE, walk_corpus
from spacy.util import minibatch
from spacy.vocab import Vocab
from tqdm import tqdm

from .files import write_whole
from .lines import read_lines
from .readers import bare_copy

_SHARD_DOCS = 1000
_STAMP = "source.sha256"
# A token keeps its own values of a group if it has the group's first attribute.
_GROUPS = ([POS, TAG, MORPH], [LEMMA], [ENT_IOB, ENT_TYPE], [DEP, HEAD])


def read_source(path: Path, vocab: Vocab, encoding: str = "utf-8") -> Iterator[str | Doc]:
    """The Docs of a `.spacy` file or of a folder of them, or a text file's non-blank lines."""
    if path.is_dir() or path.suffix == FILE_TYPE:
        for file in walk_corpus(path, FILE_TYPE):
            yield from DocBin().from_disk(file).get_docs(vocab)
    else:
        yield from filter(None, (line.strip() for _, line in read_lines(path, encoding)))


def digest(items: Iterable[str | Doc]) -> tuple[str, int]:
    """A checksum of the texts, and their number."""
    total, count = hashlib.sha256(), 0
    for item in items:
        total.update((item if isinstance(item, str) else item.text).encode() + b"\0")
        count += 1
    return total.hexdigest(), count


def keep_annotation(source: Doc, labelled: Doc) -> Doc:
    """Put what `source` already has over the teacher's labels for the same tokens."""
    for group in _GROUPS:
        own = source.to_array(group).reshape(len(source), len(group))
        if own[:, 0].any():
            theirs = labelled.to_array(group).reshape(own.shape)
            # Entities and trees hang together, so they are kept whole or not at all.
            known = own[:, :1] != 0 if group[0] in (POS, LEMMA) else own[:, 0].all()
            labelled.from_array(group, numpy.where(known, own, theirs))
    return labelled


def label(teacher: Language, items: list[str | Doc]) -> Iterator[Doc]:
    """Docs keep their tokens, their sentences and any annotation that they have."""
    inputs = [
        item
        if isinstance(item, str)
        else bare_copy(item).from_array([SENT_START], item.to_array([SENT_START]))
        for item in items
    ]
    for item, doc in zip(items, teacher.pipe(inputs), strict=True):
        yield doc if isinstance(item, str) else keep_annotation(item, doc)


def label_to_folder(
    teacher: Language, teacher_name: str, source: Path, folder: Path, encoding: str = "utf-8"
) -> None:
    """Write `.spacy` shards into `folder`. Shards that an earlier run finished are not redone."""
    checksum, count = digest(read_source(source, Vocab(), encoding))
    if not count:
        raise ValueError(f"{source} has no text to label")
    stamp, job = folder / _STAMP, f"{checksum} {teacher_name}\n".encode()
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
