import pytest
import spacy
from spacy.tokens import Doc, DocBin

from experiments.training_run import read_log, train_once


def test_only_a_finished_run_of_the_same_config_is_skipped(tmp_path):
    nlp = spacy.blank("hu")
    nlp.add_pipe("senter")
    doc = Doc(nlp.vocab, ["Esik", ".", "Fúj", "."], sent_starts=[True, False, True, False])
    config, data, run = nlp.config, tmp_path / "data.spacy", tmp_path / "run"
    config["paths"].update(train=str(data), dev=str(data))
    config["training"].update(max_steps=2, eval_frequency=1)

    with pytest.raises(FileNotFoundError):
        train_once(config, run)
    DocBin(docs=[doc]).to_disk(data)
    assert spacy.load(train_once(config, run)).pipe_names == ["senter"]
    steps = len(read_log(run))

    data.rename(hidden := tmp_path / "hidden")
    train_once(config, run)
    assert len(read_log(run)) == steps

    hidden.rename(data)
    config["training"]["max_steps"] += 1
    train_once(config, run)
    assert len(read_log(run)) == steps + 1
