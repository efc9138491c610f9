"""Docs packed together for another process, with all that `Doc.to_bytes` keeps.

That method reads eight strings from every token in Python, and `Doc.from_bytes` has a like loop.
Together they take half as long as the analysis. Here each distinct string is read once.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from spacy import attrs
from spacy.tokens import Doc
from spacy.vocab import Vocab

_STRINGS = ["ORTH", "NORM", "LEMMA", "TAG", "MORPH", "DEP", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"]
_NUMBERS = ["POS", "HEAD", "SENT_START", "ENT_IOB", "SPACY"]
_ATTRIBUTES = [attrs.IDS[name] for name in _STRINGS + _NUMBERS]
_FIELDS = ("tensor", "cats", "sentiment", "has_unknown_spaces")


class _Packed(NamedTuple):
    """shelved: the tensor's place on the shelf and its shape, if it is not among the `fields`."""

    columns: ndarray
    spans: bytes
    fields: dict[str, Any]
    shelved: tuple[slice, tuple[int, ...]] | None


class Parcel:
    """shelf: float32 memory that both processes see. It takes the tensors while they fit, since
    they are most of a Doc's bytes. The rest of the parcel is pickled."""

    def __init__(self, docs: Iterable[Doc], shelf: ndarray) -> None:
        self._docs: list[tuple[_Packed | bytes, Any]] = []
        self._n_shelved = 0
        keys: dict[Vocab, list[ndarray]] = {}
        for doc in docs:
            if doc.user_data or doc.user_hooks or doc.user_token_hooks or doc.user_span_hooks:
                self._docs.append((doc.to_bytes(), doc._context))
                continue
            packed = self._pack(doc, shelf)
            self._docs.append((packed, doc._context))
            spans = [(s.label, s.kb_id, s.id) for group in doc.spans.values() for s in group]
            found = packed.columns[:, : len(_STRINGS)], numpy.array(spans, "uint64")
            keys.setdefault(doc.vocab, []).extend(found)
        self._strings = [text for pair in keys.items() for text in _read_strings(*pair)]

    def _pack(self, doc: Doc, shelf: ndarray) -> _Packed:
        fields, shelved = {name: getattr(doc, name) for name in _FIELDS}, None
        if type(doc.tensor) is ndarray and doc.tensor.dtype == shelf.dtype:
            place = slice(self._n_shelved, self._n_shelved + doc.tensor.size)
            if place.stop <= len(shelf):
                shelf[place], shelved = fields.pop("tensor").ravel(), (place, doc.tensor.shape)
                self._n_shelved = place.stop
        return _Packed(doc.to_array(_ATTRIBUTES), doc.spans.to_bytes(), fields, shelved)

    def unpack(self, vocab: Vocab, shelf: ndarray) -> Iterator[Doc]:
        for text in self._strings:
            vocab.strings.add(text)
        for packed, context in self._docs:
            if isinstance(packed, bytes):
                doc = Doc(vocab).from_bytes(packed)
            else:
                doc = _unpack(packed, vocab, shelf)
            doc._context = context
            yield doc


def _unpack(packed: Any, vocab: Vocab, shelf: ndarray) -> Doc:
    columns, spans, fields, shelved = packed
    doc = Doc(vocab, columns[:, 0].tolist(), columns[:, -1].tolist())
    doc.from_array(_ATTRIBUTES[1:-1], columns[:, 1:-1])
    doc.spans.from_bytes(spans)
    for name, value in fields.items():
        setattr(doc, name, value)
    if shelved:
        doc.tensor = shelf[shelved[0]].reshape(shelved[1]).copy()
    return doc


def _read_strings(vocab: Vocab, keys: list[ndarray]) -> list[str]:
    # With counts NumPy sorts, which is several times as fast as its hashing.
    distinct, _ = numpy.unique(numpy.concatenate(keys, axis=None), return_counts=True)
    strings = vocab.strings
    return [strings[key] for key in distinct.tolist() if key in strings]
