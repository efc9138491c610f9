"""`nlp.pipe(n_process=2)` gives the Docs that one process gives."""

import pickle

import catalogue
import numpy
import pytest
import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_hudep.annotations.parcels import Parcel
from spacy_hudep.pipeline import processes

TEXTS = [f"Kovács Anna {n} zsombékot hozott Egerből.\n Nem adta vissza." for n in range(20)]
TEXTS[3:5] = "", " \n"


@Language.component("test_users_annotations")
def annotate(doc):
    if len(doc) > 3:
        number = doc[2].text
        if number == "hiba":
            raise ValueError("a user's error")
        doc.cats["own"], doc[1].norm_ = 0.25, f"norm {number}"
        doc.ents = [Span(doc, 0, 2, "PER", kb_id=f"kb {number}", span_id=f"id {number}")]
        doc.spans["own"] = [Span(doc, 1, 3, f"label {number}", kb_id=f"span {number}")]
        if number == "7":
            doc.user_data["own"] = "data"
    return doc


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("spacy_hudep")
    nlp.add_pipe("test_users_annotations")
    return nlp


def contents(doc):
    """All that spaCy would send, with each string that it names."""
    fields = doc.to_dict()
    arrays = {name: fields.pop(name).tolist() for name in ("array_body", "tensor")}
    return {**fields, **arrays, "strings": sorted(fields["strings"]), "context": doc._context}


@pytest.mark.parametrize("room", [0, 10_000, 1_000_000])
def test_a_parcel_holds_all_that_spacy_sends(nlp, room):
    docs = [*nlp.pipe(TEXTS), Doc(nlp.vocab, ["csak", "szavak"])]
    docs[0]._context, docs[1].tensor = "context", numpy.arange(3)
    shelf = numpy.empty(room, "float32")
    parcel = pickle.loads(pickle.dumps(Parcel(docs, shelf)))
    received = list(parcel.unpack(Vocab(), shelf))
    shelf[:] = 0
    expected = [Doc(Vocab()).from_bytes(doc.to_bytes()) for doc in docs]
    expected[0]._context = "context"
    assert list(map(contents, received)) == list(map(contents, expected))


def test_docs_keep_their_order_contexts_tensors_and_confidences(nlp):
    assert isinstance(nlp, processes.ParcelHungarian)
    pairs = list(zip(TEXTS, range(len(TEXTS)), strict=True))
    two = list(nlp.pipe(pairs, as_tuples=True, n_process=2, batch_size=2))
    for (doc, context), (text, number) in zip(two, pairs, strict=True):
        assert (contents(doc), context) == (contents(nlp(text)), number)
    assert two[0][0][3]._.arc_confidence == nlp(TEXTS[0])[3]._.arc_confidence > 0


def test_a_workers_error_reaches_the_caller(nlp):
    with pytest.raises(ValueError, match="a user's error"):
        list(nlp.pipe([*TEXTS, "Ez egy hiba volt."], n_process=2, batch_size=4))


def test_an_encoder_that_is_registered_later_is_used(nlp, monkeypatch):
    monkeypatch.setattr(catalogue, "REGISTRY", dict(catalogue.REGISTRY))
    with pytest.raises(TypeError):
        srsly.msgpack_dumps(range(2))
    srsly.msgpack_encoders.register("range", func=lambda value, chain: list(value))
    assert srsly.msgpack_loads(srsly.msgpack_dumps(range(2))) == [0, 1]
