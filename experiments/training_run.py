"""One `spacy train` run of an experiment, which is skipped if it has already finished."""

from pathlib import Path
from typing import Any

import srsly
from spacy.cli.train import train
from thinc.api import Config


def train_once(config: Config, folder: Path) -> Path:
    """Train unless `folder` holds a finished run of this config; return the best checkpoint."""
    config = config.copy()
    config["training"]["logger"] = {
        "@loggers": "spacy.ConsoleLogger.v3",
        "output_file": str(folder / "log.jsonl"),
    }
    started, finished = folder / "started.cfg", folder / "finished.cfg"
    text = config.to_str(interpolate=False)
    if finished.exists() and finished.read_text(encoding="utf-8") == text:
        print(f"{folder} is already trained")
    else:
        folder.mkdir(parents=True, exist_ok=True)
        finished.unlink(missing_ok=True)
        (folder / "log.jsonl").unlink(missing_ok=True)
        started.write_text(text, encoding="utf-8")
        train(started, folder)
        started.replace(finished)
    return folder / "model-best"


def read_log(folder: Path) -> list[dict[str, Any]]:
    """A run's evaluations on the development set, each with `epoch`, `step` and `scores`."""
    return list(srsly.read_jsonl(folder / "log.jsonl"))
