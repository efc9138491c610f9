from itertools import islice

import pytest
import spacy
from spacy.tokens import DocBin
from thinc.api import Config

from spacy_hudep.training import resumable
from spacy_hudep.training.schedule import build_warmup_linear_v1
from tests.toy import EMBED, gold_doc


def test_a_resumed_schedule_rejoins_the_whole_one():
    whole = list(islice(build_warmup_linear_v1(1.0, 10, 200), 200))
    resumed = list(islice(build_warmup_linear_v1(1.0, 10, 200, first_step=100), 100))
    assert resumed[0] < whole[100] / 10 and resumed[40:] == whole[140:]


def test_a_run_that_was_cut_short_goes_on_with_its_weights(tmp_path, monkeypatch):
    nlp = spacy.blank("hu")
    model = {"@architectures": "spacy_hudep.Tagger.v1", "tok2vec": EMBED}
    nlp.add_pipe("hudep_morphologizer", config={"model": model})
    gold, data = gold_doc(nlp.vocab), str(tmp_path / "data.spacy")
    DocBin(docs=[gold]).to_disk(data)
    config = Config(nlp.config)
    config["paths"].update(train=data, dev=data)
    config["training"].update(max_steps=60, eval_frequency=100, dropout=0.0)
    schedule = {"initial_rate": 0.02, "warmup_steps": 2, "total_steps": "${training.max_steps}"}
    schedule["@schedules"] = "spacy_hudep.WarmupLinear.v1"
    config["training"]["optimizer"]["learn_rate"] = schedule
    config.to_disk(tmp_path / "config.cfg")
    steps = []

    def count(nlp, step):
        steps.append(step["step"])
        if len(steps) == 58:
            raise KeyboardInterrupt
        nlp.meta["progress"]["steps"] += 1

    monkeypatch.setattr(resumable, "_count_step", count)
    with pytest.raises(KeyboardInterrupt):
        resumable.main(tmp_path / "config.cfg", tmp_path / "out", ["system.seed=3"])
    resumable.main(tmp_path / "config.cfg", tmp_path / "out", ["system.seed=3"])
    assert steps[58:] == [0, 1, 2, 3]
    trained = spacy.load(tmp_path / "out" / "model-last")
    doc, settings = trained(gold.text), trained.config["training"]
    assert settings["max_steps"] == 60 and settings["optimizer"]["learn_rate"] == schedule
    assert [token.pos_ for token in doc] == [token.pos_ for token in gold]
