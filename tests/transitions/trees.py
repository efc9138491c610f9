"""Making and checking arrays of heads, in which a root is its own head."""

import numpy


def random_tree(rng, length):
    order = rng.permutation(length)
    heads = numpy.empty(length, numpy.int64)
    for rank, word in enumerate(order):
        heads[word] = order[rng.integers(rank)] if rank else word
    return heads


def is_tree(heads):
    tops = heads
    for _ in range(len(heads).bit_length()):
        tops = tops[tops]
    return heads.min() >= 0 and len(set(tops)) == 1 and heads[tops[0]] == tops[0]
