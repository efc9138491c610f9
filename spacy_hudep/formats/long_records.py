"""Join the JSON lines written for the passages of a long record, without holding its tokens."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from json import loads
from typing import Any

from .json_values import dump_json, load_json
from .passages import Passage


def join_long_records(outputs: Iterable[tuple[Sequence[Passage], bytes]]) -> Iterator[bytes]:
    """`outputs` has each batch with its JSON Lines, a line for each passage."""
    record = None
    for passages, output in outputs:
        if record is None and not any(passage.is_continued for passage in passages):
            yield output
            continue
        for passage, line in zip(passages, output.splitlines(keepends=True), strict=True):
            if record is None and not passage.is_continued:
                yield line
                continue
            record = record or _LongRecord()
            text = record.add(line.decode())
            if not passage.is_continued:
                text, record = text + record.finish(), None
            yield text.encode("utf-8", "backslashreplace")


class _LongRecord:
    """The sentences are written as they come. The text and the other lists are small, and wait."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._lists: dict[str, list[Any]] = {}
        self._offset = 0
        self._separator = ""

    def add(self, line: str) -> str:
        output = ""
        if self._texts:
            part = loads(line, object_hook=partial(_shifted, self._offset))
        else:
            part = load_json(line)
            # The input's own fields come before the text.
            fields = {name: part.pop(name) for name in list(takewhile("text".__ne__, part))}
            output = dump_json(fields | {"sentences": []}).removesuffix("]}")
        self._texts.append(part.pop("text"))
        self._offset += len(self._texts[-1])
        if sentences := part.pop("sentences"):
            output += self._separator + dump_json(sentences)[1:-1]
            self._separator = ", "
        for name, items in part.items():
            self._lists.setdefault(name, []).extend(items)
        return output

    def finish(self) -> str:
        return f"], {dump_json({'text': ''.join(self._texts)} | self._lists)[1:]}\n"


def _shifted(offset: int, item: dict[str, Any]) -> dict[str, Any]:
    if "start" in item:
        item["start"] += offset
        item["end"] += offset
    return item
