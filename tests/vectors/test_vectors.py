"""The vectors of the shipped pipeline: look-up, saving, and spaCy's own uses of them."""

import pickle
import shutil
from unicodedata import normalize

import numpy
import pytest
import spacy
from spacy.ml.staticvectors import StaticVectors

from spacy_hudep.vectors.subwords import Subwords
from spacy_hudep.vectors.vocab_vectors import (
    FILE_NAME,
    SHIPPED_SUBWORDS,
    STEMS_FILE_NAME,
    SubwordVectors,
    create_subword_loader,
)

TEXT = "Kutyáinkkal Zürichben a buszmegállóhoz mentünk."
SHIPPED_STEMS = SHIPPED_SUBWORDS.with_name(STEMS_FILE_NAME)


def blank():
    return spacy.blank(
        "hu", config={"nlp": {"vectors": {"@vectors": "spacy_hudep.SubwordVectors.v1"}}}
    )


@pytest.fixture(scope="module")
def nlp():
    return create_subword_loader()(blank())


def similarity(nlp, first, second):
    return nlp.vocab[first].similarity(nlp.vocab[second])


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("kutyáinkkal", "kutya"),
        ("lovaitokról", "ló"),
        ("bokrainkban", "bokor"),
        ("dolgozhatnátok", "dolgozik"),
        ("voltak", "van"),
        ("legszigorúbbjai", "szigorú"),
        ("MACSKÁITOKNAK", "macska"),
        ("macskaitoknak", "macska"),
        ("EU-ban", "EU"),
        (normalize("NFD", "erdőinkből"), "erdő"),
        ("er\xaddõbõl", "erdő"),
    ],
)
def test_a_form_has_its_lemmas_vector(nlp, form, lemma):
    assert similarity(nlp, form, lemma) == pytest.approx(1, abs=1e-4)


def test_an_unseen_compound_is_like_its_parts(nlp):
    compound = "kecskekórházakban"
    assert similarity(nlp, compound, "kecske") > 0.4 > similarity(nlp, compound, "zongora")
    assert similarity(nlp, compound, "kórház") > 0.4


def test_function_words_count_little(nlp):
    assert nlp("És ez a kutya is.").similarity(nlp("kutya")) > 0.9


@pytest.mark.parametrize("word", ["Xqzwyk", "2731", "ᚠᚢᚦ", "B52-es", "a" * 150_000], ids=len)
def test_any_word_has_a_vector(nlp, word):
    lexeme = nlp.vocab[word]
    assert lexeme.has_vector and not lexeme.is_oov
    assert lexeme.vector.dtype == "float32" and 0 < lexeme.vector_norm < 1.001


@pytest.mark.parametrize("text", [".", "—", "_", "\n ", "\u200b", "🙂"])
def test_marks_and_spaces_have_none(nlp, text):
    lexeme = nlp.vocab[text]
    assert lexeme.is_oov and not lexeme.has_vector and not lexeme.vector.any()


def test_words_of_an_unknown_script_differ(nlp):
    assert similarity(nlp, "ᚠᚢᚦ", "ᚨᚱᚲ") < 0.7


def test_changing_a_returned_vector_changes_no_later_one(nlp):
    nlp.vocab["kutya"].vector[:] = 0
    assert nlp.vocab["kutya"].vector.any()


def test_saving_and_pickling_keep_the_vectors_and_leave_them_packed(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    copies = (
        spacy.load(tmp_path),
        blank().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    )
    for copy in copies:
        assert copy.meta["vectors"]["width"] == nlp.vocab.vectors_length
        assert "contents" not in vars(copy.vocab.vectors.stems)
        assert numpy.array_equal(copy(TEXT).vector, nlp(TEXT).vector)


def test_a_pipeline_pickled_twice_knows_words_that_it_meets_later(nlp):
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(nlp))))
    assert copy("tevéinkhez").similarity(copy("teve")) > 0.99


def test_memory_zones(nlp):
    with nlp.memory_zone():
        inside = nlp("Zsiráfjaitokkal").vector
    assert inside.any() and numpy.array_equal(inside, nlp("Zsiráfjaitokkal").vector)


def test_static_vectors(nlp):
    docs = [nlp(TEXT), nlp("")]
    layer = StaticVectors(8).initialize(X=docs)
    expected = numpy.array([token.vector for token in docs[0]]) @ layer.get_param("W").T
    assert numpy.allclose(layer.predict(docs).data, expected, atol=1e-5)


def test_a_folder_without_stems_gives_the_mean_of_pieces(nlp, tmp_path):
    shutil.copy(SHIPPED_SUBWORDS, tmp_path)
    plain = create_subword_loader(str(tmp_path))(blank())
    assert plain(TEXT)[0].vector.shape == plain.vocab.vectors.table.vectors.shape[1:]
    nlp.vocab.vectors.to_disk(tmp_path)
    plain.vocab.vectors.to_disk(tmp_path)
    assert SubwordVectors().from_disk(tmp_path).stems is None


def test_a_pipeline_without_tables_has_no_vectors(tmp_path):
    blank().to_disk(tmp_path)
    for empty in spacy.load(tmp_path), pickle.loads(pickle.dumps(blank())):
        assert not empty(TEXT)[0].has_vector


@pytest.mark.parametrize(
    ("name", "size"), [(FILE_NAME, 999), (STEMS_FILE_NAME, 999), (STEMS_FILE_NAME, 0)]
)
def test_a_truncated_file_is_named(nlp, tmp_path, name, size):
    nlp.vocab.vectors.to_disk(tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:size])
    with pytest.raises(ValueError, match=f"{name} is truncated"):
        SubwordVectors().from_disk(tmp_path)


def test_damaged_stems_without_checksums_are_named_at_the_first_look_up(nlp, tmp_path):
    nlp.vocab.vectors.to_disk(tmp_path)
    (tmp_path / "checksums.json").unlink()
    packed = SHIPPED_STEMS.read_bytes()
    (tmp_path / STEMS_FILE_NAME).write_bytes(packed[:9000] + bytes(99) + packed[9099:])
    with pytest.raises(ValueError, match="stems is truncated or damaged"):
        SubwordVectors().from_disk(tmp_path)["kutya"]


def test_stems_refuse_another_subword_table(nlp):
    other = Subwords("a", numpy.zeros(1, "float32"), numpy.ones((1, 3), "int8"), 1.0)
    with pytest.raises(ValueError, match="two tables together"):
        SubwordVectors().set_tables(other, nlp.vocab.vectors.stems)
