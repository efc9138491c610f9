"""The LSTM recurrence and its gradient (Hochreiter and Schmidhuber 1997, with a forget gate).

The units are split into groups of `size`, and a unit is fed back only to its own group, as in
the sLSTM of Beck et al. 2024. One group is the ordinary LSTM. With small groups the recurrent
weights stay in the processor's first cache, so a sentence runs as fast alone as in a batch.

gates: (n_steps, n_groups, 4 * size), in the order input, forget, output, candidate.
recurrent: (n_groups, size, 4 * size).
starts: (n_sequences + 1,) offsets of the sequences among the steps.
n_forward: this many groups read from left to right, and the rest from right to left.
"""

from typing import Any

import numpy
from numpy import float32, ndarray

from ..compiled import inline_kernel, kernel


@inline_kernel
def tanh(x: Any) -> Any:
    """The [7/6] Padé approximant, within 1e-4. Unlike the C library's tanh, it vectorizes."""
    x = float32(4.97) if x > float32(4.97) else x
    x = float32(-4.97) if x < float32(-4.97) else x
    s = x * x
    above = x * (float32(135135) + s * (float32(17325) + s * (float32(378) + s)))
    return above / (float32(135135) + s * (float32(62370) + s * (float32(3150) + s * float32(28))))


@inline_kernel
def lstm_step(gates: ndarray, recurrent: ndarray, hidden: ndarray, cell: ndarray) -> None:
    """Advance one group's `hidden` and `cell` in place.

    gates: (4 * size,), the input's share on entry and the activations on return.
    """
    size = len(hidden)
    for block in range(size // 8):
        k = numpy.uint64(block * 8)
        for j in range(len(gates)):
            total = gates[j]
            for offset in range(8):
                row = k + numpy.uint64(offset)
                total += hidden[row] * recurrent[row, j]
            gates[j] = total
    for rest in range(size - size % 8, size):
        for j in range(len(gates)):
            gates[j] += hidden[rest] * recurrent[rest, j]
    half, one = float32(0.5), float32(1)
    for j in range(len(gates)):
        # The logistic function is a rescaled tanh, so one loop serves all four gates.
        scale = half if j < 3 * size else one
        gates[j] = scale * tanh(scale * gates[j]) + (one - scale)
    step = numpy.uint64(size)
    for unit in range(size):
        u = numpy.uint64(unit)
        value = gates[u + step] * cell[u] + gates[u] * gates[u + step + step + step]
        cell[u] = value
        hidden[u] = gates[u + step + step] * tanh(value)


@inline_kernel
def _aligned(like: ndarray) -> ndarray:
    """A flat buffer of `like`'s size that starts on a cache line, which doubles load speed."""
    buffer = numpy.empty(like.size + 16, like.dtype)
    skip = (-numpy.int64(buffer.ctypes.data) % 64) // like.itemsize
    return buffer[skip : skip + like.size]


@kernel
def run_lstm(
    gates: ndarray, recurrent: ndarray, starts: ndarray, n_forward: int, cells: ndarray
) -> ndarray:
    """Return the hidden states, (n_steps, n_groups, size).

    For training pass `cells` of that shape: it is filled, and `gates` gets the activations.
    Otherwise pass one with no rows.
    """
    n_groups, size, width = recurrent.shape
    output = numpy.empty((len(gates), n_groups, size), gates.dtype)
    weights = _aligned(recurrent[0]).reshape(size, width)
    current = _aligned(recurrent[0, 0])
    hidden, cell = numpy.empty(size, gates.dtype), numpy.empty(size, gates.dtype)
    for group in range(n_groups):
        for k in range(size):
            for j in range(width):
                weights[k, j] = recurrent[group, k, j]
        for sequence in range(len(starts) - 1):
            first, end = starts[sequence], starts[sequence + 1]
            for k in range(size):
                hidden[k] = cell[k] = 0
            for step in range(end - first):
                t = first + step if group < n_forward else end - 1 - step
                for j in range(width):
                    current[j] = gates[t, group, j]
                lstm_step(current, weights, hidden, cell)
                for k in range(size):
                    output[t, group, k] = hidden[k]
                if len(cells):
                    for k in range(size):
                        cells[t, group, k] = cell[k]
                    for j in range(width):
                        gates[t, group, j] = current[j]
    return output


def backprop_lstm(
    d_output: ndarray,
    output: ndarray,
    gates: ndarray,
    cells: ndarray,
    recurrent: ndarray,
    starts: ndarray,
    n_forward: int,
    horizon: int = 0,
) -> tuple[ndarray, ndarray]:
    """Return the gradients of `run_lstm`'s `gates` and `recurrent`. `gates` is overwritten.

    With a `horizon`, a sequence is cut into spans of that many steps, and no gradient passes
    from one span to the one before it (truncated backpropagation through time).
    """
    previous = _unroll(d_output, output, gates, cells, recurrent, starts, n_forward, horizon)
    return gates, previous.transpose(1, 2, 0) @ gates.transpose(1, 0, 2)


@kernel
def _unroll(
    d_output: ndarray,
    output: ndarray,
    gates: ndarray,
    cells: ndarray,
    recurrent: ndarray,
    starts: ndarray,
    n_forward: int,
    horizon: int,
) -> ndarray:
    """Turn `gates` into their gradient, and return the hidden state that entered each step."""
    n_groups, size, width = recurrent.shape
    previous = numpy.zeros_like(output)
    d_hidden, d_cell = numpy.empty(size, gates.dtype), numpy.empty(size, gates.dtype)
    by_gate = gates.reshape(len(gates), n_groups, 4, size)
    one = float32(1)
    for sequence in range(len(starts) - 1):
        first, end = starts[sequence], starts[sequence + 1]
        for group in range(n_groups):
            for step in range(end - first - 1, -1, -1):
                if step == end - first - 1 or (horizon and (step + 1) % horizon == 0):
                    for k in range(size):
                        d_hidden[k] = d_cell[k] = 0
                t = first + step if group < n_forward else end - 1 - step
                before = t if step == 0 else t - 1 if group < n_forward else t + 1
                carried = one if step else float32(0)
                for k in range(size):
                    i, f = by_gate[t, group, 0, k], by_gate[t, group, 1, k]
                    o, g = by_gate[t, group, 2, k], by_gate[t, group, 3, k]
                    squashed = tanh(cells[t, group, k])
                    dh = d_hidden[k] + d_output[t, group, k]
                    dc = d_cell[k] + dh * o * (one - squashed * squashed)
                    by_gate[t, group, 0, k] = dc * g * i * (one - i)
                    by_gate[t, group, 1, k] = dc * carried * cells[before, group, k] * f * (one - f)
                    by_gate[t, group, 2, k] = dh * squashed * o * (one - o)
                    by_gate[t, group, 3, k] = dc * i * (one - g * g)
                    d_cell[k] = dc * f
                for k in range(size):
                    previous[t, group, k] = carried * output[before, group, k]
                for k in range(size):
                    total = recurrent[group, k, 0] * float32(0)
                    for j in range(width):
                        total += recurrent[group, k, j] * gates[t, group, j]
                    d_hidden[k] = total
    return previous
