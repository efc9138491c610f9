import numpy
import spacy
from spacy.tokens import Span

from spacy_hudep.annotations.batch import Batch
from spacy_hudep.annotations.entities import legal_pairs, read_preset, write_entities
from spacy_hudep.layers.crf import FORBIDDEN, viterbi

NLP = spacy.blank("xx")
TYPES = numpy.array([NLP.vocab.strings.add(name) for name in ("PER", "LOC")], "uint64")


def decode(doc, seed):
    random, batch, legal = numpy.random.default_rng(seed), Batch([doc]), legal_pairs(len(TYPES))
    scores = random.normal(size=(batch.n_words, len(legal))).astype("float32")
    scores[:, 0] += 1
    links = numpy.where(legal, random.normal(size=legal.shape), 2 * FORBIDDEN).astype("float32")
    write_entities(batch, viterbi(scores, links, batch.starts, read_preset(batch, TYPES)), TYPES)
    return [(entity.start, entity.end, entity.label_) for entity in doc.ents]


def sentences():
    doc = NLP("a b c\nd e f g h i j k l m n")
    doc[7].is_sent_start = True
    return doc


def test_a_second_decoding_changes_nothing():
    for seed in range(100):
        doc = sentences()
        assert decode(doc, seed) == decode(doc, seed)


def test_any_preset_entities_are_kept_as_they_are():
    preset = [(0, 1, "PER"), (1, 2, "PER"), (3, 5, "LOC"), (6, 9, "PER"), (11, 13, "PLANET")]
    for seed in range(20):
        doc = sentences()
        doc.ents = [Span(doc, *entity) for entity in preset]
        assert set(preset) <= set(decode(doc, seed))
