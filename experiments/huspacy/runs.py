"""The training runs behind the paper's tables, each a variation of `configs/huspacy.cfg`."""

from dataclasses import dataclass
from pathlib import Path

from spacy.util import load_config

from ..training_run import train_once
from .resources import write_larger_corpus, write_vectors

TAGGING = ("tok2vec", "senter", "morphologizer", "lemmatizer")


@dataclass(frozen=True)
class Run:
    pipeline: tuple[str, ...]
    data: str  # "larger", "treebank" or "entities"
    epochs: int
    eval_frequency: int
    selected_by: str  # the development score that picks the checkpoint
    pretrained: tuple[str, ...] = ()  # components that continue from the first step


# The first step comes first, because other runs continue from it.
RUNS = {
    "first_step": Run(TAGGING, "larger", 2, 1000, "morph_acc"),
    "two_step": Run((*TAGGING, "parser"), "treebank", 24, 200, "dep_las", TAGGING),
    "two_step_hudep": Run((*TAGGING, "hudep_parser"), "treebank", 24, 200, "dep_las", TAGGING),
    "single_step": Run((*TAGGING, "parser"), "treebank", 29, 200, "dep_las"),
    "ner": Run(("tok2vec", "ner"), "entities", 1, 1500, "ents_f"),
    "ner_pretrained": Run(("tok2vec", "ner"), "entities", 1, 1500, "ents_f", ("tok2vec",)),
}


def train_run(name: str, config_path: Path, corpus: Path, folder: Path) -> Path:
    """Train one run under `folder`, unless it is finished, and return its best checkpoint."""
    run = RUNS[name]
    vectors, larger = folder / "vectors", folder / "larger.spacy"
    folder.mkdir(parents=True, exist_ok=True)
    for path, write in [(vectors, write_vectors), (larger, write_larger_corpus)]:
        if not path.exists() and (path == vectors or run.data == "larger"):
            # An interrupted run must not leave something that passes for finished.
            write(corpus, partial := path.with_suffix(".partial"))
            partial.rename(path)
    train, dev = {
        "larger": (larger, corpus / "ud/dev.spacy"),
        "treebank": (corpus / "ud/train.spacy", corpus / "ud/dev.spacy"),
        "entities": (corpus / "nerkor/train", corpus / "nerkor/dev"),
    }[run.data]

    config = load_config(config_path)
    config["paths"] = {"train": str(train), "dev": str(dev), "vectors": str(vectors)}
    config["nlp"]["pipeline"] = list(run.pipeline)
    # Sourcing replaces the encoder's section, which the listeners' widths refer to.
    components = config.interpolate()["components"]
    source = {"source": str(folder / "first_step/model-best")}
    config["components"] = {
        component: dict(source) if component in run.pretrained else components[component]
        for component in run.pipeline
    }
    # A weight of 0 keeps a score in the log without letting it choose the checkpoint.
    scores = ["sents_f", "pos_acc", "morph_acc", "lemma_acc", "dep_uas", "dep_las", "ents_f"]
    config["training"].update(
        max_epochs=run.epochs,
        eval_frequency=run.eval_frequency,
        score_weights={score: float(score == run.selected_by) for score in scores},
    )
    return train_once(config, folder / name)
