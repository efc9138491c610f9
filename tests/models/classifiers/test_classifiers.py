"""What every classifier must do, with every system."""

import pickle
from dataclasses import replace
from itertools import pairwise

import numpy
import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Adam, Linear, Mish, chain, fix_random_seed, set_dropout_rate

from spacy_hudep.annotations.batch import Batch
from spacy_hudep.models.attachment import Sentences
from spacy_hudep.models.classifiers.decision_matrix import build_decision_matrix_classifier_v1
from spacy_hudep.models.classifiers.lstm import build_lstm_classifier_v1
from spacy_hudep.models.classifiers.mlp import build_mlp_classifier_v1
from spacy_hudep.models.classifiers.precomputed import build_precomputed_classifier_v1
from spacy_hudep.models.classifiers.template import build_template_classifier_v1
from spacy_hudep.transitions.gold import UNKNOWN, sentence_gold
from spacy_hudep.transitions.systems import SYSTEMS, system_id
from tests.transitions.trees import is_tree, random_tree

BUILDERS = {
    "precomputed": lambda: build_precomputed_classifier_v1(hidden_width=16),
    "precomputed_static": lambda: build_precomputed_classifier_v1(hidden_width=16, explore=False),
    "mlp": lambda: build_mlp_classifier_v1(hidden_width=16),
    "lstm": lambda: build_lstm_classifier_v1(hidden_width=12),
    "decision_matrix": lambda: build_decision_matrix_classifier_v1(rows=4096, tag_pairs=True),
    "template": lambda: build_template_classifier_v1(chain(Mish(16), Linear())),
}
WIDTH = 12


@pytest.fixture(params=BUILDERS)
def build(request):
    fix_random_seed(0)
    return BUILDERS[request.param]


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


def make_sentences(system, lengths):
    rng = numpy.random.default_rng(0)
    starts = numpy.cumsum([0, *lengths])
    trees = [random_tree(rng, end - start) + start for start, end in pairwise(starts)]
    vectors = rng.normal(size=(starts[-1], WIDTH)).astype("float32")
    words = [f"w{word}" for word in range(starts[-1])]
    batch = Batch([Doc(Vocab(), words, tags=[f"t{word[-1]}" for word in words])])
    return Sentences(vectors, starts, system, batch, numpy.concatenate([numpy.arange(0), *trees]))


def predict(model, sentences):
    return model.predict(replace(sentences, gold_heads=None)).heads


def assert_trees(heads, starts):
    assert all(is_tree(heads[start:end] - start) for start, end in pairwise(starts))


def parameters(model):
    return [(node, name) for node in model.walk() for name in node.param_names]


def test_gradients_match_finite_differences(build, system):
    sentences, rng = make_sentences(system, [7, 1, 5]), numpy.random.default_rng(1)
    sentences.gold_heads[[2, 9]] = UNKNOWN
    model = build().initialize(X=sentences)
    set_dropout_rate(model, 0.3)
    for node, name in parameters(model):
        node.get_param(name)[...] += rng.normal(0, 0.02, node.get_param(name).shape)

    def forward():
        fix_random_seed(0)  # the same dropout each time
        return model(sentences, is_train=True)

    pairs = [(sentences.vectors, forward()[1](0.5))]
    pairs += [(node.get_param(name), node.get_grad(name)) for node, name in parameters(model)]
    for array, gradient in pairs:
        # Along the gradient, to check its size; and at random, to check that nothing is missing.
        original, size = array.copy(), float(numpy.linalg.norm(gradient))
        for direction in (gradient, rng.normal(size=array.shape)):
            direction = direction / max(numpy.linalg.norm(direction), 1e-9)
            losses = []
            for step in (1e-3, -1e-3):
                array[...] = original + step * direction
                losses.append(0.5 * forward()[0].loss)
            array[...] = original
            slope = (losses[0] - losses[1]) / 2e-3
            assert slope == pytest.approx((gradient * direction).sum(), abs=0.01 * size + 2e-3)


def test_it_learns_trees_by_heart_and_keeps_them_when_saved(build, system):
    sentences, optimizer = make_sentences(system, [6, 1, 8, 4]), Adam(0.01)
    model = build().initialize(X=sentences)
    for _ in range(150):
        model(sentences, is_train=True)[1](1.0)
        model.finish_update(optimizer)
    expected = [
        sentence_gold(system_id(system), sentences.gold_heads, start, end) + start
        for start, end in pairwise(sentences.starts)
    ]
    for copy in (model, build().from_bytes(model.to_bytes()), pickle.loads(pickle.dumps(model))):
        assert predict(copy, sentences).tolist() == numpy.concatenate(expected).tolist()


def test_unknown_heads_teach_nothing(build, system):
    sentences = make_sentences(system, [6, 3])
    sentences.gold_heads[:] = UNKNOWN
    model = build().initialize(X=sentences)
    attachment, backprop = model(sentences, is_train=True)
    assert attachment.loss == 0
    assert not backprop(1.0).any()


@pytest.mark.filterwarnings("ignore:.* encountered in:RuntimeWarning")
@pytest.mark.parametrize("weight", [None, 0, numpy.nan, numpy.inf])
def test_any_weights_give_one_tree_a_sentence(build, system, weight):
    sentences = make_sentences(system, [1, 2, 40, 9, 3])
    model = build().initialize(X=sentences)
    if weight is not None:
        for node, name in parameters(model):
            node.set_param(name, numpy.full_like(node.get_param(name), weight))
    assert_trees(predict(model, sentences), sentences.starts)


def test_a_tree_does_not_depend_on_the_batch(build, system):
    sentences = make_sentences(system, [5, 12, 3])
    model = build().initialize(X=sentences)
    first = replace(sentences, vectors=sentences.vectors[:5], starts=sentences.starts[:2])
    assert predict(model, first).tolist() == predict(model, sentences)[:5].tolist()


def test_an_empty_batch(build):
    model = build().initialize(X=make_sentences("arc_eager", [3]))
    empty = make_sentences("arc_eager", [])
    assert len(predict(model, empty)) == 0
    assert model(empty, is_train=True)[1](1.0).shape == (0, WIDTH)


def test_truncation_changes_only_the_gradient_of_long_paths():
    def run(horizon, length):
        fix_random_seed(0)
        sentences = make_sentences("arc_eager", [length])
        model = build_lstm_classifier_v1(hidden_width=8, horizon=horizon).initialize(X=sentences)
        attachment, backprop = model(sentences, is_train=True)
        return attachment.loss, backprop(1.0)

    assert numpy.array_equal(run(30, 10)[1], run(0, 10)[1])
    assert run(30, 40)[0] == run(0, 40)[0]
    assert not numpy.allclose(run(30, 40)[1], run(0, 40)[1])


@pytest.mark.parametrize(("system", "size"), [("arc_standard", 18), ("list_projective", 23)])
def test_the_input_has_a_vector_for_each_position(system, size):
    scorer = Linear()
    build_template_classifier_v1(scorer).initialize(X=make_sentences(system, [3]))
    assert scorer.get_param("W").shape == (4, size * WIDTH)


def test_a_scorer_of_the_wrong_size_is_refused():
    sentences = make_sentences("arc_eager", [3])
    model = build_template_classifier_v1(Linear(nO=3)).initialize(X=sentences)
    with pytest.raises(ValueError, match="each of the 4 moves"):
        predict(model, sentences)
