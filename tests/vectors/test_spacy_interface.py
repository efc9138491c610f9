"""Our vectors where spaCy expects a table of its own."""

import numpy
import pytest
import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import DocBin

from spacy_hudep.vectors.stems import Stems
from tests.toy import gold_doc


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_hudep")


def test_a_stock_accuracy_config_trains_with_them_and_saves_them(nlp, tmp_path):
    data = str(tmp_path / "data.spacy")
    DocBin(docs=[gold_doc(nlp.vocab)]).to_disk(data)
    init_config(lang="hu", pipeline=["ner"], optimize="accuracy").to_disk(tmp_path / "config.cfg")
    overrides = {"paths.train": data, "paths.dev": data, "paths.vectors": "spacy_hudep"}
    small = {"training.max_steps": 1, "components.tok2vec.model.encode.depth": 1}
    train(tmp_path / "config.cfg", tmp_path, overrides=overrides | small)
    doc = spacy.load(tmp_path / "model-best")("Kutyáinkkal sétáltunk.")
    assert doc.tensor.any() and doc[0].vector.any()
    assert numpy.array_equal(doc.vector, nlp(doc.text).vector)


def test_iterating_lists_each_row_once(nlp):
    vectors = nlp.vocab.vectors
    keys = list(vectors)
    assert len(keys) == len(vectors) and nlp.vocab.strings["kutya"] in keys
    key, vector = next(iter(vectors.items()))
    assert key == keys[0] and numpy.array_equal(vector, vectors[key])


def test_most_similar_finds_a_forms_lemma_and_then_its_kin(nlp):
    queries = numpy.array([word.vector for word in nlp("kutyáinkkal zongoráitokról")])
    given = queries.copy()
    keys, rows, scores = nlp.vocab.vectors.most_similar(queries, n=5)
    assert [nlp.vocab.strings[key] for key in keys[:, 0]] == ["kutya", "zongora"]
    assert keys.shape == rows.shape == (2, 5) and numpy.array_equal(queries, given)
    assert scores[:, 0] == pytest.approx(1, abs=1e-3) and (numpy.diff(scores) <= 0).all()


def test_a_table_keeps_the_names_of_its_rows(nlp):
    stems = nlp.vocab.vectors.stems
    names = [f"szó{row}" for row in range(stems.n_lemmas)]
    assert Stems.pack(stems.contents, names).lemmas == names
