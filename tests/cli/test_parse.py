import json
import os
from pathlib import Path
from unicodedata import normalize

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_hudep.cli import workers
from spacy_hudep.cli.batches import Batches
from spacy_hudep.formats.extras import NO_EXTRAS
from spacy_hudep.formats.passages import Passage
from tests.stand_in import table, validation_errors

TEXT = "Kiss Anna Szegeden él. Ő\ntanár.\n\nMa esik.\n"
INPUTS = {
    "a.txt": TEXT,
    "a.jsonl": '{"id": 1, "text": "Ő él. Ma esik."}\n\n{"text": "Hűvös van."}\n',
    "a.conllu": table("# text = Ő", "1 Ő _ _ _ _ _ _ _ _", "", "1 él _ _ _ _ _ _ _ _", ""),
}


def save(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def sentences(conllu):
    return [line[9:] for line in conllu.splitlines() if line.startswith("# text = ")]


def test_several_files_make_one_valid_file(hudep):
    output = hudep("parse", *(save(name, text) for name, text in INPUTS.items()))
    assert validation_errors(output) == ""
    assert len(sentences(output)) == 8
    assert '# meta = {"id": 1, "file": "a.jsonl"}' in output


def test_sentences_by_format(hudep):
    save("a.txt", TEXT)
    assert sentences(hudep("parse", "a.txt")) == ["Kiss Anna Szegeden él.", "Ő tanár.", "Ma esik."]
    by_line = hudep("parse", "a.txt", "--from", "lines")
    assert sentences(by_line) == ["Kiss Anna Szegeden él. Ő", "tanár.", "Ma esik."]


@pytest.mark.parametrize("name", INPUTS)
def test_files_as_people_save_them(hudep, name):
    text = INPUTS[name]
    clean = hudep("parse", save(name, text))
    messy = "\ufeff\n" + normalize("NFD", text).replace("\n\n", "\n\n \n").replace("\n", "\r\n")
    assert hudep("parse", save(name, messy)) == clean
    for encoding in ("cp1250", "utf-16"):
        assert hudep("parse", save(name, text, encoding), "--encoding", encoding) == clean


def test_another_text_field_and_half_an_emoji(hudep):
    save("a.jsonl", '{"body": "Jó \\ud83d nap", "text": 5}')
    record = json.loads(hudep("parse", "a.jsonl", "--text-field", "body", "--to", "jsonl"))
    assert (record["body"], record["input_text"]) == ("Jó \ud83d nap", 5)
    assert [token["start"] for token in record["sentences"][0]["tokens"]] == [0, 3, 5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["old.txt"], "old.txt:2: byte 0xe9 is not valid utf-8"),
        (["old.txt", "--encoding", "utf-16"], "old.txt:1: not valid utf-16"),
        (["old.txt", "--encoding", "magyar"], "unknown encoding 'magyar'"),
        (["a.txt", "--from", "conllu"], "a.txt:1: expected 10 tab-separated columns, found 1"),
        (["a.txt", "missing.txt"], "missing.txt: No such file"),
        (["a.txt", "--model", "missing"], "cannot load the pipeline 'missing'"),
        (["a.txt", "--keep-tags"], "--keep-tags needs CoNLL-U input"),
        (["a.txt", "-o", "missing/out"], "missing/out: cannot write in its folder"),
        (["a.txt", "-o", ".", "--to", "docbin"], ".: holds files other than shards"),
    ],
)
def test_a_failure_is_one_line_and_changes_no_file(hudep, arguments, message):
    names = [save("a.txt", TEXT), save("old.txt", "Ma\nél", "cp1250"), save("out", "precious")]
    complaint = hudep("parse", "-o", "out", *arguments)
    assert complaint.startswith(f"hudep: {message}") and "\n" not in complaint
    assert sorted(os.listdir()) == names
    assert Path("out").read_text() == "precious"


def test_the_output_may_be_the_input(hudep):
    expected = hudep("parse", save("a.txt", TEXT))
    os.chmod("a.txt", 0o640)
    os.symlink("a.txt", "link")
    assert hudep("parse", "a.txt", "-o", "link") == ""
    assert Path("a.txt").read_text("utf-8") == expected
    assert os.stat("a.txt").st_mode & 0o777 == 0o640


def test_shards_are_bounded_and_replace_older_ones(hudep, monkeypatch):
    def read_shards():
        shards = [DocBin().from_disk(path) for path in sorted(Path("out.spacy").iterdir())]
        return [[doc.text for doc in shard.get_docs(spacy.Vocab())] for shard in shards]

    monkeypatch.setattr("spacy_hudep.cli.parse.SHARD_SIZE", 50)
    hudep("parse", save("a.txt", "Egy\n\nKét\n\nSok\n\nMég\n\nMás"), "-o", "out.spacy")
    assert read_shards() == [["Egy", "Két"], ["Sok", "Még"], ["Más"]]
    hudep("parse", save("a.txt", "Új"), "-o", "out.spacy")
    assert read_shards() == [["Új"]]


def test_the_extension_chooses_the_output(hudep):
    hudep("parse", save("a.txt", TEXT), "-o", "page.html")
    page = Path("page.html").read_text("utf-8")
    assert page.startswith("<!DOCTYPE html>") and page.endswith("</html>\n")
    assert page.count("<svg") == 3


def test_new_words_do_not_pile_up(hudep, model, monkeypatch):
    save("a.txt", "".join(f"szó{number} lesz.\n\n" for number in range(2000)))
    monkeypatch.setattr(workers, "LASTING_STRINGS", 100)
    monkeypatch.setattr("spacy_hudep.cli.parse.BATCH_SIZE", 2000)
    workers.load_once.cache_clear()
    assert sentences(hudep("parse", "a.txt")) == [f"szó{number} lesz." for number in range(2000)]
    nlp, most_strings = workers.load_once(model, NO_EXTRAS)
    assert len(nlp.vocab.strings) < most_strings + 200


def test_reading_runs_one_batch_ahead():
    read = []
    endless = (read.append(number) or Passage("a" * 1000) for number in range(10**9))
    batches = iter(Batches(endless, size=3000, patience=None))
    assert [len(next(batches)) for _ in range(4)] == [3] * 4
    assert len(read) <= 15
