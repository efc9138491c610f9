"""The LSTM recurrence and its gradient (Hochreiter and Schmidhuber 1997, with a forget gate).

The units are split into groups of `size`, and a unit is fed back only to its own group, as in
the sLSTM of Beck et al. 2024. One group is the ordinary LSTM. With small groups the recurrent
weights stay in the processor's first cache, so a sentence runs as fast alone as in a batch.

gates: (n_steps, n_groups, n_gates * size), in the order input, forget, output, candidate. With
    three gates there is no forget gate: a cell forgets as much as it takes in (Greff et al. 2017).
recurrent: (n_groups, size, n_gates * size).
starts: (n_sequences + 1,) offsets of the sequences among the steps.
n_forward: this many groups read from left to right, and the rest from right to left.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy
from numpy import float32, ndarray, uint64

from ..compiled import inline_kernel, kernel, source_inline_kernel

_BLOCK = 16


@inline_kernel
def tanh(x: Any) -> Any:
    """The [7/6] Padé approximant, within 1e-4. Unlike the C library's tanh, it vectorizes."""
    x = float32(4.97) if x > float32(4.97) else x
    x = float32(-4.97) if x < float32(-4.97) else x
    s = x * x
    above = x * (float32(135135) + s * (float32(17325) + s * (float32(378) + s)))
    return above / (float32(135135) + s * (float32(62370) + s * (float32(3150) + s * float32(28))))


@source_inline_kernel
def lstm_step(
    gates: ndarray, recurrent: ndarray, hidden: ndarray, cell: ndarray, size: int, n_gates: int
) -> None:
    """Advance `hidden` and `cell` in place. The arrays are flat, and hold one group after another.

    gates: the input's share on entry, and the activations on return.
    """
    width, half, one = n_gates * size, float32(0.5), float32(1)
    # Unsigned indices spare Numba's check for negative ones, which would stop vectorization.
    for group in range(len(hidden) // size):
        for block in range(size // _BLOCK):
            k = group * size + block * _BLOCK
            for j in range(width):
                total = gates[uint64(group * width + j)]
                for row in range(_BLOCK):
                    total += hidden[uint64(k + row)] * recurrent[uint64((k + row) * width + j)]
                gates[uint64(group * width + j)] = total
        for rest in range(size % _BLOCK):
            k = group * size + size - 1 - rest
            for j in range(width):
                feedback = hidden[uint64(k)] * recurrent[uint64(k * width + j)]
                gates[uint64(group * width + j)] += feedback
    for group in range(len(hidden) // size):
        for j in range(width):
            # The logistic function is a rescaled tanh, so one loop serves all the gates.
            scale, at = half if j < width - size else one, uint64(group * width + j)
            gates[at] = scale * tanh(scale * gates[at]) + (one - scale)
    for group in range(len(hidden) // size):
        for u in range(size):
            unit, i = uint64(group * size + u), group * width + u
            taken, candidate = gates[uint64(i)], gates[uint64(i + width - size)]
            kept = gates[uint64(i + size)] if n_gates == 4 else one - taken
            value = cell[unit] = kept * cell[unit] + taken * candidate
            hidden[unit] = gates[uint64(i + width - 2 * size)] * tanh(value)


@inline_kernel
def _aligned(length: int, like: ndarray) -> ndarray:
    """A buffer that starts on a cache line, which doubles the speed of loading from it."""
    buffer = numpy.empty(length + 16, like.dtype)
    skip = (-numpy.int64(buffer.ctypes.data) % 64) // like.itemsize
    return buffer[skip : skip + length]


def run_lstm(
    gates: ndarray, recurrent: ndarray, starts: ndarray, n_forward: int, cells: ndarray
) -> ndarray:
    """Return the hidden states, (n_steps, n_groups, size).

    For training pass `cells` of that shape: it is filled, and `gates` gets the activations.
    Otherwise pass one with no rows.
    """
    n_groups, size, width = recurrent.shape
    output = numpy.empty((len(gates), n_groups, size), gates.dtype)
    run = _compile_run(size, width // size, n_groups, n_forward)
    run(gates.reshape(-1), recurrent.reshape(-1), starts, output.reshape(-1), cells.reshape(-1))
    return output


@cache
def _compile_run(size: int, n_gates: int, n_groups: int, n_forward: int) -> Callable[..., None]:
    """With the sizes as constants, the compiler unrolls the short loops: twice the speed."""
    # Groups that step together hide each other's latency, while their weights fit the cache.
    shared = math.gcd(n_groups, n_forward)
    fitting = (n for n in range(1, shared + 1) if shared % n == 0 and n * size**2 <= 2048)
    units, row_units = size * max(fitting, default=1), size * n_groups

    @kernel
    def run(gates: Any, recurrent: Any, starts: Any, output: Any, cells: Any) -> None:
        weights, current = _aligned(n_gates * size * units, gates), _aligned(n_gates * units, gates)
        hidden, cell = _aligned(units, gates), _aligned(units, gates)
        for unit in range(0, row_units, units):
            for j in range(len(weights)):
                weights[j] = recurrent[uint64(n_gates * size * unit + j)]
            for sequence in range(len(starts) - 1):
                first, end = starts[sequence], starts[sequence + 1]
                for k in range(units):
                    hidden[k] = cell[k] = 0
                for step in range(end - first):
                    t = first + step if unit < n_forward * size else end - 1 - step
                    at = t * row_units + unit
                    for j in range(n_gates * units):
                        current[j] = gates[uint64(n_gates * at + j)]
                    lstm_step(current, weights, hidden, cell, size, n_gates)
                    for k in range(units):
                        output[uint64(at + k)] = hidden[k]
                    if len(cells):
                        for k in range(units):
                            cells[uint64(at + k)] = cell[k]
                        for j in range(n_gates * units):
                            gates[uint64(n_gates * at + j)] = current[j]

    return run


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
    n_gates = width // size
    by_gate = gates.reshape(len(gates), n_groups, n_gates, size)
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
                here = by_gate[t, group]
                for k in range(size):
                    i, o, g = here[0, k], here[n_gates - 2, k], here[n_gates - 1, k]
                    f = here[1, k] if n_gates == 4 else one - i
                    squashed = tanh(cells[t, group, k])
                    dh = d_hidden[k] + d_output[t, group, k]
                    dc = d_cell[k] + dh * o * (one - squashed * squashed)
                    d_input = dc * g * i * (one - i)
                    d_forget = dc * carried * cells[before, group, k] * f * (one - f)
                    # With three gates, the output gate's row replaces the forget gate's.
                    here[0, k], here[1, k] = (
                        d_input - d_forget if n_gates == 3 else d_input,
                        d_forget,
                    )
                    here[n_gates - 2, k] = dh * squashed * o * (one - o)
                    here[n_gates - 1, k] = dc * i * (one - g * g)
                    d_cell[k] = dc * f
                for k in range(size):
                    previous[t, group, k] = carried * output[before, group, k]
                for k in range(size):
                    total = recurrent[group, k, 0] * float32(0)
                    for j in range(width):
                        total += recurrent[group, k, j] * gates[t, group, j]
                    d_hidden[k] = total
    return previous
