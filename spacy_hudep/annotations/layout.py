"""What typography says about the gap before each word, as one number for the sentence model."""

from numpy import int64, ndarray, uint64
from spacy.attrs import IDX, IS_ALPHA, IS_LOWER, LENGTH, ORTH, SPACY
from spacy.strings import get_string_id

from ..allocation import empty, zeros
from ..compiled import inline_kernel, inner_kernel, kernel
from .batch import Batch
from .characters import count_characters, count_widthless

PARAGRAPH, _GLUED, _SPACE, _LINE_BREAK = range(4)
# A line break is told apart by its line's characters, and by how full the line would be with the
# next word, as a share of the paragraph's longest. A wrapped line is full, and a heading is not.
_LINE_LENGTHS = (12, 24, 44, 70, 110)
_FULLNESS = (0.6, 0.85, 1.0)
# This is added inside quotation marks or brackets, the closing one included.
_ENCLOSED = _LINE_BREAK + (len(_LINE_LENGTHS) + 1) * (len(_FULLNESS) + 1)
# And this in a paragraph whose first word is in lower case, where capitals may not mark sentences.
_UNCAPITALIZED = 2 * _ENCLOSED
N_KINDS = 2 * _UNCAPITALIZED
# Hints are added to the kind. At a line break: the line before it or after it is a record, such as
# a form's field, a chat message or a table's row; most of the paragraph's lines are full; some of
# them plainly run on into the next. Within a line: the gap is a tab.
N_HINTS = 5
_AFTER_RECORD, _BEFORE_RECORD, _WRAPPED, _TAB, _RUNS_ON = (N_KINDS << n for n in range(N_HINTS))
N_LAYOUTS = N_KINDS << N_HINTS

# A mark that nothing closes is forgotten after this many words.
_LONGEST_QUOTE = 80
_QUOTES = tuple(uint64(get_string_id(mark)) for mark in '"„”“»«')
_BRACKETS = tuple(uint64(get_string_id(mark)) for mark in "()")

_COMMA = uint64(get_string_id(","))
_LONGEST_RUN = 200

_COLON = uint64(get_string_id(":"))
# A record has a tab, or a colon after at most so many words.
_LONGEST_LABEL = 10

_ATTRIBUTES = [ORTH, SPACY, IDX, LENGTH, IS_ALPHA, IS_LOWER]
_TEXT, _HAS_SPACE, _OFFSET, _LENGTH, _IS_ALPHA, _IS_LOWER = range(len(_ATTRIBUTES))
# The columns of `blanks`, which counts these characters in each token.
_BREAKS, _TABS, _WIDTHLESS = range(3)


def read_layout(batch: Batch) -> tuple[ndarray, ndarray]:
    """Return a number below `N_LAYOUTS` for each word, and the words that could start a sentence.

    A Doc begins a `PARAGRAPH`, as does a blank line. Within a line, no sentence ends with a comma
    or a word of letters, unless such words run on for long.
    """
    columns = batch.token_attributes(_ATTRIBUTES)
    blanks = count_characters(batch, [_count_line_breaks, _count_tabs, count_widthless])
    if batch.has_whitespace and blanks[:, _WIDTHLESS].any():
        widthless = blanks[:, _WIDTHLESS].astype(uint64)
        # Offsets may wrap around, since only their differences within a Doc are read.
        columns[:, _OFFSET] -= widthless.cumsum() - widthless
        columns[:, _LENGTH] -= widthless
    return _layout(batch.tokens, batch.word_offsets, batch.to_words(columns), blanks)


def _count_tabs(whitespace: str) -> int:
    return whitespace.count("\t")


def _count_line_breaks(whitespace: str) -> int:
    """A paragraph separator counts as a blank line. A page break after a line break does not."""
    text = whitespace.replace("\u2029", "\n\n").replace("\f", "")
    return len(f"{text}.".splitlines()) - 1 or int("\f" in whitespace)


@kernel
def _layout(
    tokens: ndarray, word_offsets: ndarray, words: ndarray, blanks: ndarray
) -> tuple[ndarray, ndarray]:
    layout, candidates = zeros(len(tokens), int64), empty(len(tokens), int64)
    after_tab, is_broken = zeros(len(tokens), int64), zeros(len(tokens), int64)
    for word in range(len(tokens)):
        is_broken[word] = blanks[tokens[word], _BREAKS]
    n_candidates = 0
    for doc in range(len(word_offsets) - 1):
        run = 0
        for word in range(word_offsets[doc] + 1, word_offsets[doc + 1]):
            previous, n_breaks = tokens[word - 1], 0
            for token in range(previous + 1, tokens[word]):
                n_breaks += blanks[token, _BREAKS]
                after_tab[word] += blanks[token, _TABS]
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
            part = slice(first, end)
            _describe_paragraph(layout[part], words[part], after_tab[part], is_broken[part])
            first = end
    return layout, candidates[:n_candidates]


@inline_kernel
def _describe_paragraph(
    layout: ndarray, words: ndarray, after_tab: ndarray, is_broken: ndarray
) -> None:
    """Add to each kind of gap in `layout` what the rest of the paragraph says about it."""
    gaps = layout.copy()
    _measure_lines(layout, gaps, words, is_broken)
    _mark_running_on(layout, gaps, words)
    _mark_records(layout, gaps, words, after_tab)
    _mark_enclosed(layout, gaps, words)
    _mark_uncapitalized(layout, words)


@inline_kernel
def _measure_lines(layout: ndarray, gaps: ndarray, words: ndarray, is_broken: ndarray) -> None:
    ends = empty(len(gaps), int64)  # the column in which each word ends
    longest, line_start = int64(1), int64(words[0, _OFFSET])
    for word in range(len(gaps)):
        start, length = int64(words[word, _OFFSET]), int64(words[word, _LENGTH])
        if gaps[word] == _LINE_BREAK:
            line_start = start
        if is_broken[word]:  # near its middle
            longest = max(longest, start + length // 2 - line_start)
            line_start = start + length // 2
        ends[word] = start + length - line_start
        longest = max(longest, ends[word])
    n_full = n_short = 0
    for word in range(len(gaps)):
        n_full += is_broken[word]
        if gaps[word] == _LINE_BREAK:
            with_next_word = ends[word - 1] + 1 + int64(words[word, _LENGTH])
            for limit in _LINE_LENGTHS:
                layout[word] += (ends[word - 1] > limit) * (len(_FULLNESS) + 1)
            for share in _FULLNESS:
                layout[word] += with_next_word > share * longest
            n_full += with_next_word > _FULLNESS[1] * longest
            n_short += with_next_word <= _FULLNESS[1] * longest
    # The longest line is full by definition, so one says nothing.
    for word in range(len(gaps)):
        if gaps[word] == _LINE_BREAK and n_full > max(2 * n_short, 1):
            layout[word] += _WRAPPED


@inner_kernel
def _mark_running_on(layout: ndarray, gaps: ndarray, words: ndarray) -> None:
    """A break between a word or a comma and a lower-case word is seldom a sentence's end."""
    n_breaks = n_running_on = 0
    for word in range(1, len(gaps)):
        if gaps[word] == _LINE_BREAK:
            is_open = words[word - 1, _IS_ALPHA] != 0 or words[word - 1, _TEXT] == _COMMA
            n_breaks += 1
            n_running_on += is_open and words[word, _IS_ALPHA] != 0 and words[word, _IS_LOWER] != 0
    for word in range(1, len(gaps)):
        if gaps[word] == _LINE_BREAK and 4 * n_running_on >= n_breaks:
            layout[word] += _RUNS_ON


@inner_kernel
def _mark_records(layout: ndarray, gaps: ndarray, words: ndarray, after_tab: ndarray) -> None:
    first, is_record = 0, False  # of the line at hand
    for word in range(1, len(gaps)):
        if gaps[word] == _LINE_BREAK:
            layout[word] += _AFTER_RECORD * is_record
            first, is_record = word, False
        else:
            has_label = words[word, _TEXT] == _COLON and word - first <= _LONGEST_LABEL
            layout[word] += _TAB * (after_tab[word] > 0)
            if (has_label or after_tab[word] > 0) and not is_record:
                layout[first] += _BEFORE_RECORD * (first > 0)
                is_record = True


@inner_kernel
def _mark_enclosed(layout: ndarray, gaps: ndarray, words: ndarray) -> None:
    quote_end = bracket_end = 0  # where an open mark will be forgotten
    for word in range(len(layout)):
        gap, text = gaps[word], words[word, _TEXT]
        if word < max(quote_end, bracket_end):
            layout[word] += _ENCLOSED
        if text in _BRACKETS:
            bracket_end = word + _LONGEST_QUOTE if text == _BRACKETS[0] else 0
        elif text in _QUOTES:
            # A quotation mark clings to what it quotes. If spaces do not tell, marks take turns.
            clings_on = word + 1 < len(layout) and gaps[word + 1] == _GLUED
            opens = gap != _GLUED and (clings_on or word >= quote_end)
            quote_end = word + _LONGEST_QUOTE if opens else 0


@inner_kernel
def _mark_uncapitalized(layout: ndarray, words: ndarray) -> None:
    first = 0  # the first word of letters
    while first < len(layout) and not words[first, _IS_ALPHA]:
        first += 1
    for word in range(first + 1, len(layout)):
        layout[word] += _UNCAPITALIZED if words[first, _IS_LOWER] else 0
