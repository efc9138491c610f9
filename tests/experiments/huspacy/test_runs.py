from dataclasses import replace
from pathlib import Path

import numpy
import pytest
import spacy
from spacy.tokens import Doc, DocBin

from experiments.huspacy import runs
from experiments.huspacy.curves import plot_learning_curves

CONFIG = Path(__file__).parents[3] / "configs/huspacy.cfg"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The folder of the paper's runs, each for one pass over a tiny corpus."""
    corpus, folder = tmp_path_factory.mktemp("corpus"), tmp_path_factory.mktemp("runs")
    doc = Doc(
        spacy.blank("hu").vocab,
        words=["Anna", "almát", "eszik", "."],
        lemmas=["Anna", "alma", "eszik", "."],
        pos=["PROPN", "NOUN", "VERB", "PUNCT"],
        morphs=["Case=Nom", "Case=Acc", "Person=3", ""],
        heads=[2, 2, 2, 2],
        deps=["nsubj", "obj", "ROOT", "punct"],
        ents=["B-PER", "O", "O", "O"],
    )
    for name in ("ud/train", "ud/dev", "nerkor/train/news", "nerkor/dev/news"):
        (path := corpus / f"{name}.spacy").parent.mkdir(parents=True, exist_ok=True)
        DocBin(docs=[doc] * 4).to_disk(path)
    (corpus / "parlamint").mkdir()
    (corpus / "parlamint/train.txt").write_text("Köszönöm a szót.\n" * 3, encoding="utf-8")
    brief = {name: replace(run, epochs=2, eval_frequency=1) for name, run in runs.RUNS.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "RUNS", brief)
        for name in ("first_step", "two_step_hudep", "ner_pretrained"):
            runs.train_run(name, CONFIG, corpus, folder)
    return folder


def test_the_pipeline_with_our_parser_annotates_text(trained):
    doc = spacy.load(trained / "two_step_hudep/model-best")("Anna almát eszik.")
    assert all(doc.has_annotation(name) for name in ("POS", "MORPH", "LEMMA", "DEP"))
    assert doc[0].vector.any(), "a capitalized form has its lower-case form's vector"


def test_the_second_step_starts_from_the_encoder_of_the_first(trained):
    first, second = (
        spacy.load(trained / name / "model-best")("Anna almát eszik.").tensor.ravel()
        for name in ("first_step", "ner_pretrained")
    )
    assert 0.8 < numpy.corrcoef(first, second)[0, 1] < 1


def test_learning_curves_are_drawn_from_the_logs(trained, tmp_path):
    plot_learning_curves({"ours": trained / "two_step_hudep"}, tmp_path / "curves.png")
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
