"""Saving and loading a model's weights. After a checksum comes Thinc's format: data alone."""

from typing import Any

import numpy
import srsly
from spacy.util import registry
from thinc.api import Model

from .. import SHIPPED_PIPELINE
from ..checksums import seal, unseal
from ..hungarian.language import settle_spelling
from ..hungarian.spelling import clean_spelling
from .defaults import SHIPPED_CONFIG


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


def _read_state(data: bytes) -> Any:
    content: Any = unseal(data)
    return srsly.msgpack_loads(content)


def load_weights(model: Model, data: bytes) -> None:
    state = _read_state(data)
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


def fits_shipped_weights(model: Model, component: str) -> bool:
    """Whether an untrained model, or a part of one, has a shipped component's layers and sizes."""
    state = _read_state((SHIPPED_PIPELINE / component / "model").read_bytes())
    nodes = list(model.walk())
    names = {node.name for node in nodes}
    layers = zip(state["nodes"], state["attrs"], strict=True)
    saved = [(layer, attrs) for layer, attrs in layers if layer["name"] in names]
    return len(nodes) == len(saved) and all(map(_fits, nodes, saved))


def _fits(node: Model, saved: tuple[dict, dict]) -> bool:
    layer, attrs = saved
    switches = {name: value for name, value in node.attrs.items() if isinstance(value, bool)}
    return (
        node.name == layer["name"]
        and all(node.maybe_get_dim(name) in (None, size) for name, size in layer["dims"].items())
        and all(
            srsly.msgpack_loads(attrs[name]) == switches[name] for name in switches.keys() & attrs
        )
    )


def shipped_model(component: str) -> Model:
    """The trained model of one of the shipped pipeline's components."""
    model = registry.resolve({"model": SHIPPED_CONFIG["components"][component]["model"]})["model"]
    load_weights(model, (SHIPPED_PIPELINE / component / "model").read_bytes())
    settle_spelling(model, clean_spelling)
    return model
