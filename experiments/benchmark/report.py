"""The benchmark's results, as JSON and as a table."""

from pathlib import Path
from typing import Any

import srsly

_VERDICTS = {True: "met", False: "MISSED"}


def write_report(report: dict[str, Any], path: Path) -> None:
    """Write the JSON file, and the table beside it as .txt."""
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(path, report)
    path.with_suffix(".txt").write_text(format_report(report), encoding="utf-8")


def format_report(report: dict[str, Any]) -> str:
    lines = []
    for name, figure in report["figures"].items():
        spread = "{min:,.2f} to {max:,.2f}".format(**figure) if figure["runs"] > 1 else "one run"
        lines.append(f"{name:52} {figure['median']:12,.2f}  ({spread})")
    lines += ["", *map(_format_check, report["targets"]), ""]
    lines += [f"{name} failed: {cause}" for name, cause in report["failed"].items()]
    progress = "{done} of {planned} runs in {seconds:.0f} s, at {scale:g} times the full size"
    return "\n".join([*lines, progress.format(**report["progress"]), ""])


def _format_check(check: dict[str, Any]) -> str:
    if check["value"] is None:
        return f"{check['target']:64} no figure"
    line = f"{check['target']:64} {check['value']:9.2f}"
    for key, sign in [("at_least", ">="), ("at_most", "<=")]:
        if key in check:
            line += f"  {sign} {check[key]:<5g} {_VERDICTS[check['met']]:6}"
    if "goal" in check:
        line += f"  goal {check['goal']:g} {_VERDICTS[check['goal_met']].lower()}"
    return line.rstrip()
