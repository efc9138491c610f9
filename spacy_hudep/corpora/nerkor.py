"""NYTK-NerKor's CoNLL-U Plus files, and their sentences as Docs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotations.iob import IOB_BEGIN, IOB_INSIDE, IOB_OUTSIDE
from .lemma_conventions import treebank_lemma
from .spacing import restore_spaces

_ATTRIBUTES = ["POS", "TAG", "MORPH", "LEMMA", "ENT_IOB", "ENT_TYPE", "SENT_START"]


class Row(NamedTuple):
    """A token, in NerKor's own columns and conventions."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    entity: str
    emmorph_lemma: str


class Tag(NamedTuple):
    """A part of speech and its features, which are `_` if it has none."""

    upos: str
    feats: str


def read_sentences(path: Path) -> list[list[Row]]:
    """The sentences of one file."""
    sentences: list[list[Row]] = [[]]
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        columns = line.split("\t")
        if len(columns) == len(Row._fields):
            sentences[-1].append(Row._make(columns))
        elif not line.strip():
            sentences.append([])
        elif not line.startswith("# "):
            raise ValueError(
                f"{path}:{number}: expected {len(Row._fields)} columns, found {len(columns)}"
            )
    return [sentence for sentence in sentences if sentence]


def make_doc(vocab: Vocab, sentences: Sequence[Sequence[Row]], tags: Sequence[Tag | None]) -> Doc:
    """A Doc of the sentences. `tags` has an item a token, None leaving POS and MORPH unset."""
    rows = [row for sentence in sentences for row in sentence]
    spaces = [
        space for sentence in sentences for space in restore_spaces([row.form for row in sentence])
    ]
    spaces[-1] = False
    starts = [i == 0 for sentence in sentences for i in range(len(sentence))]
    doc = Doc(vocab, words=[row.form for row in rows], spaces=spaces)
    add = vocab.strings.add
    values = []
    previous_label = ""
    for row, tag, start in zip(rows, tags, starts, strict=True):
        # Anything but B- and I- is outside, which also takes care of one stray `V`.
        prefix, _, label = row.entity.partition("-")
        continues = prefix == "I" and label == previous_label and not start
        previous_label = label
        lemma = treebank_lemma(
            row.form, row.lemma, row.upos, row.xpos, row.feats, row.emmorph_lemma
        )
        values.append(
            (
                POS_IDS[tag.upos] if tag else 0,
                add(tag.upos) if tag else 0,
                vocab.morphology.add(tag.feats) if tag else 0,
                add(lemma or ""),
                IOB_INSIDE if continues else IOB_BEGIN if label else IOB_OUTSIDE,
                add(label),
                1 if start else -1 % 2**64,
            )
        )
    return doc.from_array(_ATTRIBUTES, numpy.array(values, dtype="uint64"))  # type: ignore[arg-type]
