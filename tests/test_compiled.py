"""What the decorators and the allocation add to Numba."""

import gc

import numpy
import pytest
from numba.core.errors import TypingError

from spacy_hudep.allocation import empty, zeros
from spacy_hudep.compiled import inline_kernel, kernel


@inline_kernel
def tail(array, start):
    return array[start:]


@kernel
def tails(array):
    return tail(array, 1), tail(array, 2)


@kernel
def allocate(shape, like):
    return empty(shape, like.dtype), zeros(shape, numpy.int32)


def test_an_inline_kernel_serves_python_and_kernels():
    array = numpy.arange(3)
    assert [part.tolist() for part in (*tails(array), tail(array, 2))] == [[1, 2], [2], [2]]


@pytest.mark.parametrize("shape", [0, 5, (2, 3), (numpy.int32(2), 0, 3), (4, 2, 3)])
def test_arrays_are_laid_out_as_numpy_would(shape):
    made, cleared = allocate(shape, numpy.zeros(1))
    assert made.dtype == float and made.flags.c_contiguous and made.shape == cleared.shape
    numpy.testing.assert_array_equal(cleared, numpy.zeros(shape, numpy.int32), strict=True)


def test_an_array_that_is_too_large_is_an_error():
    with pytest.raises(MemoryError):
        allocate(2**58, numpy.zeros(1))


@pytest.mark.parametrize("is_collecting", [False, True])
def test_a_failure_to_compile_leaves_the_garbage_collector_as_it_was(is_collecting):
    (gc.enable if is_collecting else gc.disable)()
    try:
        with pytest.raises(TypingError):
            tails(1.5)
        assert gc.isenabled() == is_collecting
    finally:
        gc.enable()
