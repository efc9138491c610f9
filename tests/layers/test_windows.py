import numpy
import pytest

from spacy_hudep.layers.windows import Window, cut_windows, group_windows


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


def test_groups_hold_every_window_within_their_limits():
    lengths = numpy.random.default_rng(0).integers(1, 60, 100).tolist()
    windows = [Window(0, length, range(n, n + 1)) for n, length in enumerate(lengths)]
    groups = list(group_windows(windows, 300, 20))
    assert sorted(window.words[0] for group in groups for window in group) == list(range(100))
    for group in groups:
        padded = len(group) * group[0].length
        assert padded <= 300 and 0 <= padded - sum(window.length for window in group) <= 20
