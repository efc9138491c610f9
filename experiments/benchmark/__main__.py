"""The benchmark's command: prepare the peers, measure, check the targets and plot."""

import os
import platform
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated, Any

import srsly
import typer

from spacy_hudep.evaluation import official

from .measurements import Bench
from .peers import PEERS, prepare_peers
from .plot import plot_accuracy_against_speed
from .report import format_report, write_report
from .rounds import Results, schedule
from .rows import ROWS, choose
from .texts import Texts

_PLOTTED = ("ours", "efficiency", "udpipe", "medium")


def describe_machine() -> dict[str, Any]:
    facts = Path("/proc/cpuinfo").read_text()
    processor = facts.partition("model name")[2].partition("\n")[0]
    packages = ("spacy_hudep", "spacy", "thinc", "numpy", "numba", "ufal.udpipe")
    return {
        "processor": processor.strip("\t :") or platform.machine(),
        "vnni": "_vnni" in facts,
        "cores": len(os.sched_getaffinity(0)),
        "load_before": os.getloadavg()[0],
        "versions": {"python": platform.python_version(), **{p: version(p) for p in packages}},
    }


def _las(model: str, corpus: Path) -> float:
    with TemporaryDirectory() as folder:
        official.main(model, scores := Path(folder, "scores.json"), gold=corpus / "ud/test.conllu")
        return srsly.read_json(scores)["ud"]["LAS"]["score"]


def _listed(text: str, known: Collection[str]) -> list[str]:
    names = text.split(",") if text else list(known)
    if unknown := sorted(set(names) - set(known)):
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {', '.join(known)}.")
    return names


def main(
    corpus: Annotated[Path, typer.Argument(help="The folder of converted corpora.")],
    folder: Annotated[Path, typer.Argument(help="Where peers and compiled kernels are kept.")],
    output: Annotated[Path, typer.Argument(help="The JSON file, rewritten after each timing.")],
    rows: Annotated[str, typer.Option(help=f"Only these, with commas: {', '.join(ROWS)}.")] = "",
    peers: Annotated[str, typer.Option(help=f"Only these, or none: {', '.join(PEERS)}.")] = "",
    rounds: Annotated[int, typer.Option(min=1, help="How often to take the main timings.")] = 3,
    scale: Annotated[float, typer.Option(min=0.001, max=1, help="Less text, for a trial.")] = 1,
    plot: Annotated[Path | None, typer.Option(help="Where to plot LAS against speed.")] = None,
    model: Annotated[str, typer.Option(help="The pipeline to measure.")] = "spacy_hudep",
    config: Annotated[Path, typer.Option(help="Its config.")] = Path("configs/pipeline.cfg"),
) -> None:
    """Measure speed and memory beside four peers. Run it on an otherwise idle Linux machine."""
    allowed = _listed(peers, [*PEERS, "none"])
    measurements, targets = choose(_listed(rows, ROWS), allowed)
    if plot and not all(f"pipe.{system}" in measurements for system in _PLOTTED):
        raise typer.BadParameter(f"The plot needs the row pipe, with {', '.join(_PLOTTED[1:])}.")

    machine, systems = describe_machine(), {entry.system for entry in measurements.values()}
    folder.mkdir(parents=True, exist_ok=True)
    prepare_peers(corpus, folder, systems)
    start = perf_counter()
    bench = Bench(model, config, folder.resolve(), Texts(corpus), scale)
    compiled = [system for system in ("ours", "avx2", "release") if system in systems]
    machine["systems"] = {system: bench.describe(system) for system in compiled}

    results, runs = Results(), schedule(measurements, rounds)
    for done, name in enumerate(runs, 1):
        line = results.take(name, measurements[name], bench)
        print(f"{done}/{len(runs)} {line}", flush=True)
        seconds = perf_counter() - start
        report = {
            "machine": machine,
            "progress": {"done": done, "planned": len(runs), "seconds": seconds, "scale": scale},
            "figures": results.figures(),
            "targets": [target.check(results.medians()) for target in targets],
            "failed": results.failed,
        }
        write_report(report, output)
    print(f"\n{format_report(report)}")
    if plot and not any(f"pipe.{system}" in results.failed for system in _PLOTTED):
        speeds = {system: results.medians()[f"pipe.{system}"] for system in _PLOTTED}
        plot_accuracy_against_speed(speeds, _las(model, corpus), plot)
    if results.failed:
        raise SystemExit(f"These measurements failed: {', '.join(results.failed)}")


if __name__ == "__main__":
    typer.run(main)
