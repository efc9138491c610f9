"""The paper's Figures 1 to 4, drawn from their captions and our results."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .runs import SYSTEM_TITLES, VARIANTS
from .tables import PUBLISHED, Results

_MARKERS = "osD^"
_NETWORKS = {"mlp": "MLP", "lstm": "LSTM"}


def draw_figures(results: Results, folder: Path) -> None:
    figure, (axes,) = _panels(1)
    variants = ("mlp", "lstm", "matrix", "matrix_pairs")
    places = _dots(axes, results, "uas", {name: VARIANTS[name].title for name in variants})
    for index, network in enumerate(_NETWORKS):
        published = [PUBLISHED[network, system][-1] for system in SYSTEM_TITLES]
        label = f"{_NETWORKS[network]}, published"
        axes.plot(places[network], published, "x", color=f"C{index}", label=label)
    axes.set_ylabel("Test UAS")
    _save(figure, "Figure 1: the classifiers", folder / "classifiers.png")

    for number, (network, title) in enumerate(_NETWORKS.items(), 2):
        figure, panels = _panels(2)
        series = {network: "30 dimensions", f"{network}_wide": "50 dimensions"}
        for axes, metric, name in zip(panels, ("accuracy", "f1"), ("Accuracy", "F1"), strict=True):
            _dots(axes, results, metric, series)
            axes.set_title(f"{name} of transitions", fontsize=10)
        _save(figure, f"Figure {number}: embedding size, {title}", folder / f"size_{network}.png")

    figure, panels = _panels(2)
    for axes, (network, title) in zip(panels, _NETWORKS.items(), strict=True):
        series = {network: "Form and tag", f"{network}_morphology": "With morphology"}
        _dots(axes, results, "uas", series)
        axes.set_title(title, fontsize=10)
    panels[0].set_ylabel("Test UAS")
    _save(figure, "Figure 4: adding the morphological description", folder / "morphology.png")


def _panels(count: int) -> tuple[Figure, Any]:
    figure = Figure(figsize=(8.5, 4), layout="constrained")
    return figure, figure.subplots(1, count, sharey=True, squeeze=False)[0]


def _dots(
    axes: Axes, results: Results, metric: str, series: Mapping[str, str]
) -> dict[str, numpy.ndarray]:
    """Plot each variant's mean by system, with a bar over its seeds. Return the dots' places.

    Dots rather than bars, because the axis does not start at zero.
    """
    places = {}
    for index, (variant, label) in enumerate(series.items()):
        scores = numpy.array([results.over_seeds(variant, name, metric) for name in SYSTEM_TITLES])
        x = places[variant] = numpy.arange(len(scores)) + 0.16 * (index - (len(series) - 1) / 2)
        axes.plot(x, scores.mean(axis=1), _MARKERS[index], color=f"C{index}", label=label)
        axes.vlines(x, scores.min(axis=1), scores.max(axis=1), color=f"C{index}")
    titles = [title.replace(", ", ",\n") for title in SYSTEM_TITLES.values()]
    axes.set_xticks(range(len(titles)), titles, fontsize=9)
    axes.set_xlim(-0.5, len(titles) - 0.5)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    return places


def _save(figure: Figure, title: str, path: Path) -> None:
    figure.suptitle(title)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)
