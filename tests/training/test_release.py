"""The release step, on a small network that has learned the toy treebank."""

import json

import numpy
import pytest
import spacy
from spacy.tokens import DocBin, Span
from spacy.training import Example
from typer.testing import CliRunner

from spacy_hudep.pipeline.confidence import N_DRAWS
from spacy_hudep.training import release
from tests.toy import ENCODER, LISTENER, SENTENCES, arcs, gold_doc, train
from tests.toy_lexicon import toy_lexicon

LEMMAS = {"almát": "alma", "Egerben": "Eger", "tetőt": "tető", "javítani": "javít", "A": "a"}
JUDGES = ("parser", "ner", "ontonotes")


def reference(vocab, sentences=SENTENCES):
    doc = gold_doc(vocab, sentences)
    for word in doc:
        word.lemma_ = LEMMAS.get(word.text, word.text)
    doc.spans["ontonotes"] = [Span(doc, w.i, w.i + 1, "GPE") for w in doc if w.ent_type_ == "LOC"]
    return doc


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """`network`, its data, and development sets in which the parser's every label is wrong."""
    folder = tmp_path_factory.mktemp("release")
    nlp = spacy.blank(
        "hu", config={"nlp": {"vectors": {"@vectors": "spacy_hudep.SubwordVectors.v1"}}}
    )
    nlp.add_pipe("hudep_senter", "senter")
    nlp.add_pipe("hudep_encoder", "tok2vec", config={"model": ENCODER})
    listening = {"model": {"tok2vec": LISTENER}}
    for name in ("morphologizer", "parser", "ner"):
        nlp.add_pipe(f"hudep_{name}", name, config=listening)
    nlp.add_pipe("hudep_spans", "ontonotes", config={**listening, "spans_key": "ontonotes"})
    docs = [reference(nlp.vocab), reference(nlp.vocab, SENTENCES[::-1])]
    train(nlp, [Example(nlp.make_doc(doc.text), doc) for doc in docs])
    nlp.config["paths"]["train"] = nlp.config["corpora"]["dev"]["path"] = str(folder)
    nlp.to_disk(folder / "network")
    DocBin(docs=docs).to_disk(folder / "train.spacy")
    for word in docs[0]:
        word.dep_ = "orphan"
    for corpus in ("treebank", "nerkor", "ontonotes"):
        (folder / corpus / "dev").mkdir(parents=True)
        DocBin(docs=[docs[0]] * 20).to_disk(folder / corpus / "dev/news.spacy")
    (folder / "lexicon").write_bytes(toy_lexicon().to_bytes())
    (folder / "meta.json").write_text('{"name": "toy", "license": "CC0"}')
    return folder


def run(*arguments):
    result = CliRunner().invoke(release.app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def assemble(folder, output, *options):
    run("assemble", folder / "network", output, "--lemmas", folder / "train.spacy", *options)
    return spacy.load(output)


@pytest.fixture(scope="module")
def released(folder):
    options = ["--lexicon", folder / "lexicon", "--meta", folder / "meta.json", "--dev", folder]
    return assemble(folder, folder / "released", *options)


def test_it_analyses_as_the_network_did_and_gives_lemmas(released):
    gold = reference(released.vocab)
    doc = released(gold.text)
    assert arcs(doc) == arcs(gold) and list(map(str, doc.ents)) == list(map(str, gold.ents))
    assert [word.lemma_ for word in doc] == [word.lemma_ for word in gold]
    assert released.get_pipe("lemmatizer").lemmatizer.known_words.lexicon is toy_lexicon()
    assert (released.meta["name"], released.meta["license"]) == ("toy", "CC0")


def test_the_finer_spans_are_off_until_they_are_enabled(released, folder):
    nlp, text = spacy.load(folder / "released"), "Kis Pál Egerben lakik."
    assert nlp.disabled == ["ontonotes"] and not nlp(text).spans
    nlp.enable_pipe("ontonotes")
    doc = nlp(text)
    assert [(span.text, span.label_) for span in doc.spans["ontonotes"]] == [("Egerben", "GPE")]


def test_the_weights_take_half_the_room(released, folder):
    before, after = ((folder / name / "tok2vec/model").stat() for name in ("network", "released"))
    assert after.st_size < 0.55 * before.st_size


def test_neither_its_texts_nor_its_paths_are_given_away(released, folder):
    assert "Egerben" in (folder / "network/vocab/strings.json").read_text("utf-8")
    assert "Egerben" not in (folder / "released/vocab/strings.json").read_text("utf-8")
    assert str(folder) in (folder / "network/config.cfg").read_text("utf-8")
    assert str(folder) not in (folder / "released/config.cfg").read_text("utf-8")


def test_each_confidence_is_fitted_to_its_own_development_set(released):
    for name in JUDGES:
        fitted = released.get_pipe(name).cfg["calibration"]
        assert len(fitted) == N_DRAWS + 1 and numpy.round(fitted, 4).tolist() == fitted
    doc = released(reference(released.vocab).text)
    assert max(word._.arc_confidence for word in doc) < 0.2
    assert min(entity._.confidence for entity in doc.ents) > 0.8


def test_a_component_that_finds_nothing_stays_uncalibrated(folder, tmp_path):
    nlp = spacy.load(folder / "network")
    for corpus in ("treebank", "nerkor", "ontonotes"):
        (tmp_path / corpus / "dev").mkdir(parents=True)
        DocBin(docs=[reference(nlp.vocab, SENTENCES[2:])]).to_disk(
            tmp_path / corpus / "dev/a.spacy"
        )
    release.calibrate(nlp, tmp_path)
    assert [bool(nlp.get_pipe(name).cfg["calibration"]) for name in JUDGES] == [True, False, False]


def test_an_older_release_is_replaced_whole_and_scores_are_recorded(folder, tmp_path):
    output = tmp_path / "released"
    assemble(folder, output, "--lexicon", folder / "lexicon")
    assemble(folder, output)
    assert not (output / "lemmatizer/lexicon").exists()
    report = {"ud": {"LAS": {"score": 80.5}}, "nerkor": {"all": {"NER": {"score": 70.5}}}}
    (tmp_path / "scores.json").write_text(json.dumps(report))
    run("record", output, tmp_path / "scores.json")
    assert spacy.load(output).meta["performance"] == {"ud_test_LAS": 80.5, "nerkor_test_NER": 70.5}


def test_a_last_pass_changes_the_finer_spans_alone(folder, tmp_path):
    plain = assemble(folder, tmp_path / "plain")
    finished = assemble(folder, tmp_path / "finished", "--spans", folder / "train.spacy")
    pairs = zip(plain.components, finished.components, strict=True)
    changed = [name for (name, old), (_, new) in pairs if old.to_bytes() != new.to_bytes()]
    assert changed == ["ontonotes"]
