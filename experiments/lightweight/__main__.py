"""Train and score every run that is not finished yet, then write the tables and figures."""

from pathlib import Path
from typing import Any

import spacy
import srsly
import typer
from threadpoolctl import threadpool_limits

from ..training_run import train_once
from .figures import draw_figures
from .measures import measure
from .runs import Run, all_runs
from .tables import Results, format_tables


def compare_parsers(configs: Path, corpus: Path, training: Path, metrics: Path) -> None:
    """Run the 2021 paper's experiments on CORPUS/{train,dev,test}.spacy.

    The runs are kept under TRAINING, so the command resumes where it was stopped. METRICS gets
    results.json, tables.md and the figures.
    """
    runs, results = all_runs(), Results()
    for number, run in enumerate(runs, 1):
        print(f"\n[{number}/{len(runs)}] {run.name}", flush=True)
        # The batches are so small that more threads would only wait for each other.
        with threadpool_limits(1):
            results[run] = finish_run(run, configs, corpus, training / run.name)
        print(f"Test UAS {results[run]['uas']:.1f}, LAS {results[run]['las']:.1f}", flush=True)
    metrics.mkdir(parents=True, exist_ok=True)
    srsly.write_json(metrics / "results.json", {run.name: results[run] for run in runs})
    (metrics / "tables.md").write_text(format_tables(results), encoding="utf-8")
    draw_figures(results, metrics)
    print(f"\nWrote the tables and figures to {metrics}")


def finish_run(run: Run, configs: Path, corpus: Path, folder: Path) -> Any:
    model = train_once(run.config(configs, corpus), folder)
    # Inside the checkpoint, so that training the run again discards its scores too.
    scores = model / "test_scores.json"
    if not scores.exists():
        partial = scores.with_suffix(".partial")
        srsly.write_json(partial, measure(spacy.load(model), corpus / "test.spacy"))
        partial.replace(scores)
    return srsly.read_json(scores)


if __name__ == "__main__":
    typer.run(compare_parsers)
