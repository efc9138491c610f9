"""Train the benchmark's three peers briefly: they stand in for speed, not for accuracy.

Labels come from the whole treebank, so every output layer has the size that full training gives.
"""

import random
from copy import deepcopy
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from thinc.api import Config

from spacy_hudep.annotations.docbins import read_docbins

from ..training_run import train_once

COMPONENTS = ["senter", "morphologizer", "trainable_lemmatizer", "parser", "ner"]
STEPS = 250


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


def train_peers(corpus: Path, folder: Path) -> None:
    """Train whichever peers `folder` lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    trees = list(read_docbins(corpus / "ud/train.spacy", Vocab()))
    if not (mixed := folder / "mixed.spacy").exists():
        entities = list(read_docbins(corpus / "nerkor/train", Vocab()))
        sample = random.Random(0).sample(entities, min(len(trees), len(entities)))
        for doc in sample:
            # NerKor's partial tags would add labels that the treebank does not have.
            for token in doc:
                token.pos = token.lemma = 0
                token.set_morph(None)  # type: ignore[attr-defined]
        DocBin(docs=trees + sample).to_disk(mixed)

    for name, config in [("efficiency", efficiency_config()), ("medium", medium_config())]:
        config["paths"].update(train=str(mixed), dev=str(corpus / "ud/dev.spacy"))
        config["corpora"]["dev"]["limit"] = 5
        config["training"].update(max_steps=STEPS, eval_frequency=STEPS)
        train_once(config, folder / name)

    # Training speed is timed on text with every kind of annotation, so that no component idles.
    if not (annotated := folder / "annotated.spacy").exists():
        nlp = spacy.load(folder / "efficiency/model-last", enable=["tok2vec", "ner"])
        docs = read_docbins(corpus / "ud/train.spacy", nlp.vocab)
        DocBin(docs=nlp.pipe(docs)).to_disk(annotated)

    if not (udpipe := folder / "udpipe.model").exists():
        udpipe.write_bytes(_train_udpipe(corpus / "ud/train.conllu"))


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
