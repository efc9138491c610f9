import gc
import weakref

import numpy
import spacy

from spacy_hudep.annotations.batch import PART_WORDS, Batch


def test_a_batch_sees_every_change_to_its_docs():
    nlp = spacy.blank("hu")
    doc = nlp("Kis Pál\nalszik Anna fut")
    assert Batch([doc]).starts.tolist() == [0, 5]
    doc[4].is_sent_start = True
    assert Batch([doc]).starts.tolist() == [0, 3, 5]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert Batch([doc]).tokens.tolist() == [0, 2, 3, 4]
    assert Batch([doc[:3].as_doc(), doc[3:].as_doc()]).word_offsets.tolist() == [0, 2, 4]


def test_marking_a_batch_changes_no_other_and_no_doc_is_kept():
    doc = spacy.blank("hu")("Anna fut")
    Batch([doc]).mark(numpy.array([1, 1]))
    assert Batch([doc]).starts.tolist() == [0, 2]
    reference = weakref.ref(doc)
    del doc
    gc.collect()
    assert reference() is None


def test_parts_are_whole_sentences_and_cover_the_words():
    nlp = spacy.blank("hu")
    lengths = [3, 2 * PART_WORDS, *[7] * 100]
    batch = Batch(nlp("\n".join(map(str, range(length)))) for length in lengths)
    sizes = []

    def read(words, part):
        sizes.extend(numpy.diff(part.starts).tolist())
        return part.attribute("ORTH")

    assert batch.map_parts(read).tolist() == batch.hashes.tolist()
    assert sizes == lengths


def test_the_parts_read_an_attribute_once_between_them(monkeypatch):
    nlp, names = spacy.blank("hu"), []
    batch, read = Batch(nlp("a b c d") for _ in range(PART_WORDS)), Batch.token_attributes
    monkeypatch.setattr(Batch, "token_attributes", lambda *a: names.append(a[1]) or read(*a))
    batch.map_parts(lambda words, part: part.attribute("LOWER"))
    assert names == [["LOWER"]]
