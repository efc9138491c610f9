"""Tags as the choices that a tagger makes: a value for each slot, and last a frame.

`hungarian.tagset` explains frames and slots. Without paradigms, every label is a frame.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy
from numpy import int64, ndarray

from ..allocation import empty
from ..compiled import kernel
from ..hungarian import tagset


class TagChoices:
    """Every label that the frames allow also has a code, below `n_codes`.

    outputs: the slots' values and then the frames, so that new frames go at the end.
    groups: (n_slots + 1,), where each choice's outputs begin.
    """

    def __init__(self, frames: Sequence[str], paradigms: bool) -> None:
        self.frames = list(frames)
        self._slots = tagset.SLOTS if paradigms else {}
        self.outputs = [value for values in self._slots.values() for value in values] + self.frames
        self.groups = numpy.array([0, *accumulate(map(len, self._slots.values()))], int64)
        self._numbers = {frame: number for number, frame in enumerate(frames)}
        # What one step in each choice adds to the code. A slot that the frame lacks adds nothing.
        self._strides = numpy.zeros((len(frames), len(self.groups)), int64)
        columns, sizes = {slot: column for column, slot in enumerate(self._slots)}, []
        for row, frame in enumerate(frames):
            size = 1
            for slot in tagset.slots_of(frame) if paradigms else ():
                self._strides[row, columns[slot]] = size
                size *= len(self._slots[slot])
            sizes.append(size)
        self._first_codes = numpy.array([0, *accumulate(sizes)], int64)
        self.n_codes = int(self._first_codes[-1])

    def split(self, label: str) -> tuple[str, dict[str, str]]:
        return tagset.split(label) if self._slots else (label, {})

    def choices(self, label: str) -> list[int]:
        """-1 stands for a slot that the label lacks, and for a frame that is not known."""
        frame, values = self.split(label)
        return [
            options.index(values[slot]) if slot in values else -1
            for slot, options in self._slots.items()
        ] + [self._numbers.get(frame, -1)]

    def codes(self, choices: ndarray) -> ndarray:
        return _codes(choices, self._first_codes, self._strides)

    def label(self, code: int) -> str:
        number = int(self._first_codes.searchsorted(code, "right")) - 1
        rest, strides = code - int(self._first_codes[number]), self._strides[number].tolist()
        values = {
            slot: options[rest // stride % len(options)]
            for (slot, options), stride in zip(self._slots.items(), strides, strict=False)
            if stride
        }
        return tagset.join(self.frames[number], values) if values else self.frames[number]


@kernel
def _codes(choices: ndarray, first_codes: ndarray, strides: ndarray) -> ndarray:
    codes = empty(len(choices), int64)
    for word in range(len(choices)):
        frame = choices[word, -1]
        codes[word] = first_codes[frame]
        for column in range(choices.shape[1]):
            codes[word] += strides[frame, column] * choices[word, column]
    return codes
