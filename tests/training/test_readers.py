import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_hudep.training.augment_spelling import create_spelling_variants
from spacy_hudep.training.readers import create_mixed_corpus, create_shuffled_corpus


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("xx")


@pytest.fixture
def paths(nlp, tmp_path):
    (tmp_path / "folder").mkdir()
    for name, word in {"gold": "Alma", "folder/a": "Barack", "folder/b": "Citrom"}.items():
        doc = Doc(nlp.vocab, words=[word, "fa"], spaces=[False, False], pos=["NOUN", "NOUN"])
        DocBin(docs=[doc]).to_disk(tmp_path / f"{name}.spacy")
    return [str(tmp_path / "gold.spacy"), str(tmp_path / "folder")]


def test_corpora_are_repeated_with_their_own_tokens(nlp, paths):
    examples = list(create_mixed_corpus(*paths, 2, 1)(nlp))
    assert [example.x[0].text for example in examples] == ["Alma", "Alma", "Barack", "Citrom"]
    assert examples[0].x is not examples[1].x
    for example in examples:
        assert example.x.text == example.y.text and len(example.x) == 2
        assert example.y.has_annotation("POS") and not example.x.has_annotation("POS")


def test_each_copy_is_augmented_anew_and_then_kept(nlp, paths):
    corpus = create_mixed_corpus(*paths, 20, 0, create_spelling_variants(lower=0.5))
    corpus = pickle.loads(pickle.dumps(corpus))
    examples = list(corpus(nlp))
    assert {example.text for example in examples} == {"Almafa", "almafa"}
    assert all(old is new for old, new in zip(examples, corpus(nlp), strict=True))
    other = spacy.blank("xx")
    assert next(corpus(other)).x.vocab is other.vocab


def test_bad_settings_are_refused(nlp, paths):
    with pytest.raises(ValueError, match="repeats"):
        create_mixed_corpus(*paths, -1)
    with pytest.raises(FileNotFoundError, match="absent"):
        create_mixed_corpus(paths[0], "absent")(nlp)


def test_each_shuffled_epoch_is_drawn_anew_in_the_sources_proportions(tmp_path):
    nlp = spacy.blank("xx")
    for name in "ab":
        DocBin(docs=[nlp(f"{name} {n}") for n in range(10)]).to_disk(tmp_path / f"{name}.spacy")
    sources = {
        name: {"path": str(tmp_path / f"{name}.spacy"), "repeats": repeats}
        for name, repeats in (("a", 2), ("b", 0.5))
    }
    corpus = create_shuffled_corpus({**sources, "c": {"path": None, "repeats": 1}})
    first, second = ([example.text for example in corpus(nlp)] for _ in range(2))
    assert first != second
    for epoch in (first, second):
        assert "".join(sorted(text[0] for text in epoch)) == "a" * 20 + "b" * 5
