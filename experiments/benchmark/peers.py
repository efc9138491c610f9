"""The benchmark's peers: release 0.1.0, and three that are trained briefly, for speed alone.

Those get the whole treebank's labels, so every output layer has the size that full training gives.
"""

import random
import shutil
import subprocess
import sys
from collections.abc import Collection
from copy import deepcopy
from pathlib import Path

from spacy.cli.init_config import init_config
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from thinc.api import Config

from spacy_hudep.annotations.docbins import read_docbins

from ..training_run import train_once

COMPONENTS = ["senter", "morphologizer", "trainable_lemmatizer", "parser", "ner"]
STEPS = 250
PEERS = ("release", "efficiency", "udpipe", "medium")
RELEASE_COMMIT = "4406cfc4e033888240b942615eee674cb76bb209"


def efficiency_config() -> Config:
    """What `spacy init config --optimize efficiency` writes for the components that we have."""
    return init_config(lang="hu", pipeline=COMPONENTS, optimize="efficiency")


def medium_config() -> Config:
    """The same components at the layer sizes of HuSpaCy's `hu_core_news_md`."""
    config = efficiency_config()
    components = config["components"]
    encoder = components["tok2vec"]["model"]
    encoder["encode"].update(width=100, depth=4, window_size=2, maxout_pieces=5)
    components["parser"]["model"].update(hidden_width=512, maxout_pieces=3)
    components["ner"]["model"]["tok2vec"] = deepcopy(encoder)
    return config


def prepare_peers(corpus: Path, folder: Path, names: Collection[str]) -> None:
    """Install or train those of the named peers that `folder` lacks."""
    if "release" in names and not (folder / "release").exists():
        install_release(folder / "release")
    for name, config in [("efficiency", efficiency_config), ("medium", medium_config)]:
        if name in names and not (folder / name / "finished.cfg").exists():
            _train_stock(config(), corpus, folder / name)
    if "udpipe" in names and not (udpipe := folder / "udpipe.model").exists():
        udpipe.write_bytes(_train_udpipe(corpus / "ud/train.conllu"))


def install_release(folder: Path) -> None:
    """Install 0.1.0 from this repository, with its training config.

    It shares our spaCy, NumPy and Numba, so that only the package differs.
    """
    repository, unfinished = Path(__file__).resolve().parents[2], folder.with_suffix(".unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    packages = [f"git+{repository.as_uri()}@{RELEASE_COMMIT}", "onnxruntime"]
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*install, "--target", str(unfinished), *packages], check=True)
    show = ["git", "show", f"{RELEASE_COMMIT}:configs/pipeline.cfg"]
    (unfinished / "pipeline.cfg").write_bytes(subprocess.check_output(show, cwd=repository))
    unfinished.rename(folder)


def _train_stock(config: Config, corpus: Path, folder: Path) -> None:
    if not (mixed := folder.with_name("mixed.spacy")).exists():
        trees = list(read_docbins(corpus / "ud/train.spacy", Vocab()))
        entities = list(read_docbins(corpus / "nerkor/train", Vocab()))
        sample = random.Random(0).sample(entities, min(len(trees), len(entities)))
        for doc in sample:
            # NerKor's partial tags would add labels that the treebank does not have.
            for token in doc:
                token.pos = token.lemma = 0
                token.set_morph(None)  # type: ignore[attr-defined]
        DocBin(docs=trees + sample).to_disk(mixed)
    config["paths"].update(train=str(mixed), dev=str(corpus / "ud/dev.spacy"))
    config["corpora"]["dev"]["limit"] = 5
    config["training"].update(max_steps=STEPS, eval_frequency=STEPS)
    train_once(config, folder)


def _train_udpipe(treebank: Path) -> bytes:
    """UDPipe 1 at its default sizes, with few passes over the treebank."""
    from ufal import udpipe

    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(treebank.read_text(encoding="utf-8"))
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    model = udpipe.Trainer.train(
        "morphodita_parsito",
        sentences,
        udpipe.Sentences(),
        "epochs=2",
        "iterations=2",
        "iterations=1",
        error,
    )
    if error.occurred():
        raise RuntimeError(f"UDPipe could not train on {treebank}: {error.message}")
    return model
