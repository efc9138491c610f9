import numpy
import pytest

from spacy_hudep.layers.windows import cut_windows


@pytest.mark.parametrize("seed", range(20))
def test_every_word_lies_whole_in_one_window_within_its_sentence(seed):
    offsets = numpy.cumsum([0, *numpy.random.default_rng(seed).integers(1, 9, 100)])
    starts = numpy.array([0, 3, 4, 90, 100])
    windows = cut_windows(offsets, starts, 32)
    assert [word for window in windows for word in window.words] == list(range(100))
    assert windows[0] == (0, offsets[3], range(3))
    for first, end, words in windows:
        sentence = starts.searchsorted(words.start, "right")
        assert offsets[starts[sentence - 1]] <= first <= offsets[words.start]
        assert offsets[words.stop] <= end <= min(first + 32, offsets[starts[sentence]])
