"""Which of two recognizers' entities stay."""

import pytest
import spacy
from spacy.training import Example
from thinc.api import fix_random_seed

from spacy_hudep.training.adam import build_lazy_adam_v1

DATA = [
    ("Anna Egerben lakik.", [(5, 12, "TOWN")]),
    ("Anna almát eszik.", [(5, 10, "FOOD")]),
    ("Anna Ausztriában lakik.", []),
]


@pytest.fixture(scope="module")
def nlp(tmp_path_factory):
    """Its base is a ruler, so that the test decides what that finds."""
    fix_random_seed(0)
    nlp = spacy.blank("hu")
    ruler = nlp.add_pipe("entity_ruler", "ner")
    patterns = {"Anna": "PER", "Egerben": "LOC", "Ausztriában": "LOC"}
    ruler.add_patterns([{"label": label, "pattern": text} for text, label in patterns.items()])
    nlp.add_pipe("hudep_extra_ner")
    data = [Example.from_dict(nlp.make_doc(text), {"entities": spans}) for text, spans in DATA]
    with nlp.select_pipes(enable="hudep_extra_ner"):
        optimizer = nlp.initialize(lambda: data, sgd=build_lazy_adam_v1(0.005))
        for _ in range(40):
            nlp.update(data, sgd=optimizer)
    nlp.to_disk(folder := tmp_path_factory.mktemp("extra"))
    return spacy.load(folder)


def entities(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


def test_a_type_replaces_the_one_that_it_overlapped_in_training(nlp):
    assert entities(nlp(DATA[0][0])) == [("Anna", "PER"), ("Egerben", "TOWN")]
    assert entities(nlp(DATA[1][0])) == [("Anna", "PER"), ("almát", "FOOD")]
    assert entities(nlp(DATA[2][0])) == [("Anna", "PER"), ("Ausztriában", "LOC")]


@pytest.mark.parametrize("label", ["LOC", "ORG"])
def test_it_replaces_no_other(nlp, label):
    doc = nlp.make_doc(DATA[1][0])
    doc.ents = [(label, 1, 3)]
    assert entities(nlp(doc)) == [("Anna", "PER"), ("almát eszik", label)]
