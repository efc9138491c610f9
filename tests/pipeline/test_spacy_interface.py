"""What spaCy's users expect of any component: running alone, losses, new labels, `exclude`."""

import pickle

import numpy
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from thinc.api import Adam, Config, fix_random_seed

from tests.toy import analysis, arcs, examples

TEXT = "Kovács Anna tegnap almát vett. Egerben lakik."
ENTITIES = [(0, 11, "PER"), (19, 24, "FOOD"), (31, 38, "LOC")]


@pytest.fixture(scope="module")
def shipped():
    return spacy.load("spacy_hudep")


@pytest.fixture
def nlp():
    fix_random_seed(0)
    return spacy.load("spacy_hudep")


def entities(doc):
    return [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]


def food_example(nlp):
    return Example.from_dict(nlp.make_doc(TEXT), {"entities": ENTITIES})


def sourcing_config(names, data):
    sections = {
        "paths": {"train": str(data), "dev": str(data)},
        "nlp": {"lang": "hu", "pipeline": names},
        "components": {name: {"source": "spacy_hudep"} for name in names},
        "training": {"seed": 0, "gpu_allocator": None, "max_steps": 60, "eval_frequency": 60},
    }
    return Config(sections)


@pytest.mark.parametrize(("name", "read"), [("ner", entities), ("parser", arcs)])
def test_a_listener_predicts_with_all_else_disabled(shipped, name, read):
    texts = [TEXT, "", " \n", "Esik.\n\n" + TEXT]
    expected = list(map(read, shipped.pipe(texts)))
    alone = spacy.load("spacy_hudep", enable=[name])
    assert list(map(read, alone.pipe(texts))) == expected
    assert list(map(read, map(pickle.loads(pickle.dumps(alone)), texts))) == expected
    with shipped.select_pipes(enable=name):
        assert list(map(read, shipped.pipe(texts))) == expected


def test_a_listener_trains_with_all_else_disabled_and_changes_nothing_else(nlp):
    optimizer, example = nlp.resume_training(), food_example(nlp)
    nlp.update([example], sgd=optimizer)
    others = [nlp.get_pipe(name) for name in nlp.pipe_names if name != "ner"]
    before = [component.to_bytes() for component in others[:2]], arcs(nlp(TEXT))
    with nlp.select_pipes(enable="ner"):
        for _ in range(30):
            nlp.update([example], sgd=optimizer)
    assert entities(nlp(TEXT)) == entities(pickle.loads(pickle.dumps(nlp))(TEXT)) == ENTITIES
    assert ([component.to_bytes() for component in others[:2]], arcs(nlp(TEXT))) == before


def test_the_encoder_learns_while_some_of_its_listeners_are_disabled(nlp):
    before = nlp(TEXT).tensor
    with nlp.select_pipes(enable=["tok2vec", "morphologizer"]):
        for _ in range(2):
            nlp.update(examples(nlp), sgd=Adam(0.01, L2=0.0))
    assert numpy.abs(nlp(TEXT).tensor - before).mean() > 0.01


def test_sourced_components_learn_new_labels_under_spacy_train(shipped, tmp_path):
    DocBin(docs=[food_example(shipped).reference]).to_disk(tmp_path / "data.spacy")
    with pytest.warns(UserWarning, match="W113"):
        nlp = init_nlp(sourcing_config(["tok2vec", "ner"], tmp_path / "data.spacy"))
    train(nlp, tmp_path)
    saved = spacy.load(tmp_path / "model-last")
    assert entities(saved(TEXT)) == ENTITIES and not saved.vocab.vectors.size


def test_a_listener_that_is_sourced_without_its_encoder_fails_at_once(shipped, tmp_path):
    DocBin(docs=[food_example(shipped).reference]).to_disk(tmp_path / "data.spacy")
    with pytest.warns(UserWarning, match="W113"):
        nlp = init_nlp(sourcing_config(["ner"], tmp_path / "data.spacy"))
    with pytest.raises(ValueError, match="listens to a shared encoder"):
        nlp(TEXT)


@pytest.mark.parametrize("name", ["morphologizer", "parser", "ner"])
def test_a_label_may_come_after_the_optimizer_has_started(nlp, name):
    optimizer, component = Adam(0.001, use_averages=True), nlp.get_pipe(name)
    new = {"pos": ["X", "X"], "morphs": ["Foo=Bar", ""], "heads": [1, 1], "deps": ["foo", "ROOT"]}
    new["entities"] = ["U-FOO", "O"]
    with nlp.select_pipes(enable=name):
        nlp.update(examples(nlp), sgd=optimizer)
        nlp.update([Example.from_dict(nlp.make_doc("foo bar"), new)], sgd=optimizer)
    assert any("foo" in label.lower() for label in component.labels)
    with nlp.use_params(optimizer.averages):
        assert nlp(TEXT)[4].dep_ == "ROOT"


@pytest.mark.parametrize("name", ["senter", "morphologizer", "parser", "ner"])
def test_the_loss_is_lower_for_the_components_own_analysis_and_teaches_nothing(shipped, name):
    component, right = shipped.get_pipe(name), shipped(TEXT)
    wrong = {"heads": [0] * 9, "deps": ["ROOT"] + ["obj"] * 8, "pos": ["PUNCT"] * 9}
    wrong |= {"entities": ["U-ORG"] * 9, "morphs": [""] * 9}
    doc = shipped.make_doc(TEXT)
    low, _ = component.get_loss([Example(doc, right)], None)
    high, gradient = component.get_loss([Example.from_dict(doc, wrong)], None)
    assert 0 <= low < high and gradient.any() and component.get_loss([], None)[0] == 0
    assert not doc.tensor.size
    nodes = component.model.walk()
    assert not any(node.has_grad(key) for node in nodes for key in node.param_names)


@pytest.mark.parametrize("name", ["senter", "tok2vec", "morphologizer", "lemmatizer", "parser"])
def test_an_excluded_model_is_neither_saved_nor_loaded(nlp, shipped, name, tmp_path):
    component = nlp.get_pipe(name)
    component.to_disk(tmp_path, exclude=["model"])
    assert {file.name for file in tmp_path.iterdir()} <= {"cfg"}
    data = component.to_bytes(exclude=["model"])
    assert len(data) < len(component.to_bytes()) / 2
    component.from_disk(tmp_path, exclude=["model"]).from_bytes(data, exclude=["model"])
    assert analysis(nlp(TEXT)) == analysis(shipped(TEXT))


def test_labels_and_weights_can_be_loaded_apart(shipped):
    source, nlp = shipped.get_pipe("ner"), spacy.load("spacy_hudep", exclude=["ner"])
    settings = {"model": shipped.get_pipe_config("ner")["model"]}
    ner = nlp.add_pipe(shipped.get_pipe_meta("ner").factory, config=settings)
    ner.from_bytes(source.to_bytes(exclude=["model"]), exclude=["model"])
    with pytest.raises(ValueError, match="not trained"):
        nlp(TEXT)
    ner.from_bytes(source.to_bytes(exclude=["cfg"]), exclude=["cfg"])
    assert entities(nlp(TEXT)) == entities(shipped(TEXT))
