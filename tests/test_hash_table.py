import numpy
import pytest

from spacy_hudep.hash_table import get_value, new_table, set_value


@pytest.mark.parametrize("dtype", [numpy.uint32, numpy.uint64])
@pytest.mark.parametrize("n_entries", [0, 1, 2, 340])
def test_a_table_agrees_with_a_dictionary(dtype, n_entries):
    keys = numpy.random.default_rng(0).integers(2**64, size=n_entries + 50, dtype="uint64")
    keys[0] = 0
    table = new_table(n_entries, dtype)
    for value, key in enumerate(keys[:n_entries], 1):
        set_value(table, key, 7)
        set_value(table, key, value)
    assert [get_value(table, key) for key in keys] == [*range(1, n_entries + 1), *[0] * 50]
