"""Building on the shipped pipeline: updating it, adding to it, and sourcing its components."""

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import fix_random_seed

from spacy_hudep.annotations.gold import Gold
from spacy_hudep.annotations.trees import doubtful_starts
from spacy_hudep.pipeline.senter import read_gold_sentences
from tests.toy import analysis, arcs, examples, train

TEXT = "Kovács Anna tegnap almát vett. Egerben lakik."


@pytest.fixture
def nlp():
    fix_random_seed(0)
    return spacy.load("spacy_hudep")


def test_new_labels_change_nothing_until_they_are_learned(nlp, tmp_path):
    before = analysis(nlp(TEXT))
    for name, label in [("ner", "FOOD"), ("parser", "new"), ("morphologizer", "Foo=Bar|POS=X")]:
        assert [nlp.get_pipe(name).add_label(label) for _ in range(2)] == [1, 0]
    assert analysis(nlp(TEXT)) == before
    entities = [(0, 11, "PER"), (19, 24, "FOOD"), (31, 38, "LOC")]
    example = Example.from_dict(nlp.make_doc(TEXT), {"entities": entities})
    optimizer = nlp.resume_training()
    for _ in range(60):
        nlp.update([example], sgd=optimizer)
    nlp.to_disk(tmp_path)
    found = spacy.load(tmp_path)(TEXT).ents
    assert [(entity.start_char, entity.end_char, entity.label_) for entity in found] == entities


def test_a_stock_component_can_be_added_and_initialized(nlp):
    before = analysis(nlp(TEXT))
    nlp.add_pipe("textcat_multilabel")
    with nlp.select_pipes(enable="textcat_multilabel"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc(TEXT), {"cats": {"food": 1}})])
    assert analysis(nlp(TEXT)) == before and "food" in nlp(TEXT).cats


def test_sourced_components_work_without_our_vectors_and_after_saving(nlp, tmp_path):
    other = spacy.blank("hu")
    with pytest.warns(UserWarning, match="W113"):
        for name in nlp.pipe_names:
            other.add_pipe(name, source=nlp)
    other.to_disk(tmp_path)
    assert analysis(spacy.load(tmp_path)(TEXT)) == analysis(other(TEXT)) == analysis(nlp(TEXT))


def test_docs_of_other_vocabularies_are_analysed(nlp):
    docs = nlp.pipe([spacy.blank("hu")(TEXT), nlp.make_doc(TEXT), spacy.blank("hu")("Esik.")])
    assert list(map(analysis, docs)) == list(map(analysis, nlp.pipe([TEXT, TEXT, "Esik."])))


def test_initializing_with_gold_trees_replaces_a_parser_that_was_used():
    nlp = spacy.blank("hu")
    parser = nlp.add_pipe("hudep_parser")
    nlp.update([Example.from_dict(nlp.make_doc(TEXT), {})])
    gold = examples(train(nlp, steps=30))[0].reference
    assert set(parser.labels) == {word.dep_ for word in gold}
    assert arcs(nlp(gold.text)) == arcs(gold)


def test_a_reference_without_sentences_is_read_in_predicted_ones(nlp):
    example = Example.from_dict(nlp.make_doc(TEXT), {"entities": []})
    assert read_gold_sentences([example]).batch.starts.tolist() == [0, 6, 9]
    assert not example.predicted.has_annotation("SENT_START")


def test_a_partial_tree_teaches_no_boundary_that_it_does_not_settle():
    words, deps = list("abcdefg"), ["nsubj", "ROOT", "det", None, "ROOT", "punct", "ROOT"]
    reference = Doc(Vocab(), words, heads=[1, 1, 3, None, 4, 4, 6], deps=deps)
    gold = Gold([Example(Doc(reference.vocab, words), reference)])
    assert doubtful_starts(gold).nonzero()[0].tolist() == [2, 3, 4]
