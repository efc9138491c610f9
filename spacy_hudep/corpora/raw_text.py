"""Unlabelled text for the teacher, and the removal of held-out sentences from any text."""

import json
import re
import tarfile
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

# Every place where a sentence may end, and those where one surely does.
_POSSIBLE_END = re.compile(r"(?:(?<=[.!?…])|(?<=[.!?…][\"”)]))\s+(?![a-záéíóöőúüű])")
_SURE_END = re.compile(
    r"(?<=[a-záéíóöőúüű)\"]{2}[.!?])(?<!\b[dpk][rlb]\.) +(?=[A-ZÁÉÍÓÖŐÚÜŰ\d])|\n"
)
_MOST_PIECES = 6
_WHOLE_SENTENCE = re.compile(r"[A-ZÁÉÍÓÖŐÚÜŰ\d„\"]\S*( \S+){3,}[.!?]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def fingerprint(text: Iterable[str]) -> str:
    """The letters and digits alone, so that case, quotes and tokenization hide no repetition."""
    return _NOT_ALPHANUMERIC.sub("", normalize("NFC", "".join(text))).lower()


def without(held_out: Container[str], paragraph: str) -> str:
    """The paragraph without the sentences that have one of these fingerprints."""
    pieces = _POSSIBLE_END.split(paragraph)
    prints = [fingerprint([piece]) for piece in pieces]
    dropped: set[int] = set()
    # A sentence with a date or an initial in it is several pieces.
    for start in range(len(pieces)):
        for end in range(start + 1, min(start + _MOST_PIECES, len(pieces)) + 1):
            if "".join(prints[start:end]) in held_out:
                dropped.update(range(start, end))
    return " ".join(piece for i, piece in enumerate(pieces) if i not in dropped)


def read_hurte(downloads: Path) -> Iterator[str]:
    """The premises, which are translated news. The hypotheses only rephrase them."""
    for part in ("train", "dev", "test"):
        for item in json.loads((downloads / "HuRTE" / "data" / f"rte_{part}.json").read_bytes()):
            yield item["premise"]


def read_husst(downloads: Path) -> Iterator[str]:
    """Sentences of translated film reviews."""
    for part in ("train", "dev", "test"):
        for item in json.loads((downloads / "HuSST" / "data" / f"sst_{part}.json").read_bytes()):
            yield item["Sent"]


def read_exams(downloads: Path) -> Iterator[str]:
    """The whole sentences among the Wikipedia passages that were retrieved for each answer."""
    folder = downloads / "exams-qa" / "data" / "exams" / "cross-lingual" / "with_paragraphs"
    for part in ("train", "dev"):
        with tarfile.open(folder / f"{part}_hu_with_para.jsonl.tar.gz") as archive:
            for member in archive:
                for line in archive.extractfile(member) or ():
                    for choice in json.loads(line)["question"]["choices"]:
                        yield from filter(
                            _WHOLE_SENTENCE.fullmatch, _SURE_END.split(choice["para"])
                        )
