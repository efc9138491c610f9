import numpy
import pytest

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
