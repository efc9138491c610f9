"""Run any pipeline over passages, keeping what their format has already decided."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from .conllu_reader import (
    TAG_ATTRIBUTES,
    make_doc,
    set_columns,
    set_sentence_starts,
)
from .passages import LONGEST_PASSAGE, Passage, cut_text

# JSON can spell half an emoji, which spaCy cannot store.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def annotate(
    nlp: Language,
    passages: Sequence[Passage],
    *,
    keep_tags: bool = False,
    keep_tensors: bool = False,
) -> list[Doc]:
    """One Doc for each passage, however long. `keep_tags` keeps CoNLL-U's tags and lemmas.

    keep_tensors: for a caller that reads confidences, which are computed from them.
    """
    inputs = [_make_docs(nlp, passage, keep_tags) for passage in passages]
    pieces = [doc for group in inputs for doc in group]
    with _keeping_tags(nlp, pieces if keep_tags else []):
        docs = nlp.pipe(pieces)
        outputs = iter(list(docs if keep_tensors else map(_without_tensor, docs)))
    return [_join(list(islice(outputs, len(group)))) for group in inputs]


def storable(text: str) -> str:
    """The text as a Doc can hold it, at the same offsets."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def _without_tensor(doc: Doc) -> Doc:
    """No format holds the tensor, and it is most of a Doc's memory."""
    doc.tensor = numpy.zeros((0,), "float32")
    return doc


def _make_docs(nlp: Language, passage: Passage, keep_tags: bool) -> list[Doc]:
    if passage.source:
        return [make_doc([passage.source], nlp.vocab, tags=keep_tags, trees=False)]
    pieces = cut_text(storable(passage.text), min(nlp.max_length, LONGEST_PASSAGE))
    docs = list(map(nlp.make_doc, pieces))
    if passage.is_sentence:
        for doc in docs:
            set_sentence_starts(doc, numpy.arange(len(doc)) == 0)
    return docs


def _join(docs: list[Doc]) -> Doc:
    if len(docs) == 1:
        return docs[0]
    unwanted = ["user_data"] if all(doc.tensor.size for doc in docs) else ["tensor", "user_data"]
    return Doc.from_docs(docs, ensure_whitespace=False, exclude=unwanted)  # type: ignore[call-arg]


@contextmanager
def _keeping_tags(nlp: Language, docs: list[Doc]) -> Iterator[None]:
    """Let later components read the Docs' own tags, and restore any that one overwrote."""
    given = [doc.to_array(TAG_ATTRIBUTES) for doc in docs]
    settings = [getattr(pipe, "cfg", {}) for _, pipe in nlp.pipeline] if docs else []
    overwriting = [setting for setting in settings if setting.get("overwrite")]
    for setting in overwriting:
        setting["overwrite"] = False
    try:
        yield
    finally:
        for setting in overwriting:
            setting["overwrite"] = True
    for doc, tags in zip(docs, given, strict=True):
        set_columns(doc, TAG_ATTRIBUTES, numpy.where(tags, tags, doc.to_array(TAG_ATTRIBUTES)))
