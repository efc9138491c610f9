"""The results as Markdown tables, with the paper's own figures beside ours."""

from collections.abc import Iterable, Sequence

import numpy

from .runs import SYSTEM_TITLES, VARIANTS, Run

_PAPER_METRICS = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "uas": "UAS",
}
# The UD columns of the paper's Tables 1 to 4, in the order above.
PUBLISHED = {
    ("mlp", "arc_eager"): (86.7, 86.6, 86.0, 86.3, 69.1),
    ("mlp", "arc_standard"): (85.0, 84.6, 83.3, 83.9, 67.4),
    ("mlp", "list_nonprojective"): (87.5, 87.6, 85.2, 85.5, 65.5),
    ("mlp", "list_projective"): (86.8, 86.7, 86.2, 86.5, 69.0),
    ("lstm", "arc_eager"): (87.8, 88.0, 87.1, 87.5, 69.8),
    ("lstm", "arc_standard"): (87.6, 86.9, 85.8, 86.4, 67.2),
    ("lstm", "list_nonprojective"): (90.7, 89.1, 88.5, 88.7, 68.3),
    ("lstm", "list_projective"): (88.1, 88.0, 87.8, 87.8, 70.5),
}

_MAIN = ("mlp", "lstm", "matrix", "default")


class Results(dict[Run, dict[str, float]]):
    def over_seeds(self, variant: str, system: str, metric: str) -> numpy.ndarray:
        seeds = range(VARIANTS[variant].n_seeds)
        return numpy.array([self[Run(variant, system, seed)][metric] for seed in seeds])

    def mean(self, variant: str, system: str, metric: str) -> float:
        return float(self.over_seeds(variant, system, metric).mean())


def format_tables(results: Results) -> str:
    sections = {
        "Tables 1 and 2: MLP (published figures in brackets)": _paper_table(results, "mlp"),
        "Tables 3 and 4: LSTM (published figures in brackets)": _paper_table(results, "lstm"),
        "UAS / LAS": _variant_table(results, VARIANTS, "{uas:.1f} / {las:.1f}"),
        "Recall of non-projective arcs": _variant_table(results, _MAIN, "{nonprojective:.1f}"),
        "Thousands of tokens a second": _variant_table(results, _MAIN, "{speed:.0f}"),
    }
    return "\n".join(f"## {title}\n\n{table}" for title, table in sections.items())


def _paper_table(results: Results, variant: str) -> str:
    rows = []
    for column, (metric, title) in enumerate(_PAPER_METRICS.items()):
        cells = [
            f"{results.mean(variant, system, metric):.1f} ({PUBLISHED[variant, system][column]})"
            for system in SYSTEM_TITLES
        ]
        rows.append([title, *cells])
    spreads = [results.over_seeds(variant, system, "uas") for system in SYSTEM_TITLES]
    rows.append(["UAS over seeds", *(f"{uas.min():.1f} to {uas.max():.1f}" for uas in spreads)])
    return _markdown(rows)


def _variant_table(results: Results, variants: Iterable[str], cell: str) -> str:
    def fill(variant: str, system: str) -> str:
        metrics = results[Run(variant, system, 0)]
        return cell.format(**{name: results.mean(variant, system, name) for name in metrics})

    return _markdown(
        [VARIANTS[variant].title, *(fill(variant, system) for system in SYSTEM_TITLES)]
        for variant in variants
    )


def _markdown(rows: Iterable[Sequence[str]]) -> str:
    header = [["", *SYSTEM_TITLES.values()], ["---"] * (1 + len(SYSTEM_TITLES))]
    return "".join(f"| {' | '.join(row)} |\n" for row in [*header, *rows])
