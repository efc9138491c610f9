"""Sentence boundaries: the layout around words, the rules that outrank a model, and writing."""

import numpy
from numpy import int64, ndarray, uint64
from spacy.attrs import ENT_IOB, IS_ALPHA, IS_LOWER, ORTH, SENT_START, SPACY
from spacy.strings import get_string_id

from ..compiled import kernel
from .batch import INSIDE, START, UNDECIDED, Batch

# Longer "sentences" are split, even against preset boundaries, since parsing can be quadratic.
MAX_SENTENCE_WORDS = 1000

# What comes before a word. A line break is told apart by the words on the line that it ends.
PARAGRAPH, GLUED, SPACE, LINE_BREAK = 0, 1, 2, 3
_LINE_LENGTHS = (1, 2, 4, 6, 9, 14, 24)
# This is added inside quotation marks or brackets, the closing one included.
_ENCLOSED = LINE_BREAK + len(_LINE_LENGTHS) + 1
# And this in a paragraph whose first word is in lower case, where capitals may not mark sentences.
_UNCAPITALIZED = 2 * _ENCLOSED
N_LAYOUTS = 2 * _UNCAPITALIZED
# A mark that nothing closes is forgotten after this many words.
_LONGEST_QUOTE = 80
_QUOTES = tuple(uint64(get_string_id(mark)) for mark in '"„”“»«')
_BRACKETS = tuple(uint64(get_string_id(mark)) for mark in "()")
_INSIDE_ENTITY = 1


def read_layout(batch: Batch) -> ndarray:
    """(n_words,): what comes before each word. A Doc begins a `PARAGRAPH`, as does a blank line."""
    columns = batch.token_attributes([ORTH, SPACY, IS_ALPHA, IS_LOWER])
    line_breaks = numpy.zeros(batch.n_tokens, int64)
    if batch.has_whitespace:
        is_space = batch.to_tokens(numpy.zeros(batch.n_words, bool), True)
        hashes, inverse = numpy.unique(columns[is_space, 0], return_inverse=True)
        texts = (batch[0].vocab.strings[key].replace("\u2029", "\n\n") for key in hashes.tolist())
        counts = [len(f"{text}.".splitlines()) - 1 for text in texts]
        line_breaks[is_space] = numpy.array(counts)[inverse]
    return _layout(batch.tokens, batch.word_offsets, columns, line_breaks)


@kernel
def _layout(tokens: ndarray, word_offsets: ndarray, columns: ndarray, breaks: ndarray) -> ndarray:
    layout = numpy.zeros(len(tokens), int64)
    for doc in range(len(word_offsets) - 1):
        line_start = word_offsets[doc]
        for word in range(word_offsets[doc] + 1, word_offsets[doc + 1]):
            previous, n_breaks = tokens[word - 1], 0
            for token in range(previous + 1, tokens[word]):
                n_breaks += breaks[token]
            if n_breaks == 0:
                touches = tokens[word] == previous + 1 and not columns[previous, 1]
                layout[word] = GLUED if touches else SPACE
                continue
            if n_breaks == 1:
                layout[word] = LINE_BREAK
                for length in _LINE_LENGTHS:
                    layout[word] += word - line_start > length
            line_start = word
    _mark_enclosed(layout, tokens, columns)
    has_word = is_lower = False
    for word in range(len(layout)):
        if layout[word] == PARAGRAPH:
            has_word = is_lower = False
        elif is_lower:
            layout[word] += _UNCAPITALIZED
        if not has_word and columns[tokens[word], 2]:
            has_word, is_lower = True, columns[tokens[word], 3] != 0
    return layout


@kernel
def _mark_enclosed(layout: ndarray, tokens: ndarray, columns: ndarray) -> None:
    quote_end = bracket_end = 0
    for word in range(len(layout)):
        if layout[word] == PARAGRAPH:
            quote_end = bracket_end = 0
        text = columns[tokens[word], 0]
        is_enclosed = word < max(quote_end, bracket_end)
        if text in _BRACKETS:
            bracket_end = word + _LONGEST_QUOTE if text == _BRACKETS[0] else 0
        elif text in _QUOTES:
            # A quotation mark clings to what it quotes. If spaces do not tell, marks take turns.
            follows = layout[word] == GLUED
            precedes = word + 1 < len(layout) and layout[word + 1] == GLUED
            opens = not follows and (precedes or word >= quote_end)
            quote_end = word + _LONGEST_QUOTE if opens else 0
        if is_enclosed:
            layout[word] += _ENCLOSED


@kernel
def needs_boundaries(marks: ndarray) -> bool:
    """Whether a boundary is undecided or a sentence is too long."""
    length = 0
    for mark in marks:
        length = 1 if mark == START else length + 1
        if mark == UNDECIDED or length > MAX_SENTENCE_WORDS:
            return True
    return False


def set_boundaries(batch: Batch, layout: ndarray, scores: ndarray) -> None:
    """Decide every open boundary in the batch and its Docs. A positive score favours a start.

    Preset boundaries come first, then blank lines, then preset entities, then the scores.
    """
    columns = batch.token_attributes([SENT_START, ENT_IOB])
    marks = _decide(batch.marks, layout, scores, batch.tokens, columns)
    batch.mark(marks)
    batch.write([SENT_START], token_marks(batch, columns[:, 0]).view(uint64))


@kernel
def _decide(
    preset: ndarray, layout: ndarray, scores: ndarray, tokens: ndarray, columns: ndarray
) -> ndarray:
    marks = preset.copy()
    for word in range(len(marks)):
        if marks[word] == UNDECIDED:
            free = columns[tokens[word], 1] != _INSIDE_ENTITY
            starts = layout[word] == PARAGRAPH or (free and scores[word] > 0)
            marks[word] = START if starts else INSIDE
    last = 0
    for word in range(len(marks)):
        if marks[word] == START:
            last = word
        elif word - last == MAX_SENTENCE_WORDS:
            best = word
            for other in range(last + MAX_SENTENCE_WORDS // 4, word):
                if scores[other] > scores[best] and columns[tokens[other], 1] != _INSIDE_ENTITY:
                    best = other
            marks[best], last = START, best
    return marks


def token_marks(batch: Batch, preset: ndarray) -> ndarray:
    """Each token's mark. Whitespace stays with the sentence before it, unless preset otherwise."""
    if not batch.has_whitespace:
        return batch.marks
    return _token_marks(batch.marks, batch.tokens, batch.token_offsets, preset.astype(int64))


@kernel
def _token_marks(marks: ndarray, tokens: ndarray, offsets: ndarray, preset: ndarray) -> ndarray:
    result = numpy.full(len(preset), INSIDE, int64)
    word = 0
    for doc in range(len(offsets) - 1):
        first, end = offsets[doc], offsets[doc + 1]
        if first < end:
            result[first] = START
        previous = -1
        while word < len(tokens) and tokens[word] < end:
            opener = token = tokens[word]
            if marks[word] == START and previous >= 0:
                while preset[opener] != START and opener > previous + 1:
                    opener -= 1
                result[opener if preset[opener] == START else token] = START
            previous = token
            word += 1
    return result
