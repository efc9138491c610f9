import pickle

import numpy
import pytest
from thinc.api import SGD, fix_random_seed

from spacy_hudep.layers.dense import Dense
from spacy_hudep.layers.int8 import Int8Affine


@pytest.fixture
def dense():
    fix_random_seed(0)
    return Dense(40, 70).initialize()


@pytest.fixture
def rows():
    random = numpy.random.default_rng(0)
    return (random.normal(size=(9, 70)) * 10.0 ** numpy.arange(-4, 5)[:, None]).astype("float32")


def test_integer_prediction_is_close_to_the_float_product_at_any_scale(dense, rows):
    exact = dense.begin_update(rows)[0]
    error = numpy.abs(dense.predict(rows) - exact).max(axis=1)
    assert (error < 0.03 * numpy.abs(exact).max(axis=1)).all()


def test_a_row_does_not_depend_on_the_other_rows(dense, rows):
    alone = numpy.vstack([dense.predict(row[None]) for row in rows])
    assert numpy.array_equal(alone, dense.predict(rows))


@pytest.mark.parametrize(
    ("n_rows", "nI", "nO"), [(0, 8, 8), (1, 1, 1), (131, 37, 130), (5, 64, 64)]
)
def test_any_shape_is_multiplied_and_rectified(n_rows, nI, nO):
    random = numpy.random.default_rng(0)
    X, W, b = (random.normal(size=shape) for shape in ((n_rows, nI), (nI, nO), nO))
    layer, tolerance = Int8Affine(W, b), 0.1 * nI**0.5
    numpy.testing.assert_allclose(layer(X), X @ W + b, atol=tolerance)
    assert numpy.array_equal(layer(X, 0.0), layer(X).clip(0))


def test_vectors_of_another_width_are_refused(dense):
    with pytest.raises(ValueError, match="width 70 was given 71"):
        dense.predict(numpy.zeros((2, 71), "float32"))


def test_zeros_give_the_bias(dense):
    assert not dense.predict(numpy.zeros((2, 70), "float32")).any()


def test_prediction_follows_training_loading_and_pickling(dense, rows):
    saved, before = dense.to_bytes(), dense.predict(rows)
    output, backprop = dense.begin_update(rows)
    backprop(numpy.ones_like(output))
    dense.finish_update(SGD(1.0))
    after = dense.predict(rows)
    assert not numpy.allclose(before, after)
    assert numpy.array_equal(pickle.loads(pickle.dumps(dense)).predict(rows), after)
    assert numpy.array_equal(dense.from_bytes(saved).predict(rows), before)
