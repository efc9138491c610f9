"""Write each sentence as an aligned table, for people to read in a terminal."""

from collections.abc import Sequence
from unicodedata import east_asian_width, normalize

from spacy.tokens import Doc

from .extras import NO_EXTRAS, Extras, format_confidence
from .passages import Passage
from .word_columns import WordColumns, sort_features


def format_table(
    docs: Sequence[Doc], passages: Sequence[Passage], extras: Extras = NO_EXTRAS
) -> str:
    words = WordColumns(docs, passages, extras)
    columns = [
        ("#", list(map(str, words.ids.tolist()))),
        ("Word", words.column("ORTH")),
        ("Lemma", words.column("LEMMA")),
        ("POS", words.column("POS")),
        ("Head", [str(head) if head >= 0 else "" for head in words.heads.tolist()]),
        ("Relation", words.column("DEP")),
    ]
    if words.arc_confidences is not None:
        columns.append(("Confidence", list(map(format_confidence, words.arc_confidences))))
    for name, mentions in (("Entity", words.entities), ("OntoNotes", words.ontonotes)):
        if mentions is not None:
            columns.append((name, mentions.tags()))
            if extras.confidence:
                columns.append(("Confidence", mentions.confidences()))
    columns.append(("Features", words.column("MORPH", sort_features)))
    header, cells = zip(*columns, strict=True)
    rows = [tuple(map(_printable, row)) for row in zip(*cells, strict=True)]
    return "".join(_align([header, *rows[span]]) for spans in words.sentences for span in spans)


def _printable(text: str) -> str:
    """The text with control codes spelled out, so that it cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in normalize("NFC", text))


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(character) in "WF" for character in text)


def _align(rows: list[tuple[str, ...]]) -> str:
    # One absurdly long word should not pad every other row to its length.
    widths = [min(max(map(_width, column)), 100) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    )
    return "".join(line.rstrip() + "\n" for line in lines) + "\n"
