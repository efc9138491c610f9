import numpy
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_hudep.annotations.copies import bare_copy
from spacy_hudep.training.augment_spelling import create_spelling_variants

ANNOTATION = ["POS", "MORPH", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE", "SENT_START"]


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("xx")


def augment(nlp, doc, **settings):
    augmenter = create_spelling_variants(**{"marks": 0.0, **settings})
    [example] = augmenter(nlp, Example(bare_copy(doc), doc))
    assert [token.text_with_ws for token in example.x] == [t.text_with_ws for t in example.y]
    return example.y


@pytest.fixture
def doc(nlp):
    """Partly annotated: `Fúj` has no tag or arc, and the second sentence no entity labels."""
    doc = Doc(
        nlp.vocab,
        words=["Győrben", "esik", ".", "Fúj", "is", "!"],
        spaces=[True, False, True, True, False, False],
        pos=["PROPN", "VERB", "PUNCT", "", "ADV", "PUNCT"],
        lemmas=["Győr", "esik", ".", "", "is", "!"],
        heads=[1, 1, 1, None, 3, 3],
        deps=["obl", "ROOT", "punct", None, "advmod", "punct"],
        ents=["B-LOC", "O", "O", "", "", ""],
    )
    doc[0].set_morph("Case=Ine")
    return doc.from_array(["SENT_START"], numpy.array([1, -1, -1, 1, -1, -1]).astype("uint64"))


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        ("lower", "győrben esik. fúj is!"),
        ("upper", "GYŐRBEN ESIK. FÚJ IS!"),
        ("unaccented", "Gyorben esik. Fuj is!"),
    ],
)
def test_respelling_keeps_annotation_and_its_gaps(nlp, doc, setting, text):
    variant = augment(nlp, doc, **{setting: 1.0})
    assert variant.text == text
    assert (variant.to_array(ANNOTATION) == doc.to_array(ANNOTATION)).all()


def test_final_marks_are_removed_and_arcs_renumbered(nlp, doc):
    variant = augment(nlp, doc, unpunctuated=1.0)
    assert variant.text == "Győrben esik Fúj is"
    assert [token.head.i for token in variant] == [1, 1, 2, 2]
    assert [token.dep_ for token in variant] == ["obl", "ROOT", "", "advmod"]
    assert [sentence.text for sentence in variant.sents] == ["Győrben esik", "Fúj is"]


def test_marks_that_carry_annotation_stay(nlp):
    doc = Doc(
        nlp.vocab,
        words=["Hajrá", "!", "Na", "?", "..."],
        heads=[0, 0, 3, 3, 4],
        deps=["ROOT", "punct", "dep", "ROOT", "ROOT"],
        ents=["B-MISC", "I-MISC", "O", "O", "O"],
    )
    assert augment(nlp, doc, unpunctuated=1.0).text == doc.text


def test_quotes_and_dashes_vary_but_ranges_do_not(nlp):
    words = ['"', "Jó", '"', "—", "1", "-", "2"]
    doc = Doc(nlp.vocab, words=words, spaces=[0, 0, 1, 1, 0, 0, 0], lemmas=words)
    variants = [augment(nlp, doc, marks=1.0, seed=seed) for seed in range(60)]
    assert {"„Jó” – 1-2", "»Jó« - 1-2"} <= {variant.text for variant in variants}
    assert all(variant.text.endswith("1-2") for variant in variants)
    assert all(token.lemma_ == token.text for variant in variants for token in variant)


def test_impossible_shares_are_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        create_spelling_variants(lower=0.7, upper=0.7)
