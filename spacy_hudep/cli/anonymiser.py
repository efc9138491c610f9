"""Replace the personal data in batches of records."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from spacy.language import Language
from spacy.tokens import Doc

from ..formats.annotate import storable
from ..formats.extras import ONTONOTES
from ..formats.passages import LONGEST_PASSAGE
from ..formats.verbatim import Record, Replacement, Value, cut_at_lines
from ..personal.labels import as_words, read_column
from ..personal.marking import KINDS, find_personal_data
from ..personal.name_words import describe
from ..personal.register import Register
from ..personal.text import Find, merge_overlaps
from .loading import CommandError, enable_ontonotes
from .workers import forgetting, load_for_streaming

_FINE_KINDS = ("DATE", "MONEY")
_UNNEEDED = ("hudep_morphologizer", "hudep_lemmatizer", "hudep_parser")
# No name or number runs across this, and the next value begins a sentence.
_BETWEEN_VALUES = "\n\n\n"
_LIKE_DATA = re.compile(r"@|\d[\W_]?\d[\W_]?\d{2}|\S \S+ \S|^[A-ZÁÉÍÓÖŐÚÜŰ]\S* [A-ZÁÉÍÓÖŐÚÜŰ]")
_LETTERS = re.compile(r"[^\W\d_]{2,40}")
_LONGEST_FIELD_NAME = 100
_VALUE_NAMES = ("value", "answer", "érték", "ertek", "válasz", "valasz")


class Anonymiser:
    """A record's values are read together, so a name in one field is known in the others."""

    def __init__(self, model: str, kinds: Collection[str]) -> None:
        self._nlp, self._most_strings = load_for_streaming(model)
        self._kinds = kinds
        self._register = Register()
        _choose_components(self._nlp, model, any(kind in kinds for kind in _FINE_KINDS))

    def __call__(self, records: Sequence[Record]) -> Iterator[str]:
        """Each record's raw text, with placeholders."""
        forms = [_Form(record) for record in records]
        limit = min(self._nlp.max_length, LONGEST_PASSAGE)
        pieces = [cut_at_lines(form.text, limit) if form.values else [] for form in forms]
        with forgetting(self._nlp, self._most_strings):
            docs = iter(self._nlp.pipe(piece for group in pieces for piece in group))
            for record, form, group in zip(records, forms, pieces, strict=True):
                if record.opens_document:
                    self._register = Register()
                finds: list[Find] = []
                offsets = accumulate(map(len, group), initial=0)
                for piece, offset in zip(group, offsets, strict=False):
                    finds += self._find(next(docs), piece, offset)
                yield record.replace(form.share_out(finds))

    def _find(self, doc: Doc, text: str, offset: int) -> list[Find]:
        """What to replace, each with its identity as its kind."""
        register = self._register
        finds = [
            Find(span.start_char, span.end_char, span.id_)
            for span in find_personal_data(doc, register, self._kinds, text)
        ]
        fine = [span for span in doc.spans.get(ONTONOTES, ()) if span.label_ in _FINE_KINDS]
        for span in (*doc.ents, *fine):
            if span.label_ in self._kinds and span.label_ not in KINDS:
                identity = register.identify_phrase(span.label_, span.text)
                finds.append(Find(span.start_char, span.end_char, identity))
        return [Find(a + offset, b + offset, kind) for a, b, kind in merge_overlaps(finds)]


def _choose_components(nlp: Language, model: str, needs_fine_types: bool) -> None:
    if needs_fine_types:
        enable_ontonotes(nlp, model, "replacing dates or amounts")
    elif ONTONOTES in nlp.component_names:
        nlp.disable_pipe(ONTONOTES)
    if not any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise CommandError(f"the pipeline {model!r} has no component that finds entities")
    # Our later components read no tags, lemmas or trees, but another's may.
    for name in reversed(nlp.pipe_names):
        factory = nlp.get_pipe_meta(name).factory
        if factory in (*_UNNEEDED, "hudep_personal_data"):
            nlp.disable_pipe(name)
        elif not factory.startswith("hudep_"):
            break


class _Form:
    """A record's values as one text, each after its field's name if that says what it holds."""

    def __init__(self, record: Record) -> None:
        self.values = [value for value in record.values if _needs_reading(value)]
        self._starts, parts, length = [], [], 0
        previous = ""
        for value in self.values:
            name = value.name or ""
            name, previous = _field_name(name, previous), value.text
            is_short = len(name) + len(value.parent) < _LONGEST_FIELD_NAME
            label = _label(value.parent, name) if name and is_short else ""
            parts.append(label + storable(value.text))
            self._starts.append(length + len(label))
            length += len(parts[-1]) + len(_BETWEEN_VALUES)
        self.text = _BETWEEN_VALUES.join(parts)

    def share_out(self, finds: Sequence[Find]) -> Iterator[tuple[Value, list[Replacement]]]:
        """Each value with its parts of the finds."""
        shares: list[list[Replacement]] = [[] for _ in self.values]
        for start, end, identity in finds:
            first = max(0, bisect_right(self._starts, start) - 1)
            for index in range(first, bisect_right(self._starts, end)):
                offset, length = self._starts[index], len(self.values[index].text)
                part = max(0, start - offset), min(length, end - offset)
                if part[0] < part[1]:
                    shares[index].append(Replacement(*part, f"[{identity}]"))
        return zip(self.values, shares, strict=True)


def _needs_reading(value: Value) -> bool:
    if value.name is None and len(value.text) < _LONGEST_FIELD_NAME:
        return _may_be_data(value.text)
    return bool(value.text.strip())


@lru_cache(maxsize=1000)
def _may_be_data(name: str) -> bool:
    """Whether a key or a header cell is more than a field's name, which must stay as it is."""
    words = map(describe, _LETTERS.findall(name))
    has_name = any(word.is_listed and not word.is_ordinary for word in words)
    return has_name or _LIKE_DATA.search(name) is not None


def _field_name(name: str, previous: str) -> str:
    """In a list of pairs, the value before names it: `{"label": "TAJ", "value": ...}`."""
    is_pair = name.lower() in _VALUE_NAMES and any(read_column(previous))
    return previous if is_pair else name


@lru_cache(maxsize=1000)
def _label(parent: str, name: str) -> str:
    """An object's key says what its fields leave open: `name.first`, `product.name`."""
    whole = f"{parent} {name}".strip()
    if any(own := read_column(name)):
        words = name if read_column(whole).field == own.field else whole
    elif set(read_column(parent)) <= {"", "SOMEONE", "OTHER"}:
        return ""
    else:
        words = whole if read_column(whole).field else parent
    return f"{as_words(storable(words)).strip(':')}: "
