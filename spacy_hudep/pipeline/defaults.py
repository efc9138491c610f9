"""The components' default models: the shipped pipeline's, each with an encoder of its own."""

from typing import Any

from spacy.util import load_config

from .. import SHIPPED_PIPELINE

SHIPPED_CONFIG = load_config(SHIPPED_PIPELINE / "config.cfg", interpolate=True)
_SHIPPED = SHIPPED_CONFIG["components"]


def _standalone(block: Any) -> Any:
    """A copy of a config block, with the shared encoder in place of its listeners."""
    if not isinstance(block, dict):
        return block
    if "upstream" in block:
        return _standalone(_SHIPPED["tok2vec"]["model"])
    return {key: _standalone(value) for key, value in block.items()}


BOUNDARY_MODEL = _standalone(_SHIPPED["senter"]["model"])
ENCODER_MODEL = _standalone(_SHIPPED["tok2vec"]["model"])
MORPHOLOGIZER_MODEL = _standalone(_SHIPPED["morphologizer"]["model"])
NER_MODEL = _standalone(_SHIPPED["ner"]["model"])
PARSER_SYSTEM = _SHIPPED["parser"]["system"]
PARSER_MODEL = {**_standalone(_SHIPPED["parser"]["model"]), "boundaries": BOUNDARY_MODEL}

# For components that users add. From little data it learns new words better than a listener does.
SMALL_ENCODER_MODEL = {
    "@architectures": "spacy_hudep.SentenceLSTM.v1",
    "depth": 1,
    "embed": {
        "@architectures": "spacy_hudep.SpellingEmbed.v1",
        "width": 128,
        "hash_rows": 8192,
        "hash_width": 32,
        "feature_dropout": 0.3,
    },
}
EXTRA_NER_MODEL = {"@architectures": "spacy_hudep.EntityCRF.v1", "tok2vec": SMALL_ENCODER_MODEL}
