import numpy
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_hudep.annotations.entities import read_tags
from spacy_hudep.annotations.gold import Gold
from spacy_hudep.annotations.trees import read_heads
from tests.toy import SENTENCES, gold_doc


@pytest.fixture
def vocab():
    return spacy.blank("hu").vocab


def align(reference, words):
    return Gold([Example(Doc(reference.vocab, words=words), reference)])


def test_crossing_arcs_are_kept(vocab):
    reference = gold_doc(vocab, SENTENCES[2:])
    gold = align(reference, [word.text for word in reference])
    assert read_heads(gold).tolist() == [1, 4, 4, 3, 3, 3]


def test_whitespace_is_left_out_and_sentences_are_the_references(vocab):
    reference = gold_doc(vocab, SENTENCES[:2])
    words = [word.text for word in reference]
    gold = align(reference, ["\n", *words[:2], "  ", *words[2:4], "\n", *words[4:]])
    assert gold.batch.starts.tolist() == [0, 4, 9]
    assert read_heads(gold).tolist() == [2, 2, 2, 2, 7, 4, 7, 7, 7]


def test_split_and_merged_words_and_their_dependents_are_unknown(vocab):
    words = ["Anna", "almát", "esz", "ik", ".", "Kis", "Pál", "Egerben", "lakik."]
    gold = align(gold_doc(vocab, SENTENCES[:2]), words)
    assert gold.batch.starts.tolist() == [0, 5, 9]
    assert read_heads(gold).tolist() == [-1, -1, -1, -1, -1, -1, 5, -1, -1]


def test_an_unannotated_word_is_not_a_root():
    reference = Doc(Vocab(), ["a", "b", "c"], heads=[1, 1, None], deps=["det", "ROOT", None])
    assert read_heads(align(reference, ["a", "b", "c"])).tolist() == [1, 1, -1]


def test_entity_tags_tell_outside_from_unknown(vocab):
    ents = ["B-PER", "I-PER", "I-PER", "B-PER", "O", ""]
    reference = Doc(vocab, list("abcdef"), ents=ents)
    types = numpy.array([0, 0, 0, 0, -1, -1])
    gold, iob = align(reference, list("abcdef")), reference.to_array("ENT_IOB")
    assert read_tags(gold, iob, types).tolist() == [1, 2, 3, 4, 0, -1]
