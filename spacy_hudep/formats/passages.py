"""Read running text, sentences, JSON Lines, CSV and CoNLL-U as a stream of passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .conllu_reader import ConlluSentence, parse_sentences
from .json_values import load_record
from .lines import InputError
from .spreadsheets import find_column, name_columns, read_rows

NumberedLines = Iterable[tuple[int, str]]

# A longer document is cut into passages, so that memory does not depend on the file's layout.
LONGEST_PASSAGE = 100_000

# What a passage weighs beyond its text, in characters, so that empty ones fill a batch too.
OVERHEAD = 20

# Where to cut, best first. Four small letters before a dot rule out most abbreviations.
_SENTENCE_END = r"[a-záéíóöőúüű]{4}[.!?…][\"”»)]?"
_CAPITAL = "(?=[A-ZÁÉÍÓÖŐÚÜŰ])"
_CUTS = [
    re.compile(f".*{pattern}", re.DOTALL)
    for pattern in (
        r"\n[ \t\r]*\n",
        rf"{_SENTENCE_END} *\r?\n{_CAPITAL}",
        rf"{_SENTENCE_END}\s+{_CAPITAL}",
        r"[.!?…]\s",
        r"\n",
        r"\s",
        r"(?=\w)",  # Inside a word, but not between a letter and its accent.
    )
]


@dataclass
class Passage:
    """The input behind one Doc."""

    text: str
    opens_document: bool = False
    is_sentence: bool = False
    # What else is known about the text: the other fields of a JSON record, or the file's name.
    fields: dict[str, Any] = field(default_factory=dict)
    # The sentence as read from CoNLL-U, whose words are not tokenized again.
    source: ConlluSentence | None = None
    # The place in the whole input, from 1, which makes sentence IDs unique across processes.
    number: int = 1
    # A record of JSON or CSV has its place in the output even if its text is empty.
    is_record: bool = False
    # Whether the next passage is more of the same record.
    is_continued: bool = False

    @classmethod
    def of_sentence(cls, sentence: ConlluSentence) -> "Passage":
        return cls(sentence.text, is_sentence=True, source=sentence)

    @property
    def weight(self) -> int:
        return len(self.text) + OVERHEAD + len(str(self.fields))

    @property
    def all_fields(self) -> dict[str, Any]:
        """The fields, with CoNLL-U's comments, for formats that have no other place for those."""
        if self.source and self.source.comments:
            return self.fields | {"comments": self.source.comments}
        return self.fields


def cut_text(text: str, limit: int) -> list[str]:
    """Cut at likely sentence ends into pieces of at most `limit` characters; nothing is dropped."""
    pieces, start = [], 0
    while len(text) - start > limit:
        # Looking in the second half alone keeps pieces long, and so the time linear.
        matches = (cut.match(text, start + (limit + 1) // 2, start + limit) for cut in _CUTS)
        end = next((match.end() for match in matches if match), start + limit)
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]


def read_text(lines: NumberedLines, *, document_per_line: bool = False) -> Iterator[Passage]:
    """Running text, in which a blank line ends a document."""
    pending: list[str] = []
    length, opens_document, last_number = 0, True, 0

    def passages(pieces: list[str]) -> Iterator[Passage]:
        nonlocal opens_document
        for piece in filter(None, map(str.strip, pieces)):
            yield Passage(piece, opens_document)
            opens_document = False

    for number, line in lines:
        pending.append(line)
        length += len(line)
        if length > LONGEST_PASSAGE:
            *pieces, rest = cut_text("".join(pending), LONGEST_PASSAGE)
            yield from passages(pieces)
            pending, length = [rest], len(rest)
        # The end of a long line, which arrives in pieces, is not a blank line.
        is_blank = number != last_number and line.isspace()
        if line.endswith("\n") and (is_blank or document_per_line):
            yield from passages(["".join(pending)])
            pending, length, opens_document = [], 0, True
        last_number = number
    yield from passages(["".join(pending)])


def read_sentence_lines(lines: NumberedLines) -> Iterator[Passage]:
    """One sentence a line."""
    for passage in read_text(lines, document_per_line=True):
        yield Passage(passage.text, is_sentence=True)


def read_records(lines: NumberedLines, path: str | Path, text_field: str) -> Iterator[Passage]:
    """JSON Lines: one object a line, each a document."""
    for number, line in lines:
        if not line.strip():
            continue
        record = load_record(line, path, number)
        if text_field not in record:
            cause = f"no {text_field!r} field among {list(record)[:10]}; see --text-field"
            raise InputError(path, number, cause)
        if not isinstance(record[text_field], str | None):
            raise InputError(path, number, f"the {text_field!r} field is not a string")
        yield _record_passage(record, text_field)


def read_sheet(
    lines: NumberedLines, path: str | Path, text_field: str, separator: str = ""
) -> Iterator[Passage]:
    """CSV or TSV under a header: each row is a document."""
    rows = (row for row in read_rows(lines, path, separator, text_field) if row.cells)
    if (header := next(rows, None)) is None:
        return
    names = name_columns(header.cells)
    if (column := find_column(names, text_field)) is None:
        cause = f"no {text_field!r} column among {names[:10]}"
        raise InputError(path, header.line, f"{cause}; the header comes first; see --text-field")
    names[column] = "text" if text_field == "text" else names[column]
    for row in rows:
        columns = zip(names, header.cells, row.cells, strict=True)
        # A separator at the end of each row makes a column with no title and no content.
        record = {
            name: cell for name, title, cell in columns if title or cell or name == text_field
        }
        yield _record_passage(record, names[column])


def _record_passage(record: dict[str, Any], text_field: str) -> Passage:
    text = record.pop("text") if text_field == "text" else record[text_field]
    return Passage(text or "", opens_document=True, fields=record, is_record=True)


def cut_records(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A long record as several passages, of which the first has its fields."""
    for passage in passages:
        if passage.is_record:
            passage.text, *pieces = cut_text(passage.text, LONGEST_PASSAGE)
            for piece in pieces:
                passage.is_continued = True
                yield passage
                passage = Passage(piece, is_record=True)
        yield passage


def read_conllu(lines: NumberedLines, path: str | Path) -> Iterator[Passage]:
    """CoNLL-U, a sentence at a time. Its trees will be replaced, so they need not be sound."""
    return map(Passage.of_sentence, parse_sentences(lines, path, check_trees=False))
