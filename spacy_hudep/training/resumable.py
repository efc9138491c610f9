"""`spacy train` for long runs: one that was cut short goes on from its last evaluation.

The optimizer's moments are not saved, so the learning rate warms up again after a resumption.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import srsly
import typer
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import DIR_MODEL_LAST, train
from spacy.util import load_config, load_model_from_config, registry
from thinc.api import Config, require_gpu


@registry.callbacks("spacy_hudep.CountSteps.v1")
def create_step_counter() -> Callable[[Language, dict[str, Any]], None]:
    return _count_step


def _count_step(nlp: Language, step: dict[str, Any]) -> None:
    nlp.meta["progress"]["steps"] += 1


def train_or_resume(path: Path, output: Path, overrides: dict[str, Any], gpu: int = -1) -> None:
    """The config's schedule must be `WarmupLinear`, and its seeds `${system.seed}`."""
    config = load_config(path, overrides=overrides, interpolate=True)
    job = hashlib.sha256(config.to_str().encode()).hexdigest()
    total, meta = config["training"]["max_steps"], output / DIR_MODEL_LAST / "meta.json"
    saved: Any = srsly.read_json(meta) if meta.exists() else {}
    progress = saved.get("progress", {})
    done = progress["steps"] if progress.get("job") == job and progress["steps"] < total else 0

    whole = load_config(path, overrides=overrides)
    # Another seed, so that the run does not read the same examples again.
    overrides = {**overrides, "system.seed": config["system"]["seed"] + done}
    config = load_config(path, overrides=overrides, interpolate=bool(done))
    config["training"]["before_update"] = {"@callbacks": "spacy_hudep.CountSteps.v1"}
    if done:
        config["training"]["max_steps"] = total - done
        config["training"]["optimizer"]["learn_rate"]["first_step"] = done
        nlp = load_model_from_config(config, auto_fill=True)
        nlp.from_disk(meta.parent, exclude=["config"])
    else:
        nlp = init_nlp(config, use_gpu=gpu)
    nlp.meta["progress"] = {"job": job, "steps": done}
    output.mkdir(parents=True, exist_ok=True)
    train(nlp, output, use_gpu=gpu)
    if done:
        _restore_settings(output, whole)


def _restore_settings(output: Path, whole: Config) -> None:
    """Fine-tuning reads the saved schedule, which must not be that of a run's last part."""
    for path in output.glob("model-*/config.cfg"):
        saved = load_config(path)
        saved["system"] = whole["system"]
        for key in ("seed", "gpu_allocator", "max_steps"):
            saved["training"][key] = whole["training"][key]
        saved["training"]["optimizer"]["learn_rate"] = whole["training"]["optimizer"]["learn_rate"]
        saved.to_disk(path, interpolate=False)


def main(
    config: Path,
    output: Path,
    overrides: Annotated[list[str] | None, typer.Option("--set")] = None,
    gpu_id: int = -1,
) -> None:
    """Train CONFIG into OUTPUT. An override is like `--set training.max_steps=500`."""
    if gpu_id >= 0:
        require_gpu(gpu_id)
    lines = "\n".join(["[overrides]", *(overrides or [])])
    train_or_resume(config, output, dict(Config().from_str(lines)["overrides"]), gpu_id)


if __name__ == "__main__":
    typer.run(main)
