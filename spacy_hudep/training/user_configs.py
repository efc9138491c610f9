"""The configs that `hudep config` prints: the outlines in `configs/`, made complete."""

from itertools import takewhile
from pathlib import Path

from spacy.util import (
    CONFIG_SECTION_ORDER,
    get_sourced_components,
    load_config,
    load_model_from_config,
)
from thinc.api import Config

from ..pipeline.defaults import SHIPPED_CONFIG, SMALL_ENCODER_MODEL

OUTLINES = Path(__file__).with_name("configs")


def complete_config(name: str) -> str:
    """Every default is written out, since `spacy debug` fills in none."""
    file = OUTLINES / f"{name}.cfg"
    outline = load_config(file)
    config = _filled(outline if "nlp" in outline else _on_top_of_shipped(outline))
    comment = takewhile(bool, file.read_text("utf-8").splitlines())
    sections = sorted(config.to_str(interpolate=False).split("\n\n"), key=_reading_order)
    return "\n\n".join(["\n".join(comment), *sections])


def _on_top_of_shipped(outline: Config) -> Config:
    """Put the outline's one component after the shipped ones, which are frozen."""
    shipped = SHIPPED_CONFIG["nlp"]["pipeline"]
    ((name, component),) = outline["components"].items()
    is_spacys = not component["factory"].startswith("hudep_")
    if is_spacys:
        component["model"]["tok2vec"] = SMALL_ENCODER_MODEL
    # Unlike ours, spaCy's components do not pass the references' sentences to their encoder.
    annotating = ["senter"] if is_spacys else []
    return load_config(OUTLINES / "addition.cfg").merge(
        {
            "nlp": {**SHIPPED_CONFIG["nlp"], "pipeline": [*shipped, name]},
            "components": {
                **{other: {"source": "spacy_hudep"} for other in shipped},
                name: component,
            },
            "training": {"frozen_components": shipped, "annotating_components": annotating},
        }
    )


def _filled(config: Config) -> Config:
    """As by `spacy init fill-config`, but the sourced components' scores do not count."""
    nlp = load_model_from_config(config, auto_fill=True)
    filled, sourced = nlp.config, get_sourced_components(config)
    filled["components"].update(sourced)
    weights = dict.fromkeys(filled["training"]["score_weights"])
    for name in filled["components"].keys() - sourced:
        weights.update(nlp.get_pipe_meta(name).default_score_weights or {})
    filled["training"]["score_weights"] = weights
    return filled


def _reading_order(section: str) -> tuple[int, list[str]]:
    path = section[1 : section.index("]")].split(".")
    return CONFIG_SECTION_ORDER.index(path[0]), path
