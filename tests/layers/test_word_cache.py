import numpy
import pytest

from spacy_hudep.layers.word_cache import CAPACITY, WordCache

# Real hashes differ in their high bits.
SPREAD = numpy.uint64(0x9E3779B97F4A7C15)


def vectors_of(keys):
    column = (numpy.array(keys, "uint64") % 1009).astype("float32")[:, None]
    return numpy.hstack([-column, column])


def test_it_stays_right_when_it_overflows_and_keeps_the_common_words():
    cache, computed = WordCache(2), []

    def compute(keys):
        computed.extend(keys)
        return vectors_of(keys)

    random = numpy.random.default_rng(0)
    for size in (5, 700, 3 * CAPACITY, 1000, 2 * CAPACITY):
        numbers = numpy.where(random.random(size) < 0.2, 1, random.integers(2, 10**6, size))
        hashes = numbers.astype("uint64") * SPREAD
        assert (cache.lookup(hashes, compute) == vectors_of(hashes)).all()
    assert computed.count(int(SPREAD)) == 1


def test_an_interrupted_lookup_leaves_nothing_behind():
    cache, hashes = WordCache(2), numpy.arange(1, 9, dtype="uint64") * SPREAD

    def interrupt(keys):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.lookup(hashes, interrupt)
    assert (cache.lookup(hashes, vectors_of) == vectors_of(hashes)).all()
