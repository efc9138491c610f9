"""Tatoeba's everyday sentences, from the test sets of OPUS-MT."""

import re
from hashlib import sha256
from pathlib import Path

from .sentences import Sentence

GENRE, SOURCE = "everyday", "tatoeba"
_TOKEN = re.compile(r"-e\b|\w+(?:-(?!e\b)\w+)*|\.\.\.|\S")


def read_lines(downloads: Path) -> dict[str, str]:
    """Each distinct sentence by its number, in the order of the numbers."""
    folder = downloads / "OPUS-MT-testsets" / "testsets"
    if not (paths := list(folder.glob("*-hun/*.hun"))):
        raise FileNotFoundError(f"{folder} lacks Tatoeba's files.")
    lines = {line.strip() for path in paths for line in path.read_text("utf-8-sig").split("\n")}
    return dict(sorted((sha256(line.encode()).hexdigest()[:10], line) for line in lines if line))


def is_held_out(number: str) -> bool:
    """A sixteenth of the sentences are never trained on."""
    return number.startswith("f")


def is_plain(text: str) -> bool:
    """One sentence without numbers, abbreviations or apostrophes, which `tokenize` gets right."""
    return not re.search(r"[\d'’]|[.!?].|\s\s", text.rstrip(".!?"))


def tokenize(number: str, text: str) -> Sentence:
    """By a fixed pattern, so that the trees stay valid whatever becomes of the tokenizer."""
    tokens = list(_TOKEN.finditer(text))
    spaces = [not text[token.end() : token.end() + 1].strip() for token in tokens]
    return Sentence(SOURCE, number, [token[0] for token in tokens], spaces)
