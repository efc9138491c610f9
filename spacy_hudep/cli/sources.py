"""The input files of `hudep parse` as one stream of numbered passages."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from ..formats import passages
from ..formats.lines import STANDARD_INPUT
from ..formats.passages import Passage
from ..formats.sentence_ids import number_passages
from .progress import Progress


@dataclass
class Sources:
    """`files` holds each path with the name of its format."""

    files: list[tuple[str, str]]
    text_field: str
    progress: Progress

    def read(self, *, cut_records: bool) -> Iterator[Passage]:
        whole = self._read_files()
        has_ids = any(input_format == "conllu" for _, input_format in self.files)
        return number_passages(
            passages.cut_records(whole) if cut_records else whole, has_ids=has_ids
        )

    def _read_files(self) -> Iterator[Passage]:
        for path, input_format in self.files:
            for passage in self._read_file(path, input_format):
                if len(self.files) > 1 and not passage.source:
                    passage.fields.setdefault("file", path)
                yield passage

    def _read_file(self, path: str, input_format: str) -> Iterator[Passage]:
        # Records and rows must be read whole; text may have no line breaks at all.
        limit = passages.LONGEST_PASSAGE if input_format in ("text", "lines") else -1
        lines = self.progress.read_lines(path, limit)
        match input_format:
            case "lines":
                return passages.read_sentence_lines(lines)
            case "jsonl":
                return passages.read_records(lines, path, self.text_field)
            case "csv":
                return passages.read_sheet(lines, path, self.text_field)
            case "tsv":
                return passages.read_sheet(lines, path, self.text_field, "\t")
            case "conllu":
                return passages.read_conllu(lines, path)
        is_typed = path == STANDARD_INPUT and sys.stdin.isatty()
        return passages.read_text(lines, document_per_line=is_typed)
