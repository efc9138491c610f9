"""Gold trees as the oracles want them.

`gold[word]` is the word's head within its sentence, the word itself for a root, or UNKNOWN.
"""

import numpy

from ..allocation import empty
from ..compiled import kernel
from .state import NONE, Integers
from .systems import LIST_NONPROJECTIVE

UNKNOWN = -1


@kernel
def sentence_gold(system: int, gold_heads: Integers, start: int, end: int) -> Integers:
    """The tree that a system learns for the words `start:end` of a batch.

    A head outside the sentence, or one that closes a cycle, becomes UNKNOWN.
    """
    gold = empty(end - start, numpy.int64)
    for word in range(end - start):
        gold[word] = UNKNOWN
    for word in range(end - start):
        head = gold_heads[start + word] - start
        if 0 <= head < end - start and (head == word or _climb(gold, head, word) != word):
            gold[word] = head
    if system != LIST_NONPROJECTIVE:
        lift_arcs(gold)
    return gold


@kernel
def lift_arcs(gold: Integers) -> None:
    """Make a tree projective in place, as in Nivre and Nilsson (2005).

    While there is a non-projective arc, the shortest one is moved up to its head's head.
    """
    while True:
        shortest, shortest_length = NONE, len(gold)
        for word in range(len(gold)):
            length = abs(gold[word] - word)
            if length < shortest_length and is_nonprojective(gold, word):
                shortest, shortest_length = word, length
        if shortest == NONE:
            return
        head = gold[shortest]
        gold[shortest] = UNKNOWN if gold[head] == head else gold[head]


@kernel
def is_nonprojective(gold: Integers, dependent: int) -> bool:
    """Whether the arc to a word spans another word that its head cannot dominate."""
    head = gold[dependent]
    if head == UNKNOWN:
        return False
    first, last = min(head, dependent), max(head, dependent)
    for word in range(first + 1, last):
        top = _climb(gold, word, head)
        # A fragment under the arc whose own head is unknown may well hang from the arc.
        may_hang = gold[top] == UNKNOWN and first < top < last and _climb(gold, head, top) != top
        if top != head and not may_hang:
            return True
    return False


@kernel
def _climb(gold: Integers, word: int, goal: int) -> int:
    """Follow heads from a word, to the goal or else as far as they are known."""
    while word != goal and gold[word] != UNKNOWN and gold[word] != word:
        word = gold[word]
    return word
