"""From a Doc with entities to its spans of personal data."""

from collections.abc import Container, Sequence

import numpy
from spacy.tokens import Doc, Span

from .addresses import find_addresses
from .birth_dates import find_birth_dates
from .emails import find_emails
from .field_values import read_field_values
from .fields import find_cells, find_fields
from .numbers import find_numbers, find_record_numbers
from .people import find_people
from .register import Register
from .text import Find, Stretches, Text, merge_overlaps
from .words import WordRow

KINDS = ("PER", "ADDRESS", "PHONE", "EMAIL", "ID", "BIRTHDATE")
SPANS_KEY = "personal"


def find_personal_data(
    doc: Doc, register: Register, kinds: Container[str] = KINDS, original: str | None = None
) -> list[Span]:
    """Spans that do not overlap, in order. Each has its identity, such as `PER-2`, as `id_`.

    original: `doc.text`, which spaCy is slow to put together, if the caller has it.
    """
    register.begin_piece()
    text = Text(doc.text if original is None else original)
    entities = [
        Find(text.position(entity.start_char), text.position(entity.end_char), entity.label_)
        for entity in doc.ents
    ]
    table, register.header = find_cells(text, register.header)
    cells = Stretches(table.numbers)
    fields = [*table.fields, *find_fields(text, cells)]
    emails = Stretches(find_emails(text))

    row = WordRow(text)
    people = Stretches(find_people(row, entities, fields, emails, register))
    numbers = list(find_numbers(text, cells, register.numbers))
    owners = Stretches([*people.finds, *(find for find in numbers if find.kind == "ID")])
    address_fields = [field for field in fields if field.kind == "ADDRESS"]
    places = Stretches([entity for entity in entities if entity.kind == "LOC"])
    births = list(find_birth_dates(text, cells, owners))
    finds = [
        *emails.finds,
        *births,
        *numbers,
        *find_record_numbers(text, births, cells),
        *find_addresses(text, address_fields, people, places),
        *people.finds,
        # A user's entity ruler may add to any kind.
        *(entity for entity in entities if entity.kind in KINDS[1:] and entity.start < entity.end),
    ]
    finds += read_field_values(text, fields, Stretches(merge_overlaps(finds)))
    # Before merging, or a name would be lost in an address that is to stay.
    finds = merge_overlaps([find for find in finds if find.kind in kinds])
    names = [
        [row.words[index] for index in row.within(find)] for find in finds if find.kind == "PER"
    ]
    persons = iter(register.identify_people(names))
    identities = [
        next(persons) if kind == "PER" else register.identify_value(kind, text.folded[start:end])
        for start, end, kind in finds
    ]
    return _make_spans(doc, text, finds, identities)


def _make_spans(doc: Doc, text: Text, finds: Sequence[Find], identities: list[str]) -> list[Span]:
    """Each grows to whole tokens, and so takes in its ending. Two in one token become one."""
    if not finds:
        return []
    bounds = [(text.starts[find.start], text.ends[find.end - 1] - 1) for find in finds]
    tokens = doc.to_array("IDX").astype(int).searchsorted(numpy.array(bounds), side="right") - 1
    spans: list[Span] = []
    for (first, last), find, identity in zip(tokens.tolist(), finds, identities, strict=True):
        if spans and first < spans[-1].end:
            spans[-1] = Span(doc, spans[-1].start, last + 1, spans[-1].label, span_id=spans[-1].id)
        else:
            spans.append(Span(doc, first, last + 1, find.kind, span_id=identity))
    return spans
