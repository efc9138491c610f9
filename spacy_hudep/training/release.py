"""The last steps to a pipeline that can be shipped: lemmatize, shrink, calibrate, record scores."""

import shutil
from pathlib import Path
from typing import Annotated, Any

import numpy
import spacy
import srsly
import typer
from spacy.language import DEFAULT_CONFIG, Language
from spacy.util import load_model_from_config

from ..annotations.docbins import read_docbins
from ..pipeline.component import Component
from ..pipeline.weights import round_to_half_precision
from . import calibration
from .last_pass import train_alone

app = typer.Typer(add_completion=False)

# It would cost every user time.
_OFF_BY_DEFAULT = ["ontonotes"]
# The open corpus on whose development part a component's confidence is fitted.
_CALIBRATED_ON = {"parser": "treebank", "ner": "nerkor", "ontonotes": "ontonotes"}


def without_training_state(trained: Language) -> Language:
    """A copy whose vocabulary lacks the training words, and whose config names no local files."""
    config, defaults = trained.config.copy(), DEFAULT_CONFIG.copy()
    config.update(paths=defaults["paths"], corpora=defaults["corpora"])
    # A listener's block must not refer to the encoder's, which users may exclude.
    config["components"] = trained.config.interpolate()["components"]
    config["initialize"]["before_init"] = config["training"]["before_update"] = None
    config["nlp"]["disabled"] = [name for name in _OFF_BY_DEFAULT if name in config["components"]]
    nlp = load_model_from_config(config, auto_fill=True)
    nlp.vocab.vectors.from_bytes(trained.vocab.vectors.to_bytes())
    for (_, component), (_, source) in zip(nlp.components, trained.components, strict=True):
        component.from_bytes(source.to_bytes())  # type: ignore[attr-defined]
    return nlp


@app.command()
def assemble(
    network: Annotated[Path, typer.Argument(help="A pipeline trained with `spacy train`.")],
    output: Path,
    lemmas: Annotated[list[Path], typer.Option(help="Tagged .spacy files for the lemmatizer.")],
    treebank: Annotated[Path | None, typer.Option(help="Lemmas that outrank those.")] = None,
    lexicon: Annotated[Path | None, typer.Option(help="A built lexicon.")] = None,
    meta: Annotated[Path | None, typer.Option(help="Name, licence and sources, as JSON.")] = None,
    dev: Annotated[Path | None, typer.Option(help="Converted corpora, to calibrate on.")] = None,
    spans: Annotated[Path | None, typer.Option(help="Data for a last pass of ontonotes.")] = None,
) -> None:
    """Add a lemmatizer to NETWORK, and save it with half-precision weights."""
    trained = spacy.load(network)
    if spans:
        train_alone(trained, "ontonotes", list(read_docbins(spans, trained.vocab)))
    lemmatizer: Any = trained.add_pipe("hudep_lemmatizer", "lemmatizer", after="morphologizer")
    lemmatizer.initialize(list, corpus=lemmas, treebank=treebank, lexicon=lexicon)
    nlp = without_training_state(trained)
    for _, component in nlp.components:
        if isinstance(component, Component):
            round_to_half_precision(component.model)
    if dev:
        calibrate(nlp, dev)
        nlp = without_training_state(nlp)
    if meta:
        nlp.meta.update(srsly.read_json(meta))
    if (output / "meta.json").exists():
        shutil.rmtree(output)
    nlp.to_disk(output)


def calibrate(nlp: Language, corpora: Path) -> None:
    for name, component in nlp.components:
        if name in _CALIBRATED_ON:
            references = read_docbins(corpora / _CALIBRATED_ON[name] / "dev", nlp.vocab)
            votes, is_right = calibration.poll(nlp, name, references)
            if not len(votes):
                print(name, "found nothing, and is left uncalibrated")
                continue
            fitted = component.cfg["calibration"] = calibration.fit(votes, is_right)  # type: ignore[attr-defined]
            print(name, calibration.measure(numpy.take(fitted, votes), is_right))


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
