"""The plot of accuracy against speed."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

# LAS on UD Hungarian-Szeged test as published: Orosz et al. (TSD 2023) and the UDPipe 1 manual.
_PUBLISHED = {"medium": ("HuSpaCy md's sizes", 73.99), "udpipe": ("UDPipe 1", 67.2)}
# Published too, in the same paper and on UDPipe 2's model page, for systems that we cannot time.
_NOT_TIMED = {"HuSpaCy trf": 87.23, "UDPipe 2": 84.56}


def plot_accuracy_against_speed(speeds: Mapping[str, float], las: float, path: Path) -> None:
    """`speeds` has the tokens per second of `ours`, `efficiency`, `udpipe` and `medium`."""
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.set(
        xscale="log",
        xlim=(min(speeds.values()) / 2.5, max(speeds.values()) * 2.5),
        ylim=(min(64, las - 3), max(90, las + 3)),
        xlabel="Tokens per second on one core, whole pipeline (measured)",
        ylabel="LAS on UD Hungarian-Szeged test",
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter("")
    axes.spines[["top", "right"]].set_visible(False)
    note = {"color": "dimgray", "fontsize": 8}

    for name, score in _NOT_TIMED.items():
        axes.axhline(score, color="silver", linestyle=":", zorder=0)
        text = f"{name}: {score:.1f} (published; not timed)"
        axes.text(0.01, score + 0.25, text, note, transform=axes.get_yaxis_transform())
    axes.axvline(speeds["efficiency"], color="silver", linestyle="--", zorder=0)
    text = "spaCy efficiency\n(no published LAS)"
    axes.text(speeds["efficiency"] * 1.04, 0.55, text, note, transform=axes.get_xaxis_transform())

    points = [("ours", "spacy_hudep", las, "measured", "tab:red")]
    points += [(key, *entry, "published", "tab:blue") for key, entry in _PUBLISHED.items()]
    for system, name, score, source, color in points:
        axes.scatter(speeds[system], score, s=60, color=color)
        axes.annotate(
            f"{name}\n{score:.1f} ({source})",
            (speeds[system], score),
            xytext=(0, -8),
            textcoords="offset points",
            ha="center",
            va="top",
            fontsize=9,
            bbox={"color": "white", "pad": 1},
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=130)
