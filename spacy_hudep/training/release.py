"""The last steps to a pipeline that can be shipped: add the lemmatizer, shrink, record scores."""

import shutil
from pathlib import Path
from typing import Annotated, Any

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.util import load_model_from_config

from ..pipeline.component import Component
from ..pipeline.weights import round_to_half_precision

app = typer.Typer(add_completion=False)


def without_training_state(trained: Language) -> Language:
    """A copy whose vocabulary lacks the training words, and whose `initialize` reads no files."""
    config = trained.config.copy()
    config["initialize"]["before_init"] = None
    nlp = load_model_from_config(config, auto_fill=True)
    nlp.vocab.vectors.from_bytes(trained.vocab.vectors.to_bytes())
    for (_, component), (_, source) in zip(nlp.components, trained.components, strict=True):
        component.from_bytes(source.to_bytes())  # type: ignore[attr-defined]
    return nlp


@app.command()
def assemble(
    network: Annotated[Path, typer.Argument(help="A pipeline trained with `spacy train`.")],
    output: Path,
    lemmas: Annotated[Path, typer.Option(help="Tagged .spacy files for the lemmatizer.")],
    treebank: Annotated[Path | None, typer.Option(help="Lemmas that outrank those.")] = None,
    lexicon: Annotated[Path | None, typer.Option(help="A built lexicon.")] = None,
    meta: Annotated[Path | None, typer.Option(help="Name, licence and sources, as JSON.")] = None,
) -> None:
    """Add a lemmatizer to NETWORK, and save it with half-precision weights."""
    trained = spacy.load(network)
    lemmatizer: Any = trained.add_pipe("hudep_lemmatizer", "lemmatizer", after="morphologizer")
    lemmatizer.initialize(list, corpus=lemmas, treebank=treebank, lexicon=lexicon)
    nlp = without_training_state(trained)
    for _, component in nlp.components:
        if isinstance(component, Component):
            round_to_half_precision(component.model)
    if meta:
        nlp.meta.update(srsly.read_json(meta))
    if (output / "meta.json").exists():
        shutil.rmtree(output)
    nlp.to_disk(output)


@app.command()
def record(pipeline: Path, scores: Path) -> None:
    """Write SCORES, a report of `spacy_hudep.evaluation.official`, into PIPELINE's meta.json."""
    meta: Any = srsly.read_json(pipeline / "meta.json")
    report: Any = srsly.read_json(scores)
    meta["performance"] = {
        **{f"ud_test_{name}": figure["score"] for name, figure in report["ud"].items()},
        "nerkor_test_NER": report["nerkor"]["all"]["NER"]["score"],
    }
    meta["notes"] = (
        "Scores are percentages: CoNLL 2018 F1 by udeval on the UD Hungarian-Szeged test set from "
        "raw text, and entity F1 on the NYTK-NerKor test set with gold tokens."
    )
    srsly.write_json(pipeline / "meta.json", meta)


if __name__ == "__main__":
    app()
