"""The input files of `hudep parse` as one stream of numbered passages, with a progress bar."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..formats import passages
from ..formats.lines import STANDARD_INPUT, read_lines
from ..formats.passages import NumberedLines, Passage


@dataclass
class Sources:
    """`files` holds each path with the name of its format."""

    files: list[tuple[str, str]]
    encoding: str
    text_field: str

    def count_bytes(self) -> int | None:
        """The total size, or None if some input is a pipe or a terminal. A missing file raises."""
        facts = [
            os.stat(sys.stdin.fileno() if path == STANDARD_INPUT else path)
            for path, _ in self.files
        ]
        if all(stat.S_ISREG(fact.st_mode) for fact in facts):
            return sum(fact.st_size for fact in facts)
        return None

    def read(self, report_bytes: Callable[[int], object] | None) -> Iterator[Passage]:
        number = 0
        for path, input_format in self.files:
            # Records and rows must be read whole; text may have no line breaks at all.
            limit = passages.LONGEST_PASSAGE if input_format in ("text", "lines") else -1
            lines = read_lines(path, self.encoding, limit)
            if report_bytes:
                lines = self._reporting(lines, report_bytes)
            for passage in self._parse(lines, path, input_format):
                passage.number = number = number + 1
                if len(self.files) > 1 and not passage.source:
                    passage.fields.setdefault("file", path)
                yield passage

    def _parse(self, lines: NumberedLines, path: str, input_format: str) -> Iterator[Passage]:
        match input_format:
            case "lines":
                return passages.read_sentence_lines(lines)
            case "jsonl":
                return passages.read_records(lines, path, self.text_field)
            case "conllu":
                return passages.read_conllu(lines, path)
        is_typed = path == STANDARD_INPUT and sys.stdin.isatty()
        return passages.read_text(lines, document_per_line=is_typed)

    def _reporting(
        self, lines: NumberedLines, report_bytes: Callable[[int], object]
    ) -> Iterator[tuple[int, str]]:
        for number, line in lines:
            report_bytes(len(line.encode(self.encoding, "replace")))
            yield number, line
