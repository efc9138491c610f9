import gc

import numpy
import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_hudep.pipeline.confidence import N_DRAWS
from spacy_hudep.training.calibration import fit, measure, poll
from tests.toy import analysis, gold_doc

TEXT = "Kovács Anna tegnap\nBudapestre utazott. A vonat késett."


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_hudep")


def confidences(doc):
    return [token._.arc_confidence for token in doc], [entity._.confidence for entity in doc.ents]


def test_clear_answers_are_sure_and_wrong_ones_are_not(nlp):
    doc = nlp(TEXT)
    before, (arcs, entities) = analysis(doc), confidences(doc)
    assert analysis(doc) == before
    assert arcs[3] is None and min(arcs[-4:]) > 0.8 and min(entities) > 0.8
    doc[-3].dep_ = "iobj"
    assert doc[-3]._.arc_confidence < 0.4
    assert Span(doc, 1, 3, "ORG")._.confidence < 0.4
    assert Span(doc, 0, 2, "PLANET")._.confidence is None


def test_they_depend_on_the_doc_alone_and_are_not_stored_in_it(nlp):
    expected = confidences(nlp(TEXT))
    doc = list(nlp.pipe(["Más szöveg.", TEXT]))[1]
    assert confidences(doc) == expected and not doc.user_data
    (copy,) = DocBin(docs=[doc]).get_docs(nlp.vocab)
    assert confidences(copy) == expected


def test_a_doc_that_is_analysed_again_is_polled_again(nlp):
    def as_one_sentence(doc):
        return doc.from_array(["SENT_START"], numpy.full(len(doc), -1).astype("uint64"))

    doc = nlp(TEXT)
    confidences(doc)
    expected = confidences(nlp(as_one_sentence(nlp.make_doc(TEXT))))
    assert confidences(nlp(as_one_sentence(doc))) == expected


def test_a_doc_outlives_its_pipeline():
    nlp = spacy.blank("hu")
    nlp.add_pipe("hudep_parser")
    doc = nlp("A vonat késett.")
    del nlp
    gc.collect()
    assert doc[0]._.arc_confidence > 0.8


def test_the_bare_parser_is_as_sure_as_the_shipped_one(nlp):
    bare = spacy.blank("hu")
    bare.add_pipe("hudep_parser")
    assert confidences(bare(TEXT))[0] == confidences(nlp(TEXT))[0]


def test_polling_compares_with_the_reference(nlp):
    votes, is_right = poll(nlp, "parser", [gold := gold_doc(nlp.vocab)])
    assert len(votes) == len(gold) and is_right[0] and not is_right[5]  # `flat` is `flat:name`


def test_fitting_calibrates_overconfident_votes():
    random = numpy.random.default_rng(0)
    votes = N_DRAWS - random.geometric(0.4, 20000).clip(max=N_DRAWS) + 1
    is_right = random.random(len(votes)) < 0.95 * (votes / N_DRAWS) ** 3
    assert measure(votes / N_DRAWS, is_right).calibration_error > 0.1
    quality = measure(numpy.array(fit(votes, is_right))[votes], is_right)
    assert quality.calibration_error < 0.02 and quality.errors_in_tenth > 0.2
