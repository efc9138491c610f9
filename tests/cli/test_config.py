"""`hudep config`, and spaCy's commands on what it prints."""

from functools import cache

import pytest
import spacy
from spacy.cli import app as spacy_app
from spacy.cli.debug_data import debug_data
from spacy.cli.package import get_meta
from spacy.cli.train import train
from spacy.tokens import DocBin, Span
from typer.testing import CliRunner

from spacy_hudep.cli import app
from tests.toy import SENTENCES, analysis, arcs, gold_doc

MEALS = [
    ("Anna tegnap lángost evett.", "lángost"),
    ("Kovács Péter Szegeden halászlét főzött.", "halászlét"),
    ("A gyerekek palacsintát kértek.", "palacsintát"),
    ("Éva ma Egerbe utazik.", None),
    ("A vonat két órát késett.", None),
]
TEXT = "Kovács Anna tegnap Budapestre utazott. Szabó Gábor  a Magyar Nemzeti Bankban dolgozik.\n"
QUICK = {"training.max_steps": 40, "training.eval_frequency": 40}


@cache
def printed(name):
    result = CliRunner().invoke(app, ["config", name], catch_exceptions=False)
    return result.stdout


@pytest.fixture(scope="module")
def shipped():
    return spacy.load("spacy_hudep")


def meals(nlp, *, with_names=False):
    for text, food in MEALS:
        doc = nlp.make_doc(text)
        spans = [Span(doc, word.i, word.i + 1, "FOOD") for word in doc if word.text == food]
        names = [Span(doc, e.start, e.end, e.label_) for e in nlp(text).ents] if with_names else []
        doc.ents, doc.spans["sc"] = spans + names, spans
        doc.cats = {"food": float(bool(food)), "travel": float(not food)}
        yield doc


@pytest.fixture
def prepare(tmp_path):
    def write(name, docs):
        data = tmp_path / "data.spacy"
        DocBin(docs=docs).to_disk(data)
        (tmp_path / "config.cfg").write_text(printed(name), "utf-8")
        return tmp_path / "config.cfg", {"paths.train": str(data), "paths.dev": str(data)}

    return write


def trained(config, overrides):
    train(config, config.parent / "out", overrides=QUICK | overrides)
    return spacy.load(config.parent / "out" / "model-best")


def assert_shipped_is_unchanged(nlp, shipped):
    doc = nlp(TEXT)
    doc.ents = [entity for entity in doc.ents if entity.label_ != "FOOD"]
    assert analysis(doc) == analysis(shipped(TEXT))
    assert nlp(TEXT).vector.tolist() == shipped(TEXT).vector.tolist()
    assert set(nlp.disabled) == set(shipped.disabled)


@pytest.mark.parametrize("with_names", [False, True])
def test_ner_learns_a_new_type_and_keeps_ours(prepare, shipped, with_names):
    nlp = trained(*prepare("ner", meals(shipped, with_names=with_names)))
    found = [(entity.text, entity.label_) for entity in nlp(MEALS[1][0]).ents]
    assert found == [("Kovács Péter", "PER"), ("Szegeden", "LOC"), ("halászlét", "FOOD")]
    assert nlp.get_pipe("extra_ner").labels == ("FOOD",)
    assert nlp.meta["performance"]["extra_ents_f"] == 1
    assert_shipped_is_unchanged(nlp, shipped)


def test_ner_says_what_to_do_with_data_that_has_only_our_types(prepare, shipped):
    with pytest.raises(ValueError, match="take that out of its setting `ignore`"):
        trained(*prepare("ner", [shipped(TEXT)]))


def test_spancat_learns_spans(prepare, shipped):
    nlp = trained(*prepare("spancat", meals(shipped)))
    for text, food in MEALS:
        doc = nlp(text)
        assert [span.text for span in doc.spans["sc"]] == ([food] if food else [])
    assert_shipped_is_unchanged(nlp, shipped)


def test_textcat_learns_classes(prepare, shipped):
    nlp = trained(*prepare("textcat", meals(shipped)))
    assert all((nlp(text).cats["food"] > 0.5) == bool(food) for text, food in MEALS)
    assert [len(doc.cats) for doc in nlp.pipe(["", " \n"])] == [2, 2]
    assert_shipped_is_unchanged(nlp, shipped)


def test_parser_learns_another_language_and_its_package_requires_ours(prepare, shipped, tmp_path):
    gold = gold_doc(shipped.vocab, SENTENCES[2:])
    config, paths = prepare("parser", [gold])
    nlp = trained(config, paths | {"nlp.lang": "tr"})
    assert nlp.lang == "tr" and arcs(nlp(gold.text)) == arcs(gold)
    (requirement,) = get_meta(tmp_path / "out" / "model-best", {})["requirements"]
    assert requirement.startswith("spacy_hudep>=")


@pytest.mark.parametrize("name", ["parser", "ner", "spancat", "textcat"])
def test_debug_data_runs(name, prepare, shipped, capsys):
    docs = [gold_doc(shipped.vocab)] if name == "parser" else meals(shipped)
    config, paths = prepare(name, docs)
    with pytest.raises(SystemExit):  # It rightly finds the data too small.
        debug_data(config, config_overrides=paths, silent=False)
    report = capsys.readouterr().out
    assert "Pipeline can be initialized with data" in report and "1 error" in report


@pytest.mark.parametrize(
    ("name", "component"),
    [("parser", "parser"), ("textcat", "textcat")]
    + [("ner", name) for name in ("extra_ner", "senter", "tok2vec", "morphologizer", "ner")],
)
def test_debug_model_runs(name, component, prepare, shipped):
    docs = [gold_doc(shipped.vocab)] if name == "parser" else meals(shipped)
    config, paths = prepare(name, docs)
    options = [f"--{key}={value}" for key, value in paths.items()]
    arguments = ["debug", "model", str(config), component, *options]
    report = CliRunner().invoke(spacy_app, arguments, catch_exceptions=False).stdout
    assert "with the training corpus" in report and "model looks good" in report
