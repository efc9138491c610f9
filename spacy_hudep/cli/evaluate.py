"""`hudep evaluate`: score a pipeline on a CoNLL-U file."""

import json
import os
from typing import Annotated

import typer

from ..formats.lines import STANDARD_INPUT
from .loading import (
    DEFAULT_MODEL,
    CommandError,
    EncodingOption,
    ModelOption,
    load_pipeline,
)


def evaluate(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The gold annotation, in CoNLL-U.")],
    model: ModelOption = DEFAULT_MODEL,
    gold_tokens: Annotated[
        bool,
        typer.Option("--gold-tokens", help="Start from the file's tokens and sentences, not text."),
    ] = False,
    encoding: EncodingOption = "utf-8",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Score a pipeline on a CoNLL-U file with the CoNLL 2018 metrics.

    Punctuation counts, and relation subtypes and language-specific features are ignored.
    """
    if file != STANDARD_INPUT:
        os.stat(file)  # Fails on a mistyped name before the slow loading.

    from ..evaluation.scores import SENTENCES_PER_DOCUMENT, score_pipeline

    counts = score_pipeline(load_pipeline(model), file, gold_tokens=gold_tokens, encoding=encoding)
    if not counts:
        raise CommandError(f"{file}: has no sentences")
    scores = {name: metric.percentages for name, metric in counts.items()}
    raw_text = f"raw text, {SENTENCES_PER_DOCUMENT} sentences a document"
    start = "gold tokens and sentences" if gold_tokens else raw_text
    words = counts["Words"].gold
    if as_json:
        report = {"metric": "CoNLL 2018", "from": start, "words": words, "scores": scores}
        print(json.dumps(report, indent=2))
        return
    print(f"CoNLL 2018 metrics on {words:,} words, from {start}\n")
    print(f"{'':16}{'Precision':>11}{'Recall':>9}{'F1':>9}")
    for name, row in scores.items():
        print(f"{name:16}{row['precision']:11.2f}{row['recall']:9.2f}{row['f1']:9.2f}")
    if missing := [name for name in ("UPOS", "Lemmas", "UAS", "LAS") if name not in scores]:
        print(f"\nNot scored, because the file lacks annotation for them: {', '.join(missing)}")
