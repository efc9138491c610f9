import numpy
import pytest

from spacy_hudep.layers.windows import Window, count_places, cut_windows, group_rows, pack_windows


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


@pytest.mark.parametrize("size", [1, 40, 128])
def test_rows_and_groups_hold_every_window_within_their_limits(size):
    lengths = numpy.random.default_rng(0).integers(1, 60, 100).tolist()
    windows = [Window(0, length, range(n, n + 1)) for n, length in enumerate(lengths)]
    rows = pack_windows(windows, size)
    assert sorted(window.words[0] for row in rows for window in row) == list(range(100))
    assert all(len(row) == 1 or count_places(row) <= size for row in rows)
    assert sum(2 * count_places(row) <= size for row in rows) <= 1
    groups = list(group_rows(rows, 300, 20))
    assert [row for group in groups for row in group] == rows
    for group in groups:
        padded = len(group) * count_places(group[0])
        assert padded <= 300 and 0 <= padded - sum(map(count_places, group)) <= 20
