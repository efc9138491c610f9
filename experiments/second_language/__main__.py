"""`configs/parser.cfg` against spaCy's stock efficiency parser, on a language besides Hungarian."""

from pathlib import Path
from typing import Annotated, Any

import spacy
import srsly
import typer
from spacy.cli.init_config import init_config
from spacy.util import load_config

from spacy_hudep.evaluation.official import score_treebank
from spacy_hudep.evaluation.scores import SENTENCES_PER_DOCUMENT
from spacy_hudep.formats.annotate import annotate
from spacy_hudep.formats.conllu_reader import group_sentences, read_sentences
from spacy_hudep.formats.conllu_writer import format_conllu
from spacy_hudep.formats.passages import Passage

from ..training_run import train_once


def score_parser(model: Path, test: Path) -> dict[str, Any]:
    """`udeval`'s scores from raw text, and from the gold words and sentences."""
    nlp = spacy.load(model)
    sentences = list(read_sentences(test))
    inputs = {
        "raw_text": [
            Passage(" ".join(sentence.text for sentence in document))
            for document in group_sentences(sentences, SENTENCES_PER_DOCUMENT)
        ],
        "gold_words": list(map(Passage.of_sentence, sentences)),
    }
    gold, report = test.read_text(encoding="utf-8"), {}
    for name, passages in inputs.items():
        scores = score_treebank(gold, format_conllu(annotate(nlp, passages), passages))
        report[name] = {metric: scores[metric] for metric in ("Sentences", "UAS", "LAS")}
    return report


def main(
    config: Annotated[Path, typer.Argument(help="Our parser's config.")],
    corpus: Annotated[Path, typer.Argument(help="A folder with train.spacy and dev.spacy.")],
    test: Annotated[Path, typer.Argument(help="The test set as CoNLL-U.")],
    runs: Annotated[Path, typer.Argument(help="The folder for the trained parsers.")],
    output: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    lang: Annotated[str, typer.Option(help="spaCy's code for the language.")] = "tr",
    stock_steps: Annotated[int, typer.Option(help="Enough for its plateau.")] = 4000,
) -> None:
    """Train both parsers, and score each one's best checkpoint."""
    configs = {
        "stock": init_config(lang=lang, pipeline=["parser"], optimize="efficiency"),
        "hudep": load_config(config, overrides={"nlp.lang": lang}),
    }
    configs["stock"]["training"]["max_steps"] = stock_steps
    report = {}
    for name, settings in configs.items():
        settings["paths"].update(train=str(corpus / "train.spacy"), dev=str(corpus / "dev.spacy"))
        report[name] = score_parser(train_once(settings, runs / name), test)
    for name, results in report.items():
        for setting, scores in results.items():
            print(f"{name:6} {setting:11}", *(f"{m} {s['score']:.2f}" for m, s in scores.items()))
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, report)


if __name__ == "__main__":
    typer.run(main)
