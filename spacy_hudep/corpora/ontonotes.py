"""NerKor+Cars-OntoNotes++: finer entity types, dates and amounts, on NerKor's text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby
from pathlib import Path

from ..formats.lines import InputError, read_lines
from .sentences import Sentence, Stretch, read_stretches
from .spacing import restore_spaces

# Types that are too rare to learn or that OntoNotes does not tell apart. An empty one is dropped.
_MERGED = {
    "ORG-GPE": "GPE",
    **dict.fromkeys(("CAR", "BUS", "MOTOR"), "PROD"),
    "SMEDIA": "MEDIA",
    "MISC-PER": "PER",
    "MISC-LOC": "LOC",
    "AGE": "DATE",
    **dict.fromkeys(("MISC", "MISC-ORG", "PROJ", "AWARD", "PRIZE", "ID"), ""),
}
_UNDER_A_DAY = ("óra", "órá", "perc", "pillanat")


def read_part(downloads: Path, part: str) -> dict[tuple[str, str], list[Sentence]]:
    """The sentences of each file of `train`, `dev` or `test`, by its genre and its name."""
    folder = downloads / "NYTK-NerKor-Cars-OntoNotesPP" / "data"
    if not (paths := sorted(folder.glob(f"{part}*__*.conllup"))):
        raise FileNotFoundError(f"{folder} lacks the {part} files of OntoNotes++.")
    return {(path.stem.split("__")[1], path.stem.split("__")[-1]): _read(path) for path in paths}


def _read(path: Path) -> list[Sentence]:
    sentences: list[Sentence] = []
    for is_filled, block in groupby(read_lines(path), key=lambda line: bool(line[1].strip())):
        words, codes = [], []
        for number, line in block if is_filled else ():
            if len(columns := line.rstrip("\n").split("\t")) == 2:
                words.append(columns[0])
                codes.append(columns[1])
            elif not line.startswith("# "):
                raise InputError(path, number, f"expected 2 columns, found {len(columns)}")
        if words:
            merged = (_merged(stretch, words) for stretch in read_stretches(codes))
            spans = [stretch for stretch in merged if stretch.label]
            name = str(len(sentences) + 1)
            sentences.append(Sentence(path.stem, name, words, restore_spaces(words), spans=spans))
    return sentences


def _merged(stretch: Stretch, words: list[str]) -> Stretch:
    if stretch.label == "DUR":  # Most durations are labelled so already.
        text = " ".join(words[stretch.start : stretch.end]).lower()
        return stretch._replace(label="TIME" if any(u in text for u in _UNDER_A_DAY) else "DATE")
    return stretch._replace(label=_MERGED.get(stretch.label, stretch.label))


def project(annotated: Sequence[Sentence], sentences: Sequence[Sentence]) -> None:
    """Give their spans to sentences of the same text, however it is tokenized and divided.

    A sentence stays without spans if its letters differ, if a span runs past its end, or if two
    spans share one of its tokens. A span that covers a part of a token grows to the whole.
    """
    text = "".join(word for sentence in annotated for word in sentence.words)
    marks, offset = [], 0
    for sentence in annotated:
        edges = list(accumulate(map(len, sentence.words), initial=offset))
        marks += [Stretch(edges[a], edges[b], label) for a, b, label in sentence.spans or ()]
        offset = edges[-1]
    starts, ends = [mark.start for mark in marks], [mark.end for mark in marks]
    cursor = 0
    for sentence in sentences:
        letters = "".join(sentence.words)
        # A short sentence may recur, so only a near match counts as this one.
        found = text.find(letters, cursor, cursor + 50 * len(letters))
        if found < 0:
            continue
        edges = list(accumulate(map(len, sentence.words), initial=found))
        cursor = edges[-1]
        inside = marks[bisect_right(ends, found) : bisect_left(starts, cursor)]
        spans = [
            Stretch(bisect_right(edges, start) - 1, bisect_left(edges, end), label)
            for start, end, label in inside
        ]
        limits = [0, *(limit for span in spans for limit in span[:2]), len(sentence.words)]
        if limits == sorted(limits):
            sentence.spans = spans
