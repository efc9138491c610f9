"""JSON that passes through unharmed: Python's floats would round numbers, and overflow at 1e400."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from .lines import InputError

_EXPECTED_RECORD = "expected one JSON object a line"
# The encoder cannot be given raw text, so numbers go through it as strings between these marks.
_MARK = uuid4().hex
# JSON allows these unescaped, but some readers end a line at them.
_LINE_SEPARATORS = "\x85\u2028\u2029"


@dataclass(frozen=True)
class Number:
    """A number with a fraction or an exponent, as it was written."""

    literal: str


# NaN and Infinity, which Python writes but JSON lacks, are read as null.
load_json = json.JSONDecoder(parse_float=Number, parse_constant=lambda _: None).decode


def dump_json(value: Any, *, ensure_ascii: bool = False) -> str:
    """One line of valid JSON."""
    text = json.dumps(value, ensure_ascii=ensure_ascii, default=_marked)
    for character in _LINE_SEPARATORS:
        text = text.replace(character, f"\\u{ord(character):04x}")
    return text.replace(f'"{_MARK}', "").replace(f'{_MARK}"', "")


def _marked(number: Number) -> str:
    return f"{_MARK}{number.literal}{_MARK}"


def load_record(line: str, path: str | Path, number: int) -> dict[str, Any]:
    """The object on a line of JSON Lines. An error quotes nothing from the line."""
    try:
        record = load_json(line.rstrip())
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError(path, number, f"{_EXPECTED_RECORD}: {cause}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(path, number, f"unreadable JSON: {error}") from None
    if not isinstance(record, dict):
        raise InputError(path, number, _EXPECTED_RECORD)
    return record
