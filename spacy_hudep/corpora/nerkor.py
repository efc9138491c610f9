"""NYTK-NerKor's CoNLL-U Plus files."""

from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    """A token, in NerKor's own columns and conventions."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    entity: str
    emmorph_lemma: str


class Tag(NamedTuple):
    """A part of speech and its features, which are `_` if it has none."""

    upos: str
    feats: str


def read_sentences(path: Path) -> list[list[Row]]:
    """The sentences of one file."""
    sentences: list[list[Row]] = [[]]
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        columns = line.split("\t")
        if len(columns) == len(Row._fields):
            sentences[-1].append(Row._make(columns))
        elif not line.strip():
            sentences.append([])
        elif not line.startswith("# "):
            raise ValueError(
                f"{path}:{number}: expected {len(Row._fields)} columns, found {len(columns)}"
            )
    return [sentence for sentence in sentences if sentence]


def read_part(downloads: Path, part: str) -> dict[tuple[str, str], list[list[Row]]]:
    """The sentences of each file of `train`, `dev` or `test`, by its genre and its name."""
    folder = downloads / "NYTK-NerKor" / "data" / part.replace("dev", "devel")
    if not (paths := sorted(folder.glob("*/*.conllup"))):
        raise FileNotFoundError(f"{folder} lacks NerKor's files.")
    return {(path.parent.name, path.stem): read_sentences(path) for path in paths}
