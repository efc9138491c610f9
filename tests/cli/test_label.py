"""`hudep label`."""

from pathlib import Path

import pytest
import spacy
from spacy.vocab import Vocab

from spacy_hudep.annotations.docbins import read_docbins
from tests.stand_in import table
from tests.toy import analysis

LINES = ["Kiss Anna Szegeden él. Ő orvos.", "Esik az eső."]


def labelled():
    return list(read_docbins("out", Vocab()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1250"])
def test_each_line_becomes_the_teachers_doc(hudep, model, encoding):
    Path("text.txt").write_bytes("\r\n\r\n".join(LINES).encode(encoding))
    options = [] if encoding == "utf-8-sig" else ["--encoding", encoding]
    assert hudep("label", "text.txt", "out", *options) == ""
    assert list(map(analysis, labelled())) == list(map(analysis, spacy.load(model).pipe(LINES)))


def test_conllu_keeps_its_words_and_tags_and_gets_trees(hudep):
    rows = ["1 Esik _ VERB _ _ _ _ _ _", "2 e.g.ső _ _ _ _ _ _ _ _"]
    Path("tagged.conllu").write_text(table(*rows), "utf-8")
    hudep("label", "tagged.conllu", "out")
    (doc,) = labelled()
    found = [(word.text, word.pos_, word.dep_) for word in doc]
    assert found == [("Esik", "VERB", "ROOT"), ("e.g.ső", "NOUN", "nmod:att")]


def test_a_folder_with_other_labels_is_left_alone(hudep):
    Path("text.txt").write_text(LINES[0], "utf-8")
    assert hudep("label", "text.txt", "out") == hudep("label", "text.txt", "out") == ""
    Path("text.txt").write_text(LINES[1], "utf-8")
    assert "name a new folder" in hudep("label", "text.txt", "out")
    assert [doc.text for doc in labelled()] == LINES[:1]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("blank.txt", b"\n \n", "blank.txt has no text"),
        ("old.txt", "jó\nerdő".encode("cp1250"), "--encoding"),
        ("records.jsonl", b'{"text": "Esik."}', "records.jsonl holds records"),
        ("cut.spacy", b"x", "cut.spacy is not a whole"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(hudep, name, content, complaint):
    Path(name).write_bytes(content)
    message = hudep("label", name, "out")
    assert complaint in message and "\n" not in message and not Path("out").exists()
