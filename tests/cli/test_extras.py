"""`--ontonotes` and `--confidence`, with a tiny trained pipeline laid out like the shipped one."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_hudep.cli import parse, workers
from spacy_hudep.pipeline.confidence import N_DRAWS
from tests import toy
from tests.stand_in import table, validation_errors

TEXT = "Anna almát eszik. Kis Pál Egerben lakik."
# The toy sentences have no date or amount, so other words stand in for them.
SPANS = [("Anna", "PER"), ("almát eszik", "MONEY"), ("Egerben", "GPE"), ("lakik", "DATE")]
# Each component gives one figure whatever the votes, which shows who was asked.
SURE = {"ner": 0.25, "ontonotes": 0.75}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    nlp = spacy.blank("hu")
    nlp.add_pipe("hudep_encoder", "tok2vec", config={"model": toy.ENCODER})
    tagger = {"@architectures": "spacy_hudep.Tagger.v1", "tok2vec": toy.LISTENER}
    nlp.add_pipe("hudep_morphologizer", config={"model": tagger})
    parser = {"@architectures": "spacy_hudep.Parser.v1", "tok2vec": toy.LISTENER}
    nlp.add_pipe("hudep_parser", config={"model": parser | {"boundaries": None}})
    model = {"@architectures": "spacy_hudep.EntityCRF.v1", "tok2vec": toy.LISTENER}
    nlp.add_pipe("hudep_ner", "ner", config={"model": model})
    nlp.add_pipe("hudep_spans", "ontonotes", config={"model": model, "spans_key": "ontonotes"})
    examples = toy.examples(nlp)
    for gold in (example.reference for example in examples):
        gold.spans["ontonotes"] = [
            gold.char_span(start := gold.text.index(text), start + len(text), label)
            for text, label in SPANS
        ]
    toy.train(nlp, examples)
    for name, figure in SURE.items():
        nlp.get_pipe(name).cfg["calibration"] = [figure] * (N_DRAWS + 1)
    nlp.disable_pipe("ontonotes")
    nlp.to_disk(folder := tmp_path_factory.mktemp("trained"))
    return str(folder)


@pytest.fixture
def run(hudep, trained):
    def run(*arguments, name="a.txt", text=TEXT, command="parse"):
        Path(name).write_text(text, "utf-8")
        return hudep(command, name, "--model", trained, *arguments)

    return run


def labelled(record, name):
    return [(record["text"][span["start"] : span["end"]], span["label"]) for span in record[name]]


def miscs(conllu):
    return [line.split("\t")[9] for line in conllu.splitlines() if line[:1].isdigit()]


def test_json_has_the_extras_only_on_request(run, trained):
    record = json.loads(run("-t", "jsonl", "--ontonotes", "--confidence"))
    assert labelled(record, "ontonotes") == SPANS
    assert [entity["confidence"] for entity in record["entities"]] == [SURE["ner"]] * 3
    # The first is an entity too.
    assert [span["confidence"] for span in record["ontonotes"]] == [0.25, 0.75, 0.75, 0.75]
    arcs = [word["arc_confidence"] for part in record["sentences"] for word in part["tokens"]]
    assert arcs == [round(token._.arc_confidence, 3) for token in spacy.load(trained)(TEXT)]
    plain = run("-t", "jsonl")
    assert "ontonotes" not in plain and "confidence" not in plain
    assert "confidence" not in run("-t", "jsonl", "--ontonotes")


def test_a_span_is_judged_by_the_component_whose_answer_it_is(trained):
    doc = spacy.load(trained)(TEXT)
    assert [Span(doc, 4, end, "PER")._.confidence for end in (5, 6, 7)] == [0.75, 0.25, 0.75]
    assert Span(doc, 5, 6, "PER")._.confidence == 0.75


def test_conllu_has_them_in_misc_and_drops_outdated_ones(run):
    conllu = run("--ontonotes", "--confidence")
    assert validation_errors(conllu) == ""
    assert miscs(conllu)[0].startswith("NE=B-PER|NEConfidence=0.250|OntoNotes=B-PER|")
    assert miscs(conllu)[1].startswith("OntoNotes=B-MONEY|OntoNotesConfidence=0.750|ArcConf")
    assert miscs(conllu)[2].startswith("OntoNotes=I-MONEY|ArcConfidence=0.")
    assert miscs(conllu)[2].endswith("|SpaceAfter=No")
    again = run("--ontonotes", name="a.conllu", text=conllu)
    assert miscs(again) == miscs(run("--ontonotes")) and "Confidence" not in again
    given = table("1 Anna _ _ _ _ _ _ _ Own=1|ArcConfidence=2", "")
    assert miscs(run(name="a.conllu", text=given))[0].endswith("Own=1")


def test_the_other_formats(run):
    header, _, second = run("-t", "table", "--ontonotes", "--confidence").splitlines()[:3]
    assert header.split()[5:-1] == [
        "Relation",
        "Confidence",
        "Entity",
        "Confidence",
        "OntoNotes",
        "Confidence",
    ]
    assert second[header.index("OntoNotes") :].split() == ["B-MONEY", "0.750"]
    assert ">MONEY<" in run("-t", "html", "--ontonotes") and ">MONEY<" not in run("-t", "html")
    run("-o", "out.spacy", "--ontonotes")
    (doc,) = DocBin().from_disk(next(Path("out.spacy").iterdir())).get_docs(spacy.Vocab())
    assert [(span.text, span.label_) for span in doc.spans["ontonotes"]] == SPANS


@pytest.mark.parametrize("cut_in", ["formats.passages", "formats.annotate"])
def test_a_record_that_is_cut_keeps_its_offsets(run, monkeypatch, cut_in):
    monkeypatch.setattr(f"spacy_hudep.{cut_in}.LONGEST_PASSAGE", len(TEXT) + 5)
    line = json.dumps({"ontonotes": 1, "text": " ".join([TEXT] * 3)})
    record = json.loads(
        run("-t", "jsonl", "--ontonotes", "--confidence", name="a.jsonl", text=line)
    )
    assert labelled(record, "ontonotes") == SPANS * 3 and record["input_ontonotes"] == 1
    assert all(word["arc_confidence"] for part in record["sentences"] for word in part["tokens"])


def test_workers_give_the_same_also_in_memory_zones(run, hudep, monkeypatch):
    monkeypatch.setattr(parse, "BATCH_SIZE", 50)
    monkeypatch.setattr(workers, "LASTING_STRINGS", -1)
    workers.load_once.cache_clear()
    text, options = f"{TEXT}\n\nÚj szavak.\n\n" * 4, ("-t", "jsonl", "--ontonotes", "--confidence")
    output = run(*options, "--processes", "2", text=text)
    assert output == run(*options, text=text) and output.count("MONEY") >= 4
    assert "needs a component" in hudep("parse", "a.txt", "--ontonotes", "--processes", "2")


def test_what_cannot_be_given_is_refused(run, hudep):
    assert "html has no place for --confidence" in run("-t", "html", "--confidence")
    assert "--ontonotes needs a component named 'ontonotes'" in hudep(
        "parse", "a.txt", "--ontonotes"
    )
    assert "--confidence needs this package's parser" in hudep("parse", "a.txt", "--confidence")


def test_anonymise_takes_dates_and_amounts_from_the_component(run):
    assert (
        run("--kinds", "DATE,MONEY", command="anonymise")
        == "Anna [MONEY-1]. Kis Pál Egerben [DATE-1]."
    )
