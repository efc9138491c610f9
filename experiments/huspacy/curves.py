"""The learning curves of the two parsers inside the paper's pipeline."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from ..training_run import read_log


def plot_learning_curves(runs: Mapping[str, Path], path: Path) -> None:
    """Plot development LAS by epoch for each labelled run, marking its best checkpoint."""
    figure = Figure(figsize=(6.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for label, folder in runs.items():
        # The evaluation before any training would only flatten the rest of the plot.
        log = read_log(folder)[1:]
        epochs = [entry["epoch"] + 1 for entry in log]
        scores = [entry["scores"]["dep_las"] for entry in log]
        (line,) = axes.plot(epochs, scores, marker=".", label=f"{label}, best {max(scores):.1f}")
        axes.scatter(epochs[scores.index(max(scores))], max(scores), s=70, color=line.get_color())
    axes.set(xlabel="Epoch on the treebank", ylabel="Development LAS (spaCy's scorer)")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=130)
