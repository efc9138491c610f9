"""Saving and loading a model's weights. After a checksum comes Thinc's format: data alone."""

from typing import Any

import numpy
import srsly
from spacy.util import load_config, registry
from thinc.api import Model

from .. import SHIPPED_PIPELINE
from ..checksums import seal, unseal
from ..hungarian.language import settle_spelling
from ..hungarian.spelling import clean_spelling


def round_to_half_precision(model: Model) -> None:
    """Round the weights so that `save_weights` needs two bytes for each."""
    for node in model.walk():
        for name in node.param_names:
            node.set_param(name, node.get_param(name).astype("float16").astype("float32"))


def save_weights(model: Model) -> bytes:
    """An array is stored in half precision if that loses nothing."""
    state = model.to_dict()
    for params in state["params"]:
        for name, array in params.items():
            if array is not None and array.dtype == "float32":
                with numpy.errstate(over="ignore"):
                    half = array.astype("float16")
                if numpy.array_equal(half, array):
                    params[name] = half
    return seal(srsly.msgpack_dumps(state))


def load_weights(model: Model, data: bytes) -> None:
    content: Any = unseal(data)
    state: Any = srsly.msgpack_loads(content)
    if [node["name"] for node in state["nodes"]] != [node.name for node in model.walk()]:
        raise ValueError("they belong to another architecture than the config names")
    params, state["params"] = state["params"], [{} for _ in state["params"]]
    model.from_dict(state)
    for node, arrays in zip(model.walk(), params, strict=True):
        for name, array in arrays.items():
            if array is not None:
                node.set_param(
                    name, array.astype("float32" if array.dtype == "float16" else array.dtype)
                )


def shipped_model(component: str) -> Model:
    """The trained model of one of the shipped pipeline's components."""
    config = load_config(SHIPPED_PIPELINE / "config.cfg", interpolate=True)
    model = registry.resolve({"model": config["components"][component]["model"]})["model"]
    load_weights(model, (SHIPPED_PIPELINE / component / "model").read_bytes())
    settle_spelling(model, clean_spelling)
    return model
