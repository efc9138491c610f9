"""The LSTM recurrence and its gradient (Hochreiter and Schmidhuber 1997, with a forget gate).

The units are split into groups of `size`, and a unit is fed back only to its own group, as in
the sLSTM of Beck et al. 2024. One group is the ordinary LSTM. With small groups the recurrent
weights stay in the processor's first cache, so a sentence runs as fast alone as in a batch.

gates: (n_steps, n_groups, n_gates * size), in the order input, forget, output, candidate. With
    three gates there is no forget gate: a cell forgets as much as it takes in (Greff et al. 2017).
recurrent: (n_groups, size, n_gates * size).
panels: (n_groups, n_panels, depth + 3, lanes), the same as in `int8`: quads, or else floats.
starts: (n_sequences + 1,) offsets of the sequences among the steps.
n_forward: this many groups read from left to right, and the rest from right to left.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy
from numpy import float32, ndarray, uint64

from ..allocation import empty
from ..compiled import inline_kernel, inner_kernel, kernel
from .byte_products import INPUT_RANGE, as_floats, multiply_add, put_input, view_floats
from .int8 import N_EXTRA_ROWS, cut_panels, quantize_weights
from .lanes import aligned, aligned_copy, at_least, at_most, load, store

_MOST_LANES = 32
# Groups that step together hide each other's latency, while their weights fit the first cache.
_BYTES_TOGETHER = 28_000


@inner_kernel
def tanh(x: Any) -> Any:
    """The [7/6] Padé approximant, within 1e-4. Unlike the C library's tanh, it vectorizes."""
    x = at_least(at_most(x, float32(4.97)), float32(-4.97))
    s = x * x
    above = x * (float32(135135) + s * (float32(17325) + s * (float32(378) + s)))
    return above / (float32(135135) + s * (float32(62370) + s * (float32(3150) + s * float32(28))))


@inner_kernel
def activate(gate: Any, is_candidate: bool) -> Any:
    """The logistic function, which is a rescaled tanh, or for the candidate tanh itself."""
    scale = float32(1) if is_candidate else float32(0.5)
    return scale * tanh(scale * gate) + (float32(1) - scale)


@inner_kernel
def advance(cell: Any, taken: Any, kept: Any, shown: Any, candidate: Any) -> tuple[Any, Any]:
    """The next cell and hidden state, from the activated gates."""
    cell = kept * cell + taken * candidate
    return cell, shown * tanh(cell)


def pack_recurrent(recurrent: ndarray, *, as_bytes: bool) -> ndarray:
    """The panels of the weights. Hidden states lie between -1 and 1, so they need no scales."""
    _, size, width = recurrent.shape
    extra_rows = numpy.outer([0, 1, 0], numpy.ones(width)).astype(recurrent.dtype)
    wide = [
        quantize_weights(W, extra_rows[0]) if as_bytes else numpy.vstack([W, extra_rows])
        for W in recurrent
    ]
    return numpy.array([cut_panels(panel, math.gcd(size, _MOST_LANES)) for panel in wide])


def run_lstm(
    gates: ndarray, recurrent: ndarray, starts: ndarray, n_forward: int, cells: ndarray
) -> ndarray:
    """Return the hidden states, (n_steps, n_groups, size), computed in floats.

    For training pass `cells` of that shape: it is filled, and `gates` gets the activations.
    Otherwise pass one with no rows.
    """
    n_groups, size, width = recurrent.shape
    output = numpy.zeros((len(gates), n_groups, size), gates.dtype)
    panels = aligned_copy(pack_recurrent(recurrent.astype(gates.dtype), as_bytes=False))
    recur = compile_recurrence(size, width // size, panels.shape[2] - N_EXTRA_ROWS)
    gates, sums, cells = (x.reshape(-1, n_groups * x.shape[2]) for x in (gates, output, cells))
    recur(gates, panels, starts, n_forward, sums, cells)
    return output


@cache
def compile_recurrence(size: int, n_gates: int, depth: int) -> Callable[..., None]:
    """With the sizes as constants, the compiler unrolls the short loops."""
    width, lanes = n_gates * size, math.gcd(size, _MOST_LANES)

    @inline_kernel
    def recur(gates: Any, panels: Any, starts: Any, n_forward: int, sums: Any, cells: Any) -> None:
        """Add the hidden states to `sums`. The arrays have a row a step, from `starts[0]` on."""
        n_groups = len(panels)
        together = max(1, _BYTES_TOGETHER // (width * depth * panels.itemsize))
        fed, current = empty(n_groups * depth, panels.dtype), aligned(n_groups * width, gates)
        memory = aligned(n_groups * size, gates)
        for low in range(0, n_groups, together):
            high = min(low + together, n_groups)
            for sequence in range(len(starts) - 1):
                first, last = starts[sequence] - starts[0], starts[sequence + 1] - 1 - starts[0]
                for group in range(low, high):
                    for unit in range(size):
                        memory[uint64(group * size + unit)] = 0
                        put_input(fed, group * depth, unit, memory[uint64(group * size + unit)])
                for step in range(last + 1 - first):
                    # Short loops over independent work keep the processor's pipelines full.
                    for group in range(low, high):
                        t = first + step if group < n_forward else last - step
                        for column in range(0, width, lanes):
                            start = (group * width + column) * (depth + N_EXTRA_ROWS)
                            total = load(panels, start + depth * lanes, lanes)
                            for k in range(depth):
                                weights = load(panels, start + k * lanes, lanes)
                                total = multiply_add(total, fed[uint64(group * depth + k)], weights)
                            scales = view_floats(load(panels, start + (depth + 1) * lanes, lanes))
                            feedback = as_floats(total) * float32(1 / INPUT_RANGE) * scales
                            given = load(gates, (t * n_groups + group) * width + column, lanes)
                            store(current, group * width + column, given + feedback)
                    for group in range(low, high):
                        for column in range(0, width, lanes):
                            gate = load(current, group * width + column, lanes)
                            gate = activate(gate, column >= width - size)
                            store(current, group * width + column, gate)
                    for group in range(low, high):
                        t = first + step if group < n_forward else last - step
                        row = t * n_groups + group
                        for unit in range(0, size, lanes):
                            at = group * width + unit
                            taken = load(current, at, lanes)
                            cell, hidden = advance(
                                load(memory, group * size + unit, lanes),
                                taken,
                                load(current, at + size, lanes) if n_gates == 4 else 1 - taken,
                                load(current, at + width - 2 * size, lanes),
                                load(current, at + width - size, lanes),
                            )
                            store(memory, group * size + unit, cell)
                            put_input(fed, group * depth, unit, hidden * INPUT_RANGE)
                            at = row * size + unit
                            store(sums, at, load(sums, at, lanes) + hidden)
                            if len(cells):
                                store(cells, at, cell)
                        for column in range(0, width if len(cells) else 0, lanes):
                            gate = load(current, group * width + column, lanes)
                            store(gates, row * width + column, gate)

    return recur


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
    d_hidden, d_cell = empty(size, gates.dtype), empty(size, gates.dtype)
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
