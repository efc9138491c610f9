"""Score `hudep_personal_data` on labelled working documents, by their characters."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import numpy
import spacy
import typer
from spacy.language import Language

from ..corpora.documents import PERSONAL_LABELS, Document, read_documents
from ..personal.marking import SPANS_KEY

_WORD = re.compile(r"[^\W_]+")
OTHER_WORDS = "Other words left alone"


def score_personal_data(
    nlp: Language, documents: Iterable[Document]
) -> dict[str, tuple[float, int]]:
    """Percentages, each with the number of gold items behind it.

    A person is exact if both ends are. An item is covered if each of its letters and digits is in
    a span, of whichever kind. Other words are the runs of letters and digits outside all items.
    """
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for doc, document in nlp.pipe(((it.text, it) for it in documents), as_tuples=True):
        marks = [mark for mark in document.marks if mark.type in PERSONAL_LABELS]
        people = {(mark.start, mark.end) for mark in marks if mark.type == "PER"}
        for name, spans in (("entities", doc.ents), ("personal spans", doc.spans[SPANS_KEY])):
            found = {(span.start_char, span.end_char) for span in spans if span.label_ == "PER"}
            right[f"People, exact F1 of {name}"] += 2 * len(found & people)
            total[f"People, exact F1 of {name}"] += len(found) + len(people)
        is_hidden, is_personal = numpy.zeros((2, len(document.text)), bool)
        for span in doc.spans[SPANS_KEY]:
            is_hidden[span.start_char : span.end_char] = True
        for start, end, finer in marks:
            is_personal[start:end] = True
            words = _WORD.finditer(document.text, start, end)
            is_covered = all(is_hidden[slice(*word.span())].all() for word in words)
            for kind in {PERSONAL_LABELS[finer], finer}:
                name = (
                    f"Covered: {kind}"
                    if kind in PERSONAL_LABELS.values()
                    else f"Covered: ID, {kind}"
                )
                right[name] += is_covered
                total[name] += 1
        for word in _WORD.finditer(document.text):
            if not is_personal[slice(*word.span())].any():
                right[OTHER_WORDS] += not is_hidden[slice(*word.span())].any()
                total[OTHER_WORDS] += 1
    return {
        name: (100 * right[name] / total[name], total["Covered: PER" if "F1" in name else name])
        for name in sorted(+total)
    }


def main(
    documents: Annotated[Path, typer.Argument(help="A labelled file, or a folder of them.")],
    model: Annotated[str, typer.Option(help="A pipeline's name or folder.")] = "spacy_hudep",
) -> None:
    """Print the exact F1 of people, the share of each kind wholly covered, and what else is hit."""
    nlp = spacy.load(model)
    if "hudep_personal_data" not in nlp.pipe_factories.values():
        nlp.add_pipe("hudep_personal_data")
    for name, (score, count) in score_personal_data(nlp, read_documents(documents)).items():
        print(f"{name:36}{score:7.2f}  of {count:,}")


if __name__ == "__main__":
    typer.run(main)
