from dataclasses import replace
from pathlib import Path

import numpy
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from experiments.lightweight import __main__ as command
from experiments.lightweight.figures import draw_figures
from experiments.lightweight.measures import score_classes, score_trees
from experiments.lightweight.runs import VARIANTS, Run, all_runs
from experiments.lightweight.tables import Results, format_tables

CONFIGS = Path(__file__).parents[3] / "configs"
BRIEFLY = {"training.max_steps": 60, "training.eval_frequency": 60}


@pytest.mark.parametrize(
    ("name", "system"),
    [("mlp", "arc_standard"), ("lstm", "list_nonprojective"), ("matrix", "list_projective")],
)
def test_a_config_trains_on_converted_files_and_parses_tagged_docs(name, system, corpus, tmp_path):
    overrides = {
        "paths.train": str(corpus / "train.spacy"),
        "paths.dev": str(corpus / "dev.spacy"),
        "components.parser.system": system,
        "training.optimizer.learn_rate": 0.05,
    }
    train(CONFIGS / f"lightweight_{name}.cfg", tmp_path, overrides=overrides | BRIEFLY)
    nlp = spacy.load(tmp_path / "model-last")
    words = ["A", "macska", "iszik", "vizet", "."]
    doc = nlp(Doc(nlp.vocab, words, tags=list("TNVNZ"), sent_starts=[True] + [False] * 4))
    assert [token.head.i for token in doc] == [1, 2, 2, 2, 2]
    assert [token.dep_ for token in doc] == ["DET", "SUBJ", "ROOT", "OBJ", "PUNCT"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_is_a_valid_config(variant, corpus):
    config = Run(variant, "arc_eager", 0).config(CONFIGS, corpus)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    assert nlp.get_pipe("parser").system == "arc_eager"


def test_a_run_is_scored_once_and_then_resumed(corpus, tmp_path, monkeypatch):
    monkeypatch.setitem(VARIANTS, "mlp", replace(VARIANTS["mlp"], changes=BRIEFLY))
    run = Run("mlp", "arc_eager", 0)
    scores = command.finish_run(run, CONFIGS, corpus, tmp_path)
    assert scores["accuracy"] == scores["f1"] == scores["uas"] == 100
    # Even the speed is the same, so nothing ran again.
    assert command.finish_run(run, CONFIGS, corpus, tmp_path) == scores


def test_tables_and_figures_show_the_mean_and_spread_over_seeds(tmp_path):
    names = ["accuracy", "precision", "recall", "f1", "uas", "las", "nonprojective", "speed"]
    results = Results({run: dict.fromkeys(names, 50.0 + run.seed) for run in all_runs()})
    tables = format_tables(results)
    assert "| UAS | 51.0 (69.1) | 51.0 (67.4) | 51.0 (65.5) | 51.0 (69.0) |" in tables
    assert "| UAS over seeds | 50.0 to 52.0 |" in tables
    draw_figures(results, tmp_path)
    assert len(list(tmp_path.glob("*.png"))) == 4


def test_moves_are_macro_averaged():
    scores = score_classes(numpy.array([0, 0, 0, 1]), numpy.array([0, 0, 1, 1]))
    expected = {"accuracy": 75, "precision": 75, "recall": 250 / 3, "f1": 220 / 3}
    assert scores == pytest.approx(expected)


def test_trees_count_punctuation_and_ignore_subtypes():
    vocab, words = Vocab(), ["a", "b", "c", "."]
    gold = Doc(vocab, words, heads=[1, 1, 0, 1], deps=["obj", "ROOT", "nmod:att", "punct"])
    parsed = Doc(vocab, words, heads=[1, 1, 0, 2], deps=["nsubj", "ROOT", "nmod:obl", "punct"])
    assert score_trees([Example(parsed, gold)]) == {"uas": 75, "las": 50, "nonprojective": 100}
