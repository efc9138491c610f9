import numpy
import pytest

from spacy_hudep.transitions.forest import headless_words, join_forest, write_heads
from spacy_hudep.transitions.state import (
    BUFFER,
    FOCUS,
    HEAD,
    LEFT_CHILD,
    LEFT_CHILD_2,
    NONE,
    RIGHT_CHILD,
    RIGHT_CHILD_2,
    STACK,
    initial_state,
    is_final,
)
from spacy_hudep.transitions.systems import (
    LEFT,
    PASS,
    RIGHT,
    SHIFT,
    SYSTEMS,
    apply_move,
    best_move,
    legal_moves,
    system_id,
)
from tests.transitions.trees import is_tree


class Textbook:
    """The rules as Nivre (2008) states them, on plain lists."""

    def __init__(self, system, length):
        self.system, self.heads = system, {}
        self.l1, self.l2, self.buffer = [], [], list(range(length))
        self.apply(SHIFT)

    def dominates(self, head, word):
        return word == head or (word in self.heads and self.dominates(head, self.heads[word]))

    def legal(self):
        i, j = self.l1[-1], self.buffer[0]
        allowed = {
            LEFT: i not in self.heads and not self.dominates(i, j),
            RIGHT: j not in self.heads and not self.dominates(j, i),
            PASS: {"list_nonprojective": True, "arc_standard": False}.get(
                self.system, i in self.heads
            ),
            SHIFT: True,
        }
        return [move for move in allowed if allowed[move]]

    def apply(self, move):
        if move == LEFT:
            self.heads[self.l1[-1]] = self.buffer[0]
        if move == RIGHT:
            self.heads[self.buffer[0]] = self.l1[-1]
        if move == SHIFT:
            self.l1, self.l2 = self.l1 + self.l2 + [self.buffer.pop(0)], []
        elif self.system == "list_nonprojective" or (self.system, move) == (
            "list_projective",
            PASS,
        ):
            self.l2.insert(0, self.l1.pop())
        elif move != RIGHT:
            self.l1, self.l2 = self.l1[:-1], []
        elif self.system == "arc_standard":
            self.buffer[0] = self.l1.pop()
        else:
            self.l1, self.l2 = self.l1 + [self.buffer.pop(0)], []
        if self.buffer and not self.l1:
            self.apply(SHIFT)


@pytest.mark.parametrize("name", SYSTEMS)
def test_random_moves_follow_the_textbook_and_end_in_a_tree(name):
    rng, system = numpy.random.default_rng(0), system_id(name)
    for length in rng.integers(1, 16, 300).tolist():
        state, textbook = initial_state(length), Textbook(name, length)
        while textbook.buffer:
            assert not is_final(state)
            assert state[FOCUS, STACK] == textbook.l1[-1]
            assert state[FOCUS, BUFFER] == textbook.buffer[0]
            assert legal_moves(system, state) == sum(1 << move for move in textbook.legal())
            move = int(rng.choice(textbook.legal()))
            apply_move(system, state, move)
            textbook.apply(move)
        assert is_final(state)
        for word in range(length):
            children = sorted(child for child, head in textbook.heads.items() if head == word)
            left = [child for child in children if child < word] + [NONE, NONE]
            right = [child for child in children[::-1] if child > word] + [NONE, NONE]
            assert state[HEAD, word] == textbook.heads.get(word, NONE)
            assert state[[LEFT_CHILD, LEFT_CHILD_2], word].tolist() == left[:2]
            assert state[[RIGHT_CHILD, RIGHT_CHILD_2], word].tolist() == right[:2]

        headless, heads = headless_words(state), numpy.empty(length, numpy.int64)
        scores = rng.choice(
            numpy.float32([0, 1, 2, numpy.nan, numpy.inf, -numpy.inf]), (len(headless), length)
        )
        join_forest(state, headless, scores)
        write_heads(state, heads, 0)
        assert is_tree(heads)
        assert all(heads[word] == head for word, head in textbook.heads.items())


def test_the_final_step_takes_the_best_root_and_heads_that_close_no_cycle():
    state, heads = initial_state(3), numpy.empty(3, numpy.int64)
    scores = numpy.float32([[0, 9, 1], [9, 0, 1], [0, 0, 5]])  # words 0 and 1 both want each other
    join_forest(state, headless_words(state), scores)
    write_heads(state, heads, 0)
    assert heads.tolist() == [1, 2, 2]


def test_the_best_move_is_always_a_member():
    assert best_move(numpy.float32([9, 1, 3, 2]), 0b1110) == PASS
    for value in (numpy.nan, -numpy.inf):
        assert best_move(numpy.full(4, value, numpy.float32), 0b1100) in (PASS, SHIFT)


def test_an_unknown_system_is_named_with_the_choices():
    with pytest.raises(ValueError, match="'eager'.*arc_eager"):
        system_id("eager")
