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

    @property
    def places(self) -> int:
        """With the pieces that open and close it."""
        return self.length + 2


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


def pack_windows(windows: list[Window], size: int) -> list[list[Window]]:
    """Rows of windows that are read side by side, so that little is spent on padding.

    A window takes two more places than it has pieces. A row has at most `size` places, unless one
    window alone is longer. The fullest rows come first.
    """
    rows: list[list[Window]] = []
    with_room: list[list[list[Window]]] = [[] for _ in range(size)]
    for window in sorted(windows, key=lambda window: -window.length):
        room = next((room for room in range(window.places, size) if with_room[room]), size)
        if room == size:
            rows.append([])
        row = rows[-1] if room == size else with_room[room].pop()
        row.append(window)
        with_room[max(0, room - window.places)].append(row)
    return sorted(rows, key=lambda row: -count_places(row))


def count_places(row: list[Window]) -> int:
    return sum(window.places for window in row)


def group_rows(
    rows: list[list[Window]], most_places: int, most_padding: int
) -> Iterator[list[list[Window]]]:
    """Groups of rows of like length, to be padded and read together. rows: the fullest first."""
    group: list[list[Window]] = []
    padding = 0
    for row in rows:
        if group:
            width = count_places(group[0])
            padding += width - count_places(row)
            if padding > most_padding or (len(group) + 1) * width > most_places:
                yield group
                group, padding = [], 0
        group.append(row)
    if group:
        yield group
