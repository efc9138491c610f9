import re
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from udtools.validator import Validator

from spacy_hudep.corpora import library, nerkor
from spacy_hudep.corpora.convert import convert
from tests.corpora.toy_dictionary import ToyDictionary
from tests.corpora.toy_downloads import (
    ARCS,
    EVERYDAY,
    TREE,
    number,
    plain,
    write_columns,
    write_downloads,
    write_labels,
)


def load(path):
    return list(DocBin().from_disk(path).get_docs(Vocab()))


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    root = tmp_path_factory.mktemp("downloads")
    write_downloads(root)
    write_labels(root / "data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(library, "Dictionary", lambda _: ToyDictionary())
        yield root


@pytest.fixture(scope="module")
def corpus(downloads, tmp_path_factory):
    output = tmp_path_factory.mktemp("corpus")
    convert(downloads, output, downloads / "data")
    return output


def test_the_treebank_loses_only_its_preverb_markers(corpus):
    first, second = load(corpus / "ud/dev.spacy")
    assert [len(list(doc.sents)) for doc in (first, second)] == [10, 1]
    assert [token.lemma_ for token in second] == ["Béla", "megnyer", "2+1", "."]
    assert (second[1].dep_, second[1].tag_, second[0].head.i) == ("ROOT", "VERB", 1)
    expected = (TREE.format(name="Béla") * 11).replace("meg+", "meg").replace(" ", "\t")
    assert (corpus / "ud/dev.conllu").read_text("utf-8") == expected
    sentence = "Béla megnyerte 2+1-re."
    text = " ".join([sentence] * 10) + f"\n\n{sentence}\n"
    assert (corpus / "ud/dev.txt").read_text("utf-8") == text


def test_nerkor_has_entities_partial_tags_and_no_trees(corpus):
    doc = load(corpus / "nerkor/train/news.spacy")[1][:10].as_doc()
    assert doc.text == "Nagy Éva orvos volt. Nagy Éva orvos volt. "
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("Nagy Éva", "PER")] * 2
    assert [token.ent_iob_ for token in doc[:5]] == ["B", "I", "O", "O", "O"]
    assert [token.pos_ for token in doc[:5]] == ["PROPN", "PROPN", "NOUN", "", "PUNCT"]
    assert [token.has_morph() for token in doc[:5]] == [True, True, True, False, True]
    assert [token.is_sent_start for token in doc] == [True, False, False, False, False] * 2
    assert not doc.has_annotation("DEP")


def test_held_out_sentences_are_dropped_from_training(corpus):
    docs = load(corpus / "nerkor/train/news.spacy")
    assert [len(doc) for doc in docs] == [300, 300, 3, 2]
    texts = {"Nagy Éva orvos volt.", "Fúj május-júniusban.", "izgató jót"}
    assert {s.text for doc in docs for s in doc.sents} == texts
    assert load(corpus / "nerkor/test/web.spacy")[0].text == "Havazik."
    assert [len(doc) for doc in load(corpus / "nerkor/whole/dev/news.spacy")] == [602]


def test_the_treebank_joins_trees_text_tags_and_choices(corpus):
    (doc,) = load(corpus / "treebank/train/news.spacy")
    assert [s.text for s in doc.sents] == ["Nagy Éva orvos volt.", "izgató jót"]
    assert [token.head.i for token in doc] == [2, 0, 2, 2, 2, 6, 6]
    assert [(token.pos_, token.dep_) for token in doc[2:4]] == [("NOUN", "ROOT"), ("AUX", "cop")]
    assert [entity.text for entity in doc.ents] == ["Nagy Éva"]
    assert (doc[5].morph.get("VerbForm"), doc[6].pos_) == (["PartPres"], "NOUN")
    (doc,) = load(corpus / "treebank/train/everyday.spacy")
    assert [token.text_with_ws for token in doc] == ["Fúj", "-e", "?"]
    assert doc.has_annotation("DEP") and not doc.has_annotation("ENT_IOB")
    assert (corpus / "treebank/dev/news.txt").read_text("utf-8") == "Nagy Ida orvos volt.\n"


def test_the_treebank_is_valid_conllu(corpus):
    paths = [str(path) for path in (corpus / "treebank").glob("*/*.conllu")]
    assert len(paths) == 3
    assert Validator(lang="hu", level=2).validate_files(paths).passed()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a 1", "expected 3 fields"),
        ("a 1 0|root+x|punct", "not `head|relation`"),
        ("a 1 0|root+3|dep+2|dep", "not one tree"),
        ("a 1 0|root+0|root", "not one tree"),
        ("a 1 0|root", "1 arcs for a sentence of 5"),
        (f"a 2 {ARCS}", "on line 1 too"),
        ("a 999 0|root", "no such sentence"),
    ],
)
def test_a_faulty_tree_is_reported_with_its_line(downloads, tmp_path, line, cause):
    write_columns(tmp_path / "treebank/train/news.tsv", f"a 2 {ARCS}\n{line}\n")
    with pytest.raises(ValueError, match=rf"news\.tsv:2: .*{re.escape(cause)}"):
        convert(downloads, tmp_path, tmp_path, only="treebank")


def test_finer_spans_are_merged_and_put_on_nerkors_own_tokens(corpus):
    def spans(doc):
        return [(span.text, span.label_) for span in doc.spans["ontonotes"]]

    (cars,) = load(corpus / "ontonotes/dev/cars.spacy")
    assert spans(cars) == [("Trabant", "PROD"), ("két percig", "TIME")]
    assert [len(doc) for doc in load(corpus / "ontonotes/train/news.spacy")] == [5]
    docs = load(corpus / "nerkor/train/news.spacy")
    assert ["ontonotes" in doc.spans for doc in docs] == [False, False, True, False]
    assert spans(docs[2]) == [("május-júniusban", "DATE")]


def test_raw_text_is_distinct_and_lacks_held_out_sentences(corpus):
    lines = {
        path.relative_to(corpus / "text").with_suffix("").as_posix(): path.read_text(
            "utf-8"
        ).splitlines()
        for path in (corpus / "text").glob("*/*.txt")
    }
    assert lines["train/hurte"] == ["Fagy. Olvad."]
    assert lines["train/husst"] == ["Unalmas film."]
    assert lines["train/exams"] == ["A hód fát rág ki. A vidra halat fog ki."]
    assert sorted(lines["train/tatoeba"] + lines["unseen/tatoeba"]) == sorted(EVERYDAY)
    assert {number(line)[0] for line in lines["unseen/tatoeba"]} == {"f"}


def test_tatoeba_without_trees_has_the_tags_that_are_clear(corpus):
    (doc,) = load(corpus / "tatoeba/train.spacy")
    found = [(token.text, token.pos_, token.lemma_) for token in doc]
    assert found == [("Kalapod", "NOUN", "kalap"), ("volt", "", "van"), (".", "PUNCT", ".")]


@pytest.mark.parametrize(("part", "year"), [("train", 2019), ("unseen", 2020)])
def test_sittings_are_split_by_year_and_interruptions_mended(corpus, part, year):
    text = (corpus / f"parlamint/{part}.txt").read_text("utf-8")
    assert text == f"Ez {year}. A híd elkészült, átadtuk.\nKöszönöm a szót.\n"


def test_wiktionary_gives_only_inflected_forms_that_keep_their_lemma(corpus):
    docs = DocBin().from_disk(corpus / "wiktionary/train.spacy").get_docs(Vocab())
    assert [(doc[0].text, doc[0].lemma_, doc[0].pos_) for doc in docs] == [("bokrok", "bokor", "")]


def test_conversion_repeats_exactly(downloads, corpus, tmp_path):
    convert(downloads, tmp_path, downloads / "data")
    files = [path.relative_to(corpus) for path in corpus.rglob("*.*")]
    assert {Path("turkish/test.spacy"), Path("paradigms/dev.jsonl")} <= set(files)
    assert all((tmp_path / path).read_bytes() == (corpus / path).read_bytes() for path in files)


def test_a_short_row_is_reported_with_its_line(tmp_path):
    write_columns(tmp_path / "a.conllup", plain("Esik") + "Fúj fúj VERB\n")
    with pytest.raises(ValueError, match=r"a\.conllup:3: expected 7 columns, found 3"):
        nerkor.read_sentences(tmp_path / "a.conllup")
