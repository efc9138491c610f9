"""The benchmark's command: train the peers, measure, check the targets and plot."""

import os
import platform
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import srsly
import typer

from spacy_hudep.evaluation import official

from .measurements import Bench
from .peers import train_peers
from .plot import plot_accuracy_against_speed
from .processes import run_job
from .rounds import measure
from .rows import MEASUREMENTS, ROWS
from .texts import Texts

_PIPELINES = ("ours", "efficiency", "udpipe", "medium")


def describe_machine() -> dict[str, Any]:
    processor = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0]
    packages = ("spacy_hudep", "spacy", "thinc", "numpy", "numba", "ufal.udpipe")
    return {
        "processor": processor.strip("\t :") or platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "load_before": os.getloadavg()[0],
        "blas": run_job("blas"),
        "versions": {"python": platform.python_version(), **{p: version(p) for p in packages}},
    }


def _las(model: str, corpus: Path) -> float:
    with TemporaryDirectory() as folder:
        official.main(model, scores := Path(folder, "scores.json"), gold=corpus / "ud/test.conllu")
        return srsly.read_json(scores)["ud"]["LAS"]["score"]


def _print(report: dict[str, Any]) -> None:
    for name, figure in report["figures"].items():
        spread = "{min:,.2f} to {max:,.2f}".format(**figure) if figure["runs"] > 1 else "one run"
        print(f"{name:42} {figure['median']:12,.2f}  ({spread})")
    print()
    for check in report["targets"]:
        bound = f">= {check['at_least']}" if "at_least" in check else f"<= {check['at_most']}"
        value = "failed" if check["value"] is None else f"{check['value']:.2f}"
        print(f"{check['target']:60} {value:>8} {bound:8} {'met' if check['met'] else 'MISSED'}")


def main(
    corpus: Annotated[Path, typer.Argument(help="The folder of converted corpora.")],
    peers: Annotated[Path, typer.Argument(help="The folder in which the peers are kept.")],
    output: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    row: Annotated[list[str] | None, typer.Option(help=f"Only these: {', '.join(ROWS)}.")] = None,
    rounds: Annotated[int, typer.Option(min=1, help="How often to take each timing.")] = 3,
    plot: Annotated[Path | None, typer.Option(help="Where to plot LAS against speed.")] = None,
    model: Annotated[str, typer.Option(help="The pipeline to measure.")] = "spacy_hudep",
    config: Annotated[Path, typer.Option(help="Its config.")] = Path("configs/pipeline.cfg"),
) -> None:
    """Measure speed and memory beside three peers. Run it on an otherwise idle Linux machine."""
    names = row or list(ROWS)
    if unknown := sorted(set(names) - set(ROWS)):
        raise typer.BadParameter(f"No such row: {', '.join(unknown)}. Choose from {list(ROWS)}.")
    if plot and "pipe" not in names:
        raise typer.BadParameter("The plot needs --row pipe.")
    wanted = set().union(*(ROWS[name].measurements() for name in names))

    machine = describe_machine()
    train_peers(corpus, peers)
    bench = Bench(model, config, peers, Texts(corpus))
    # After an install or an edit this compiles the kernels, which no timing should include.
    bench.first_parse()
    selected = {name: entry for name, entry in MEASUREMENTS.items() if name in wanted}
    figures, failed = measure(bench, selected, rounds)

    medians = {name: figure["median"] for name, figure in figures.items()}
    targets = [target.check(medians) for name in names for target in ROWS[name].targets]
    report = {"machine": machine, "figures": figures, "targets": targets, "failed": failed}
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, report)
    _print(report)
    if failed:
        raise SystemExit(f"These measurements failed: {', '.join(failed)}")
    if plot:
        speeds = {system: medians[f"pipe.{system}"] for system in _PIPELINES}
        plot_accuracy_against_speed(speeds, _las(model, corpus), plot)


if __name__ == "__main__":
    typer.run(main)
