"""Pipelines that release 0.1.0 trained and saved still give the analyses that it gave.

Only that release can write `saved_by_0.1.0/`, so never save these files again. They are tiny, and
trained on a few invented sentences. Texts on which they were near a tie are left out.

whole: every component and architecture of that release's pipeline, with small tables of its own.
sourced: a parser with its own encoder and sentence model, which reads the shipped subword table.
turkish: another language, whose `û` must not be repaired as in Hungarian.
"""

from pathlib import Path

import numpy
import pytest
import spacy
import srsly

from tests.toy import analysis

FOLDER = Path(__file__).with_name("saved_by_0.1.0")


@pytest.fixture(scope="module", params=["whole", "sourced", "turkish"])
def old(request):
    return spacy.load(FOLDER / request.param), srsly.read_json(FOLDER / f"{request.param}.json")


def rows(doc):
    return [
        f"{t.text}\t{t.lemma_}\t{t.pos_}\t{t.morph}\t{t.head.i}\t{t.dep_}\t"
        f"{t.ent_iob_}{t.ent_type_}\t{bool(t.is_sent_start)}"
        for t in doc
    ]


def test_the_analysis_is_the_same(old):
    nlp, records = old
    for record in records:
        doc = nlp(record["text"])
        assert rows(doc) == record["analysis"]
        if "tensor" in record:
            expected = numpy.array(record["tensor"].split(), float)
            assert doc.tensor[:2].ravel() == pytest.approx(expected, abs=0.1)
        if "vector" in record:
            assert doc.vector == pytest.approx(
                numpy.array(record["vector"].split(), float), abs=1e-3
            )


def test_it_can_be_saved_again(old, tmp_path):
    nlp, records = old
    nlp.to_disk(tmp_path)
    texts = [record["text"] for record in records]
    again = spacy.load(tmp_path).pipe(texts)
    assert list(map(analysis, again)) == list(map(analysis, nlp.pipe(texts)))
