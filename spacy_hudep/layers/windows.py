"""Cutting sentences into the windows that a transformer can read."""

from collections.abc import Iterator
from typing import NamedTuple

from numpy import ndarray


class Window(NamedTuple):
    """The pieces to read, and the words whose vectors are taken from this reading."""

    first_piece: int
    end_piece: int
    words: range

    @property
    def length(self) -> int:
        return self.end_piece - self.first_piece


def cut_windows(offsets: ndarray, starts: ndarray, size: int) -> list[Window]:
    """Give every word one window of at most `size` pieces: its sentence, if that fits.

    Otherwise a window's own words fill half of it, with context on both sides.
    offsets: (n_words + 1,), each word's first piece. No word has more than `size // 2`.
    starts: (n_sentences + 1,), each sentence's first word.
    """
    windows = []
    for first, end in zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True):
        low, high = int(offsets[first]), int(offsets[end])
        step = size if high - low <= size else size // 2
        while first < end:
            stop = min(end, int(offsets.searchsorted(offsets[first] + step, "right")) - 1)
            left = max(low, min(int(offsets[first]) - size // 4, high - size))
            windows.append(Window(left, min(high, left + size), range(first, stop)))
            first = stop
    return windows


def group_windows(
    windows: list[Window], most_pieces: int, most_padding: int
) -> Iterator[list[Window]]:
    """Groups of windows of like length, the longest first, to be padded and read together."""
    group: list[Window] = []
    padding = 0
    for window in sorted(windows, key=lambda window: -window.length):
        if group:
            padding += group[0].length - window.length
            if padding > most_padding or (len(group) + 1) * group[0].length > most_pieces:
                yield group
                group, padding = [], 0
        group.append(window)
    if group:
        yield group
