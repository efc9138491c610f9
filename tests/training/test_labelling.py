import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_hudep.training import labelling
from spacy_hudep.training.labelling import label, label_to_folder, read_source
from spacy_hudep.training.packed_labels import digest, pack_labels, unpack_labels
from tests.toy import analysis

TEXTS = ["A kutya  ugat. Anna Egerben lakik.", "Esik az eső.", "Holnap hazautazom."]


@pytest.fixture(scope="module")
def teacher():
    return spacy.load("spacy_hudep", exclude=["lemmatizer"])


def test_labelling_resumes_and_refuses_another_job(teacher, tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "_SHARD_DOCS", 2)
    source, folder = tmp_path / "text.txt", tmp_path / "labelled"
    source.write_text("\ufeff" + "\r\n\r\n".join(TEXTS), "utf-8", newline="")
    label_to_folder(teacher, source, folder)
    docs = read_source(folder, Vocab())
    assert list(map(analysis, docs)) == list(map(analysis, teacher.pipe(TEXTS)))
    first, second = sorted(folder.glob("*.spacy"))
    DocBin().to_disk(first)
    second.unlink()
    label_to_folder(teacher, source, folder)
    assert [doc.text for doc in read_source(folder, Vocab())] == TEXTS[2:]
    changed = spacy.load("spacy_hudep", exclude=["lemmatizer"])
    changed.get_pipe("ner").model.get_ref("output").get_param("b")[0] += 1
    with pytest.raises(ValueError, match="another text or teacher"):
        label_to_folder(changed, source, folder)


def test_a_doc_keeps_its_own_annotation_and_gets_the_rest(teacher):
    source = Doc(
        teacher.vocab,
        ["Anna", "alszik", ".", "Esik"],
        pos=["X", "VERB", "", ""],
        tags=["", "", "dot", ""],
        ents=["B-ORG", "", "", ""],
        sent_starts=[True, False, False, False],
    )
    source.cats = {"news": 1.0}
    (doc,) = label(teacher, [source])
    assert [word.tag_ for word in doc[:3]] == ["X", "VERB", "dot"]
    assert not doc[0].has_morph() and "Mood=Ind" in doc[1].morph and doc.cats == source.cats
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("Anna", "ORG")]
    assert len(list(doc.sents)) == 1 and doc.has_annotation("DEP", require_complete=True)


def test_packed_labels_round_trip_without_the_text(teacher):
    first, second = list(teacher.pipe(TEXTS)), list(teacher.pipe(TEXTS))
    second[1][0].pos_, second[1][2].dep_ = "X", "orphan"
    packed = pack_labels([first, second], digest(TEXTS))
    copies = unpack_labels(packed, TEXTS, Vocab())
    for docs, expected in zip(copies, (first, second), strict=True):
        assert list(map(analysis, docs)) == list(map(analysis, expected))
    with pytest.raises(ValueError, match="another text"):
        next(unpack_labels(packed, TEXTS[::-1], Vocab()))


def test_conllu_is_read_as_words_and_a_broken_file_is_named(tmp_path):
    (tmp_path / "a.conllu").write_text("1\tEsik\tesik\tVERB\t_\t_\t0\troot\t_\t_\n", "utf-8")
    (doc,) = read_source(tmp_path / "a.conllu", Vocab())
    assert [(word.text, word.dep_) for word in doc] == [("Esik", "ROOT")]
    (tmp_path / "b.spacy").write_bytes(b"cut short")
    with pytest.raises(ValueError, match="b.spacy"):
        list(read_source(tmp_path, Vocab()))
