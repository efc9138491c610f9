"""The training runs behind the tables, each a variation of a `configs/lightweight_*.cfg`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.util import dot_to_object, load_config
from thinc.api import Config

# In the paper's order.
SYSTEM_TITLES = {
    "arc_eager": "Arc-eager",
    "arc_standard": "Arc-standard",
    "list_nonprojective": "List, non-projective",
    "list_projective": "List, projective",
}


@dataclass(frozen=True)
class Variant:
    """changes: values that replace those of the config, by their dotted paths."""

    title: str
    config: str
    changes: dict[str, Any] = field(default_factory=dict)
    n_seeds: int = 1


_EMBED, _CLASSIFIER = "components.parser.model.tok2vec", "components.parser.model.classifier"
_WIDE = {f"{_EMBED}.form_width": 50, f"{_EMBED}.tag_width": 50}
_MORPHOLOGY = {f"{_EMBED}.morph_width": 10}
_ONE_LARGE = {f"{_EMBED}.form_width": 70, f"{_EMBED}.tag_width": 0}

# The default classifier sees no word beyond `j`, since it expects an encoder to supply context.
_DEFAULT = {
    _CLASSIFIER: {"@architectures": "spacy_hudep.PrecomputedClassifier.v1"},
    _EMBED: {
        "@architectures": "spacy_hudep.SentenceLSTM.v1",
        "depth": 2,
        "embed": {
            "@architectures": "spacy_hudep.MorphologyEmbed.v1",
            "form_width": 64,
            "tag_width": 64,
            "word2vec_epochs": 10,
        },
    },
    "training.optimizer": {"@optimizers": "spacy_hudep.LazyAdam.v1", "learn_rate": 0.003},
    "training.batcher.size": 400,
    "training.dropout": 0.35,
    "training.max_steps": 1800,
    "training.eval_frequency": 300,
}

VARIANTS = {
    "mlp": Variant("MLP", "mlp", n_seeds=3),
    "lstm": Variant("LSTM", "lstm", n_seeds=3),
    "matrix": Variant("Decision matrix", "matrix"),
    "matrix_pairs": Variant("Matrix with tag pairs", "matrix", {f"{_CLASSIFIER}.tag_pairs": True}),
    "mlp_wide": Variant("MLP, 50 dimensions", "mlp", _WIDE),
    "lstm_wide": Variant("LSTM, 50 dimensions", "lstm", _WIDE),
    "mlp_morphology": Variant("MLP with morphology", "mlp", _MORPHOLOGY),
    "lstm_morphology": Variant("LSTM with morphology", "lstm", _MORPHOLOGY),
    "mlp_one_large": Variant("MLP, 70 dimensions of form alone", "mlp", _ONE_LARGE),
    "default": Variant("Default classifier on a BiLSTM", "mlp", _DEFAULT),
}


@dataclass(frozen=True)
class Run:
    variant: str
    system: str
    seed: int

    @property
    def name(self) -> str:
        return f"{self.variant}-{self.system}-{self.seed}"

    def config(self, configs: Path, corpus: Path) -> Config:
        variant = VARIANTS[self.variant]
        config = load_config(configs / f"lightweight_{variant.config}.cfg")
        changes = {
            "paths.train": str(corpus / "train.spacy"),
            "paths.dev": str(corpus / "dev.spacy"),
            "system.seed": self.seed,
            "components.parser.system": self.system,
            **variant.changes,
        }
        for path, value in changes.items():
            section, key = path.rsplit(".", 1)
            dot_to_object(config, section)[key] = value
        return config


def all_runs() -> list[Run]:
    """Every variant with every system, the first seeds first."""
    runs = [
        Run(name, system, seed)
        for name, variant in VARIANTS.items()
        for system in SYSTEM_TITLES
        for seed in range(variant.n_seeds)
    ]
    return sorted(runs, key=lambda run: run.seed)
