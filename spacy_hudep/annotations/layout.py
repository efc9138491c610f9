"""What typography says about the gap before each word, as one number for the sentence model."""

from typing import Any

import numpy
from numpy import int64, ndarray, uint64
from spacy.attrs import IDX, IS_ALPHA, IS_LOWER, LENGTH, ORTH, SPACY
from spacy.strings import get_string_id

from ..compiled import inline_kernel, kernel
from .batch import Batch

PARAGRAPH, _GLUED, _SPACE, _LINE_BREAK = range(4)
# A line break is told apart by its line's characters, and by how full the line would be with the
# next word, as a share of the paragraph's longest. A wrapped line is full, and a heading is not.
_LINE_LENGTHS = (12, 24, 44, 70, 110)
_FULLNESS = (0.6, 0.85, 1.0)
# This is added inside quotation marks or brackets, the closing one included.
_ENCLOSED = _LINE_BREAK + (len(_LINE_LENGTHS) + 1) * (len(_FULLNESS) + 1)
# And this in a paragraph whose first word is in lower case, where capitals may not mark sentences.
_UNCAPITALIZED = 2 * _ENCLOSED
N_LAYOUTS = 2 * _UNCAPITALIZED

# A mark that nothing closes is forgotten after this many words.
_LONGEST_QUOTE = 80
_QUOTES = tuple(uint64(get_string_id(mark)) for mark in '"„”“»«')
_BRACKETS = tuple(uint64(get_string_id(mark)) for mark in "()")

_COMMA = uint64(get_string_id(","))
_LONGEST_RUN = 200

_ATTRIBUTES = [ORTH, SPACY, IDX, LENGTH, IS_ALPHA, IS_LOWER]
_TEXT, _HAS_SPACE, _OFFSET, _LENGTH, _IS_ALPHA, _IS_LOWER = range(len(_ATTRIBUTES))


def read_layout(batch: Batch) -> tuple[ndarray, ndarray]:
    """Return a number below `N_LAYOUTS` for each word, and the words that could start a sentence.

    A Doc begins a `PARAGRAPH`, as does a blank line. Within a line, no sentence ends with a comma
    or a word of letters, unless such words run on for long.
    """
    columns = batch.token_attributes(_ATTRIBUTES)
    line_breaks = numpy.zeros(batch.n_tokens, int64)
    if batch.has_whitespace:
        is_space = batch.to_tokens(numpy.zeros(batch.n_words, bool), True)
        hashes, inverse = numpy.unique(columns[is_space, _TEXT], return_inverse=True)
        counts = [_count_line_breaks(batch[0].vocab.strings[key]) for key in hashes.tolist()]
        line_breaks[is_space] = numpy.array(counts)[inverse]
    return _layout(batch.tokens, batch.word_offsets, batch.to_words(columns), line_breaks)


def _count_line_breaks(whitespace: str) -> int:
    """A paragraph separator counts as a blank line. A page break after a line break does not."""
    text = whitespace.replace("\u2029", "\n\n").replace("\f", "")
    return len(f"{text}.".splitlines()) - 1 or int("\f" in whitespace)


@kernel
def _layout(
    tokens: ndarray, word_offsets: ndarray, words: ndarray, breaks: ndarray
) -> tuple[ndarray, ndarray]:
    layout, candidates = numpy.zeros(len(tokens), int64), numpy.empty(len(tokens), int64)
    n_candidates = 0
    for doc in range(len(word_offsets) - 1):
        run = 0
        for word in range(word_offsets[doc] + 1, word_offsets[doc + 1]):
            previous, n_breaks = tokens[word - 1], 0
            for token in range(previous + 1, tokens[word]):
                n_breaks += breaks[token]
            if n_breaks:
                layout[word] = _LINE_BREAK if n_breaks == 1 else PARAGRAPH
            else:
                touches = tokens[word] == previous + 1 and not words[word - 1, _HAS_SPACE]
                layout[word] = _GLUED if touches else _SPACE
            goes_on = words[word - 1, _IS_ALPHA] != 0 or words[word - 1, _TEXT] == _COMMA
            run = run + 1 if goes_on and not n_breaks else 0
            if run == 0 or run > _LONGEST_RUN:
                candidates[n_candidates] = word
                n_candidates += 1
    first = 0
    for end in range(1, len(layout) + 1):
        if end == len(layout) or layout[end] == PARAGRAPH:
            _describe_paragraph(layout[first:end], words[first:end])
            first = end
    return layout, candidates[:n_candidates]


@kernel
def _describe_paragraph(layout: ndarray, words: ndarray) -> None:
    """Add to each kind of gap in `layout` what the rest of the paragraph says about it."""
    _measure_lines(layout, words)
    _mark_enclosed(layout, words)
    _mark_uncapitalized(layout, words)


@inline_kernel
def _measure_lines(layout: ndarray, words: ndarray) -> None:
    longest, line_start = int64(1), 0
    for word in range(len(layout)):
        if layout[word] == _LINE_BREAK:
            line_start = word
        longest = max(longest, _width(words, line_start, word))
    line_start = 0
    for word in range(len(layout)):
        if layout[word] == _LINE_BREAK:
            length = _width(words, line_start, word - 1)
            with_next_word = length + 1 + _width(words, word, word)
            for limit in _LINE_LENGTHS:
                layout[word] += (length > limit) * (len(_FULLNESS) + 1)
            for share in _FULLNESS:
                layout[word] += with_next_word > share * longest
            line_start = word


@inline_kernel
def _width(words: ndarray, first: int, last: int) -> Any:
    """How many characters the words from `first` to `last` span."""
    return int64(words[last, _OFFSET] + words[last, _LENGTH] - words[first, _OFFSET])


@inline_kernel
def _mark_enclosed(layout: ndarray, words: ndarray) -> None:
    quote_end = bracket_end = 0  # where an open mark will be forgotten
    for word in range(len(layout)):
        gap, text = layout[word], words[word, _TEXT]
        if word < max(quote_end, bracket_end):
            layout[word] += _ENCLOSED
        if text in _BRACKETS:
            bracket_end = word + _LONGEST_QUOTE if text == _BRACKETS[0] else 0
        elif text in _QUOTES:
            # A quotation mark clings to what it quotes. If spaces do not tell, marks take turns.
            clings_on = word + 1 < len(layout) and layout[word + 1] == _GLUED
            opens = gap != _GLUED and (clings_on or word >= quote_end)
            quote_end = word + _LONGEST_QUOTE if opens else 0


@inline_kernel
def _mark_uncapitalized(layout: ndarray, words: ndarray) -> None:
    first = 0  # the first word of letters
    while first < len(layout) and not words[first, _IS_ALPHA]:
        first += 1
    for word in range(first + 1, len(layout)):
        layout[word] += _UNCAPITALIZED if words[first, _IS_LOWER] else 0
