import numpy
import pytest
from thinc.api import SGD, fix_random_seed

from spacy_hudep.layers.bilstm import BiLSTMStack, Sequences
from spacy_hudep.layers.lstm_kernels import run_lstm


def textbook_lstm(inputs, recurrent):
    hidden = cell = numpy.zeros(len(recurrent))
    for step in inputs:
        i, *forget, o, g = (step + hidden @ recurrent).reshape(-1, len(hidden))
        f = forget[0] if forget else -i
        cell = cell / (1 + numpy.exp(-f)) + numpy.tanh(g) / (1 + numpy.exp(-i))
        hidden = numpy.tanh(cell) / (1 + numpy.exp(-o))
        yield hidden


@pytest.mark.parametrize(("size", "n_groups", "n_gates"), [(32, 8, 4), (20, 2, 4), (32, 4, 3)])
def test_each_group_is_an_ordinary_lstm(size, n_groups, n_gates):
    random = numpy.random.default_rng(0)
    gates = random.normal(0, 3, (12, n_groups, n_gates * size)).astype("float32")
    recurrent = random.normal(0, 0.3, (n_groups, size, n_gates * size)).astype("float32")
    no_cells = numpy.empty((0, n_groups, size), "float32")
    output = run_lstm(gates, recurrent, numpy.array([0, 1, 5, 12]), n_groups // 2, no_cells)
    for words in (slice(0, 1), slice(1, 5), slice(5, 12)):
        for group in range(n_groups):
            order = 1 if group < n_groups // 2 else -1
            expected = list(textbook_lstm(gates[words, group][::order], recurrent[group]))
            numpy.testing.assert_allclose(output[words, group][::order], expected, atol=2e-3)


@pytest.mark.parametrize(("size", "coupled_gates"), [(32, True), (6, True), (32, False)])
def test_a_stack_predicts_what_it_trains_whatever_the_batch(size, coupled_gates):
    fix_random_seed(0)
    stack = BiLSTMStack(width=4 * size, depth=2, group_size=size, coupled_gates=coupled_gates)
    X = numpy.random.normal(size=(300, 4 * size)).astype("float32")
    starts = numpy.array([0, 1, 40, 90, 100, 290, 300])
    stack.initialize().predict(Sequences(X, starts))
    output, backprop = stack.begin_update(Sequences(X, starts))
    backprop(numpy.ones_like(output))
    stack.finish_update(SGD(1.0))

    predicted = stack.predict(Sequences(X, starts))
    assert numpy.abs(predicted - output).mean() > 0.02
    assert numpy.abs(predicted - stack.begin_update(Sequences(X, starts))[0]).mean() < 0.005
    alone = stack.predict(Sequences(X[90:100], numpy.array([0, 10])))
    assert numpy.array_equal(alone, predicted[90:100])
