import numpy
from thinc.api import fix_random_seed

from spacy_hudep.layers.value_embed import MISSING_ROW, ValueEmbed, find_rows

HUGE = 2**64 - 2


def values(*numbers):
    return numpy.array(numbers, dtype=numpy.uint64)


def make_table(**settings):
    fix_random_seed(0)
    return ValueEmbed(3, **settings).initialize(X=values(7, 7, HUGE, HUGE, 9, 0, 0))


def test_frequent_values_have_rows_of_their_own_and_the_rest_share():
    table = make_table(spare_rows=1)
    missing, seven, huge, *others = find_rows(table, values(0, 7, HUGE, 9, 3, HUGE - 1, HUGE + 1))
    assert missing == MISSING_ROW
    assert len(set(others)) == 1
    assert {missing, seven, huge, others[0]} == set(range(len(table.get_param("E"))))


def test_spare_rows_keep_unseen_values_apart_from_each_other_and_from_known_ones():
    rows = find_rows(make_table(spare_rows=50), values(0, 7, HUGE, *range(100, 150)))
    assert len(set(rows)) == len(rows)


def test_gradient_matches_finite_differences():
    table = make_table(spare_rows=2)
    X = values(7, 0, 7, 4, HUGE, 6)
    dY = numpy.random.default_rng(0).normal(size=(len(X), 3)).astype("f")
    table.begin_update(X)[1](dY)
    E = table.get_param("E")
    for index in numpy.ndindex(E.shape):
        before = (table.predict(X) * dY).sum()
        E[index] += 0.5
        slope = ((table.predict(X) * dY).sum() - before) / 0.5
        assert abs(slope - table.get_grad("E")[index]) < 1e-4


def test_a_frozen_table_gets_no_gradient():
    table = make_table(spare_rows=1, frozen=True)
    Y, backprop = table.begin_update(values(7))
    backprop(numpy.ones_like(Y))
    assert not table.has_grad("E")
