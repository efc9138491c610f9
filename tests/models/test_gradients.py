"""Finite differences through whole models, which covers each layer's backward pass."""

import numpy
import pytest
import spacy
from spacy.training import Example
from spacy.util import registry
from thinc.api import fix_random_seed, set_dropout_rate

from spacy_hudep.annotations.gold import Gold
from spacy_hudep.annotations.layout import read_layout
from spacy_hudep.annotations.trees import read_heads
from spacy_hudep.layers.dense import resize
from spacy_hudep.layers.softmax import cross_entropy
from spacy_hudep.models.task import Words
from tests.toy import EMBED, ENCODER, check_gradients, examples

SPANNING_TREE = {"@architectures": "spacy_hudep.SpanningTreeClassifier.v1", "hidden_width": 8}


@pytest.fixture
def gold():
    fix_random_seed(0)
    return Gold(examples(spacy.blank("hu")))


def build(name, **settings):
    config = {"@architectures": f"spacy_hudep.{name}.v1", **settings}
    model = registry.resolve({"model": config})["model"]
    set_dropout_rate(model, 0.2)
    return model


def check_task(model, gold, given):
    model.initialize(X=gold.batch)

    def run():
        loss, backprop = model.begin_update(Words(gold.batch, given))
        return 0.5 * loss, lambda: backprop(0.5)

    check_gradients(model, run)


def test_tagger_with_shared_parts_over_two_lstm_layers(gold):
    model = build("Tagger", tok2vec={**ENCODER, "depth": 2, "group_size": 8})
    resize(model.get_ref("output"), 5, numpy.array([[1, 1, 0, 0, 1], [0, 1, 1, 1, 0]]))
    model.get_ref("head").attrs["groups"] = numpy.array([0, 2])
    check_task(model, gold, numpy.arange(gold.batch.n_words)[:, None] % [3, 4] - 1)


def test_embedder_with_a_hidden_layer_and_hidden_names(gold):
    embed = {**EMBED, "@architectures": "spacy_hudep.SpellingEmbed.v2"}
    model = build("Tagger", tok2vec={**embed, "hidden_width": 8, "name_dropout": 0.5})
    resize(model.get_ref("output"), 3)
    check_task(model, gold, numpy.arange(gold.batch.n_words)[:, None] % 3)


def test_entity_recognizer_with_partly_known_tags(gold):
    model = build("EntityCRF", tok2vec=EMBED)
    model.get_ref("output").set_dim("nO", 9)
    given = numpy.zeros(gold.batch.n_words, int)
    given[[0, 4, 5, 6, 7, 8]] = [4, 5, 7, -1, -1, -1]
    check_task(model, gold, given)


def test_name_context_with_coupled_gates_over_lines_and_repeated_names():
    nlp = spacy.blank("hu")
    texts = ["Kis Pál\nErika\tEger és Erikát látta", "Pál, Anna és Pál."]
    gold = Gold([Example.from_dict(nlp.make_doc(text), {}) for text in texts])
    context = {"@architectures": "spacy_hudep.NameContext.v1", "tok2vec": EMBED, "width": 64}
    model = build("EntityCRF", tok2vec=context)
    model.get_ref("output").set_dim("nO", 5)
    check_task(model, gold, numpy.arange(gold.batch.n_words) % 2 * 4)


def test_arc_labeller_and_spanning_tree_classifier(gold):
    model = build("Parser", tok2vec=EMBED, classifier=SPANNING_TREE, label_width=8)
    model.get_ref("output").set_dim("nO", 3)
    heads = read_heads(gold)
    heads[1] = -1
    check_task(model, gold, numpy.stack([heads, numpy.arange(len(heads)) % 3], axis=1))


def test_boundary_scorer(gold):
    model = build("BoundaryScorer", embed=EMBED, window=3, hidden_width=8)
    model.initialize(X=gold.batch)

    def run():
        gaps = gold.batch, read_layout(gold.batch)[0], numpy.arange(gold.batch.n_words)
        scores, backprop = model.begin_update(gaps)
        loss, d_scores = cross_entropy(scores, (gold.marks > 0).astype(int))
        return loss, lambda: backprop(d_scores)

    check_gradients(model, run)
