"""Lemma accuracy with each of the lemmatizer's settings switched off in turn."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, cast

import spacy
import typer
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations.docbins import read_docbins
from ..lemmas.words import REFINEMENTS, Settings
from ..pipeline.lemma_counts import count_lemmas
from ..pipeline.lemmatizer import RuleLemmatizer

# The dictionary stays: it stands for the original's whole-word rules, which tell case apart.
PAPER = Settings(**{name: name == "dictionary" for name in REFINEMENTS})


def variants() -> Iterator[tuple[str, str, Settings]]:
    """The HuSpaCy paper's lemmatizer and ours, each whole and then without each setting."""
    for system, settings in (("paper", PAPER), ("full", Settings())):
        yield system, "all", settings
        for name in asdict(settings):
            if system == "full" or name not in REFINEMENTS:
                yield system, f"no_{name}", replace(settings, **{name: False})


def ablate(
    pipeline: Annotated[str, typer.Argument(help="A pipeline that predicts tags: name or folder.")],
    treebank: Annotated[Path, typer.Argument(help="The treebank's training part, as .spacy.")],
    test: Annotated[Path, typer.Argument(help="Gold documents to score on, as .spacy.")],
    output: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    corpus: Annotated[Path | None, typer.Option(help="More training data, as .spacy.")] = None,
) -> None:
    """Train every variant, and score its lemmas on raw text that the pipeline has tagged.

    The output maps the data ("treebank", "with_corpus"), the system ("paper", "full") and the
    variant ("all", "no_mask_digits", ...) to a percentage.
    """
    nlp = spacy.load(pipeline)
    references = list(read_docbins(test, nlp.vocab))
    tagged = list(nlp.pipe(reference.text for reference in references))
    data = {"treebank": count_lemmas(read_docbins(treebank, nlp.vocab))}
    if corpus:
        data["with_corpus"] = count_lemmas(
            read_docbins(corpus, nlp.vocab), read_docbins(treebank, nlp.vocab)
        )
    scores: dict[str, dict[str, dict[str, float]]] = {name: {} for name in data}
    for name, counts in data.items():
        for system, variant, settings in variants():
            component = RuleLemmatizer(nlp.vocab, "lemmatizer", settings=settings, overwrite=True)
            component.learn(counts)
            accuracy = _accuracy(component, tagged, references)
            scores[name].setdefault(system, {})[variant] = accuracy
            typer.echo(f"{name:12} {system:6} {variant:21} {accuracy:.2f}")
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(scores, indent=2) + "\n", encoding="utf-8")


def _accuracy(component: RuleLemmatizer, tagged: list[Doc], references: list[Doc]) -> float:
    examples = list(map(Example, component.pipe(tagged), references))
    return round(100 * cast(float, component.score(examples)["lemma_acc"]), 2)


if __name__ == "__main__":
    typer.run(ablate)
