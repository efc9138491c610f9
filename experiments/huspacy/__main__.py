"""The command that trains the paper's systems and measures what its Tables 2 to 6 report."""

from pathlib import Path
from statistics import median
from typing import Annotated, Any

import srsly
import typer

from spacy_hudep.evaluation import lemma_ablation, official

from ..benchmark.measurements import peak_memory
from ..benchmark.processes import run_job
from ..benchmark.texts import Texts
from .curves import plot_learning_curves
from .runs import RUNS, train_run

_ROUNDS = 3


def _score(name: str, model: Path, corpus: Path, folder: Path) -> dict[str, Any]:
    """A run's test scores: `udeval` from raw text, or entities on NerKor's gold tokens."""
    output = folder / name / "test.json"
    if RUNS[name].data == "entities":
        official.main(str(model), output, nerkor=corpus / "nerkor/test")
        return {"NER": srsly.read_json(output)["nerkor"]["all"]["NER"]}
    official.main(str(model), output, gold=corpus / "ud/test.conllu")
    return srsly.read_json(output)["ud"]


def _resources(model: Path, texts: Texts) -> dict[str, float]:
    """Table 6: throughput on one core and peak memory, on the treebank's test set."""
    test = texts.lines("ud/test.txt")
    job: dict[str, Any] = {"model": str(model), "texts": [text for text, _ in test]}
    warm_up = [text for text, _ in texts.warm_up]
    seconds = median(run_job("pipe", warm_up=warm_up, **job) for _ in range(_ROUNDS))
    return {
        "tokens_per_second": round(sum(tokens for _, tokens in test) / seconds),
        "peak_megabytes": round(peak_memory(str(model), test)),
    }


def main(
    config: Annotated[Path, typer.Argument(help="The paper's pipeline as a config.")],
    corpus: Annotated[Path, typer.Argument(help="The folder of converted corpora.")],
    folder: Annotated[Path, typer.Argument(help="The folder for the trained pipelines.")],
    output: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    plot: Annotated[Path, typer.Argument(help="Where to plot the parsers' learning curves.")],
) -> None:
    """Train whichever runs are not finished, and score them all."""
    models = {}
    for number, name in enumerate(RUNS, 1):
        print(f"Run {number} of {len(RUNS)}: {name}")
        models[name] = train_run(name, config, corpus, folder)
    # The first step has no parser, and serves only as the start of the second.
    del models["first_step"]

    report: dict[str, Any] = {"scores": {}}
    for name, model in models.items():
        print(f"Test scores of {name}")
        report["scores"][name] = _score(name, model, corpus, folder)
    lemmas = folder / "lemmas.json"
    lemma_ablation.ablate(
        str(models["single_step"]), corpus / "ud/train.spacy", corpus / "ud/test.spacy", lemmas
    )
    report["lemma_ablation"] = srsly.read_json(lemmas)["treebank"]["paper"]
    texts = Texts(corpus)
    parsers = {"stock parser": "two_step", "hudep_parser": "two_step_hudep"}
    report["resources"] = {name: _resources(models[name], texts) for name in parsers.values()}
    print(srsly.json_dumps(report["resources"], indent=2))

    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, report)
    plot_learning_curves({label: folder / name for label, name in parsers.items()}, plot)


if __name__ == "__main__":
    typer.run(main)
