import numpy
import pytest
import spacy

from spacy_hudep.annotations.entities import drop_first_word, find_openings, legal_pairs
from spacy_hudep.pipeline.first_words import is_no_name


@pytest.mark.parametrize(
    ("tags", "rest"), [([5, 6, 6, 7], [0, 5, 6, 7]), ([5, 7, 4], [0, 8, 4]), ([8, 8], [0, 8])]
)
def test_an_entity_without_its_first_word_is_well_formed(tags, rest):
    tags = numpy.array(tags)
    drop_first_word(tags, find_openings(tags, 1)[0])
    assert tags.tolist() == rest and legal_pairs(2)[tags[:-1], tags[1:]].all()


def test_only_verbs_and_function_words_are_ruled_out():
    assert all(map(is_no_name, ["Ők", "Megkérdeztük", "Hozd"]))
    assert not any(map(is_no_name, ["Kovács", "Szép", "Elek", "Zsxq", "A", ""]))


def test_a_first_word_stays_out_of_the_name_after_it():
    nlp = spacy.load("spacy_hudep")
    for opening in ("Ők", "– Ők", "Ő írt. Hozd"):
        for name in ("Gábort", "Kis Katit", "Zolit"):
            doc = nlp(f"{opening} {name}: 12")
            assert [entity.text for entity in doc.ents] == [name]
            assert [entity.text for entity in nlp(doc).ents] == [name]
