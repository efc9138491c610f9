"""The output formats by name."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from spacy.tokens import Doc

from .conllu_writer import format_conllu
from .docbin_writer import format_docbin
from .extras import Extras
from .html_writer import PAGE_END, PAGE_START, format_html
from .jsonl_writer import format_jsonl
from .passages import Passage
from .table_writer import format_table


class Formatter(Protocol):
    def __call__(
        self, docs: Sequence[Doc], passages: Sequence[Passage], extras: Extras = ...
    ) -> str | bytes: ...


class Writer(NamedTuple):
    """A function for each batch, and what comes once before and after the batches."""

    formatter: Formatter
    start: str = ""
    end: str = ""


WRITERS = {
    "conllu": Writer(format_conllu),
    "jsonl": Writer(format_jsonl),
    "docbin": Writer(format_docbin),
    "html": Writer(format_html, PAGE_START, PAGE_END),
    "table": Writer(format_table),
}
