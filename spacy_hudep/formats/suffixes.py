"""What a file's name says about its content."""

from pathlib import Path

_JSON = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_CONLLU = {".conllu": "conllu", ".conll": "conllu", ".conllup": "conllu"}
_INPUT = _JSON | _CONLLU | {".csv": "csv", ".tsv": "tsv", ".tab": "tsv"}
_OUTPUT = _JSON | {".html": "html", ".htm": "html", ".spacy": "docbin"}
_OFFICE = frozenset([".doc", ".docx", ".odt", ".rtf", ".pdf", ".xls", ".xlsx", ".ods"])


def is_office_file(path: str | Path) -> bool:
    return _suffix(path) in _OFFICE


def is_compressed(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".gz"


def input_format_of(path: str | Path) -> str:
    return _INPUT.get(_suffix(path), "text")


def output_format_of(path: str | Path) -> str:
    return _OUTPUT.get(_suffix(path), "conllu")


def _suffix(path: str | Path) -> str:
    return Path(Path(path).stem if is_compressed(path) else path).suffix.lower()
