"""Write the tables of `hungarian/attested` from the dictionary and the training text."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from spacy.vocab import Vocab

from ..annotations.docbins import read_docbins
from ..hungarian.attested import FOLDER, runs_around, seam
from ..hungarian.broken_words import DIGRAPHS
from ..hungarian.preverbs import SOMETIMES

_WORDS = re.compile(r"[a-záéíóöőúüű]+(?:-[a-záéíóöőúüű]+)*").findall
_TWO_DIGRAPHS = re.compile("|".join(f"(?<={pair})(?={pair})" for pair in DIGRAPHS)).finditer


def write_tables(
    tagged: Annotated[Path, typer.Argument(help=".spacy files with tags and lemmas.")],
    text: Annotated[Path, typer.Argument(help="More text, untagged.")],
    dictionary: Annotated[Path, typer.Argument(help="Hunspell's hu_HU.dic.")],
    output: Path = FOLDER,
) -> None:
    """Learn which spellings are Hungarian."""
    analyses = Counter(
        (token.text.lower(), token.pos_, token.lemma_)
        for doc in read_docbins(tagged, Vocab())
        for token in doc
    )
    running = " ".join(form for form, _, _ in analyses.elements()) + " " + text.read_text("utf-8")
    counts = Counter(_WORDS(running.lower()))
    entries = re.findall(r"^[^/\t\n]+", dictionary.read_text("utf-8").lower(), re.MULTILINE)
    words = {*counts, *_WORDS(" ".join(entries))}
    tables = {
        "letters": find_letters(words),
        "seams": find_seams(counts, words),
        "verbs": find_verbs(analyses, words),
    }
    for name, rows in tables.items():
        (output / f"{name}.txt").write_text("\n".join(sorted(set(rows))) + "\n", "utf-8")


def find_letters(words: set[str]) -> Iterator[str]:
    for part in {part for word in words for part in word.split("-")}:
        for letter in re.finditer("[őű]", part):
            yield from runs_around(part, letter.start())


def find_seams(counts: Counter[str], words: set[str]) -> Iterator[str]:
    """Hyphens between letters that are usually so parted, and digraphs that usually stay double."""
    parted: Counter[str] = Counter()
    solid: Counter[str] = Counter()
    for word, count in counts.items():
        for place in range(2, len(word) - 1):
            if word[place] == "-":
                parted[seam(word[:place], "-", word[place + 1 :])] += count
            else:
                solid[seam(word[:place], "-", word[place:])] += count
    yield from (key for key, count in parted.items() if count > 2 * solid[key])
    for word in words:
        for place in (match.start() for match in _TWO_DIGRAPHS(word)):
            left, right = word[:place], word[place:]
            # The shortened spelling, as in asszony, with its seam after the digraph's first letter.
            if solid[seam(left, "-", right)] >= solid[seam(left[:-1], "-", right)]:
                yield seam(left, "+", right)


def find_verbs(analyses: Counter[tuple[str, str, str]], words: set[str]) -> Iterator[str]:
    """The words that are one of the doubtful preverbs and a form that is usually a verb."""
    usual = {form: (pos, lemma) for (form, pos, lemma), _ in reversed(analyses.most_common())}
    verbs = {lemma for pos, lemma in usual.values() if pos == "VERB"}
    for preverb in SOMETIMES:
        for word in (word for word in words if word.startswith(preverb)):
            pos, lemma = usual.get(word.removeprefix(preverb), ("", ""))
            whole_pos, whole_lemma = usual.get(word, ("VERB", ""))
            if whole_pos == "VERB" and whole_lemma.startswith(preverb):
                pos, lemma = "VERB", whole_lemma.removeprefix(preverb)
            if whole_pos == pos == "VERB" and lemma in verbs:
                yield f"{preverb}+{lemma}"


if __name__ == "__main__":
    typer.run(write_tables)
