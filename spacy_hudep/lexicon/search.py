"""Compiled search for the chains of pieces that spell a word, and their lemmas and tags.

word: lower-case code points.
count: how many of the chart's links are in use. Link 0 is the start of the word.
"""

import numpy as np

from ..compiled import inline_kernel, kernel, source_inline_kernel
from ..hash_table import get_value, set_value
from ..layers.spellings import EMPTY_HASH, extend_hash
from .arrays import (
    ADDED,
    AT_HYPHEN,
    AT_JOINT,
    AT_START,
    CLASS,
    COMPOUND,
    COST,
    CUT,
    DEGREE_PREFIX,
    DERIVATION_COST,
    DERIVED,
    END,
    FINAL,
    GROUP,
    GUESS_COST,
    GUESSED,
    HYPHENATED,
    INHERITED,
    JOINS,
    JOINT_COST,
    KIND,
    LABEL,
    LEMMA_LINK,
    LONGEST_WORD,
    NAME,
    NEIGHBOUR,
    NEXT_CLASS,
    NOMINAL,
    PARENT,
    RESTORED,
    SEEN,
    STEM,
    STEM_LINK,
    TAKES_DEGREE_PREFIX,
    TEXT,
    TRAITS,
    Chart,
    Tables,
)

_HYPHEN = ord("-")
_NO_TEXT = -1
# Shorter strings are too often found in an unknown word by chance.
_SHORTEST_GUESS, _SHORTEST_STEM_AFTER_GUESS = 3, 4


@kernel
def fill_index(tables: Tables) -> None:
    for text in range(len(tables.offsets) - 2, -1, -1):
        key = EMPTY_HASH
        for place in range(tables.offsets[text], tables.offsets[text + 1]):
            key = extend_hash(key, tables.unaccented[tables.letters[place]])
        set_value(tables.index, key, text + 1)


@kernel
def find_readings(tables: Tables, word: np.ndarray, has_capital: bool, chart: Chart) -> int:
    """Fill in `chart.readings`, and return their number.

    A word without any accent is also read as if it had lost them. It is split as a compound only
    if it is no simple word, and a name counts as one only where it has its capital.
    """
    size, links = len(word), chart.links
    if not 0 < size <= LONGEST_WORD:
        return 0
    hyphen, is_unaccented = 0, True
    for place in range(size):
        code = tables.codes[word[place]] if word[place] < len(tables.codes) else 0
        chart.codes[place] = code
        is_unaccented &= tables.unaccented[code] == code
        hyphen = place if word[place] == _HYPHEN else hyphen

    found = 0
    for with_compounds in range(2):
        for place in range(size + 1):
            chart.last_link[place] = -1
        count = _add_joint(chart, 0, -1, 0, AT_START, 0, 0)
        for start in range(size):
            if start == hyphen and start:
                count = _add_joint(chart, count, 0, start, AT_HYPHEN, HYPHENATED, 0)
            elif with_compounds and start > 1:
                count = _open_compound(tables, chart, count, start)
            if chart.last_link[start] >= 0:
                count = _add_pieces(tables, chart, count, start, size, is_unaccented)
        found = _collect(tables, chart, size)
        for reading in range(found):
            link = chart.readings[reading]
            is_name, is_exact = links[link, SEEN] & NAME, not links[link, SEEN] & RESTORED
            if (has_capital or not is_name) if is_exact else not (is_name or links[link, COST]):
                return found
    return found


@source_inline_kernel
def _add_joint(
    chart: Chart, count: int, parent: int, end: int, next_class: int, seen: int, cost: int
) -> int:
    """Add a link that is no piece. Any letters between its parent and `end` are unknown."""
    links = chart.links
    if count == len(links):
        return count
    links[count, PARENT], links[count, NEIGHBOUR] = parent, chart.last_link[end]
    links[count, END], links[count, TEXT], links[count, KIND] = end, _NO_TEXT, 0
    links[count, CLASS], links[count, SEEN], links[count, COST] = next_class, seen, cost
    links[count, LEMMA_LINK] = links[count, STEM_LINK] = chart.last_link[end] = count
    return count + 1


@inline_kernel
def _open_compound(tables: Tables, chart: Chart, count: int, start: int) -> int:
    """Let a new part begin after the cheapest word that ends here, or else after any letters."""
    links, best, best_cost = chart.links, -1, 2 * GUESS_COST
    link = chart.last_link[start]
    while link >= 0:
        cost = 2 * links[link, COST] + (links[link, SEEN] & RESTORED > 0)
        joins = tables.kinds[links[link, KIND], TRAITS] & JOINS
        if joins and cost < best_cost and not links[link, SEEN] & (NAME | DEGREE_PREFIX):
            best, best_cost = link, cost
        link = links[link, NEIGHBOUR]
    parent, seen, cost = 0, COMPOUND | GUESSED, GUESS_COST
    if best >= 0:
        parent, cost = best, links[best, COST] + JOINT_COST
        seen = COMPOUND | links[best, SEEN] & (RESTORED | HYPHENATED)
    elif start < _SHORTEST_GUESS:
        return count
    return _add_joint(chart, count, parent, start, AT_JOINT, seen, cost)


@inline_kernel
def _add_pieces(
    tables: Tables, chart: Chart, count: int, start: int, size: int, is_unaccented: bool
) -> int:
    """Extend the chains that end at `start` by every piece that the word goes on with."""
    key = EMPTY_HASH
    for end in range(start + 1, size + 1):
        key = extend_hash(key, tables.unaccented[chart.codes[end - 1]])
        text = get_value(tables.index, key) - 1
        while 0 <= text < len(tables.offsets) - 1:
            offset = tables.offsets[text]
            is_alike, restored = tables.offsets[text + 1] - offset == end - start, 0
            for place in range(end - start if is_alike else 0):
                own, typed = tables.letters[offset + place], chart.codes[start + place]
                if own != typed:
                    is_alike &= tables.unaccented[own] == tables.unaccented[typed]
                    restored = RESTORED
            if not is_alike:
                break
            if is_unaccented or not restored:
                count = _add_text(tables, chart, count, text, start, end, size, restored)
            text += 1
    return count


@inline_kernel
def _add_text(
    tables: Tables,
    chart: Chart,
    count: int,
    text: int,
    start: int,
    end: int,
    size: int,
    restored: int,
) -> int:
    links, kinds = chart.links, tables.kinds
    for piece in range(tables.first_piece[text], tables.first_piece[text + 1]):
        kind = tables.pieces[piece]
        group, traits = kinds[kind, GROUP], kinds[kind, TRAITS]
        if end == size and not traits & FINAL:
            continue
        is_short = end - start < _SHORTEST_STEM_AFTER_GUESS
        parent = chart.last_link[start]
        while parent >= 0 and count < len(links):
            seen = links[parent, SEEN]
            if tables.classes[links[parent, CLASS], group >> 3] >> (group & 7) & 1 and not (
                is_short and seen & GUESSED and not seen & STEM
            ):
                links[count, PARENT], links[count, NEIGHBOUR] = parent, chart.last_link[end]
                links[count, END], links[count, TEXT], links[count, KIND] = end, text, kind
                links[count, CLASS] = kinds[kind, NEXT_CLASS]
                links[count, SEEN] = seen | traits | restored
                links[count, COST] = links[parent, COST] + DERIVATION_COST * (traits & DERIVED > 0)
                has_lemma = kinds[kind, ADDED] >= 0
                links[count, LEMMA_LINK] = count if has_lemma else links[parent, LEMMA_LINK]
                links[count, STEM_LINK] = count if traits & STEM else links[parent, STEM_LINK]
                chart.last_link[end] = count
                count += 1
            parent = links[parent, NEIGHBOUR]
    return count


@inline_kernel
def _collect(tables: Tables, chart: Chart, size: int) -> int:
    """List the whole chains, but no compound that has more parts than it needs."""
    links, found, cheapest = chart.links, 0, 1 << 20
    link = chart.last_link[size]
    while link >= 0 and found < len(chart.readings):
        seen = links[link, SEEN]
        if (not seen & DEGREE_PREFIX or seen & TAKES_DEGREE_PREFIX) and (
            not seen & COMPOUND or seen & NOMINAL
        ):
            chart.readings[found] = link
            found += 1
            cheapest = min(cheapest, links[link, COST]) if seen & COMPOUND else cheapest
        link = links[link, NEIGHBOUR]
    kept = 0
    for reading in range(found):
        link = chart.readings[reading]
        chart.readings[kept] = link
        kept += links[link, COST] < cheapest + JOINT_COST
    return kept


@kernel
def write_tag(tables: Tables, chart: Chart, reading: int) -> None:
    """Fill in `chart.tag`: each field has the value that the latest piece of the lemma gives it."""
    links, tag = chart.links, chart.tag
    for field in range(len(tag)):
        tag[field] = INHERITED
    link = chart.readings[reading]
    lemma_link = links[link, LEMMA_LINK]
    while link > 0:
        kind = links[link, KIND]
        label, overrides = tables.kinds[kind, LABEL], tables.kinds[kind, TRAITS] & DEGREE_PREFIX
        if link >= lemma_link or overrides:
            for field in range(len(tag)):
                value = tables.labels[label, field]
                if value != INHERITED and (overrides or tag[field] == INHERITED):
                    tag[field] = value
        link = links[link, PARENT]


@kernel
def write_lemma(tables: Tables, word: np.ndarray, chart: Chart, reading: int) -> tuple[int, int]:
    """Write a reading's lemma into `chart.lemma`, and return its bounds there.

    What it keeps of the word stands at the same places as in the word.
    """
    links, lemma = chart.links, chart.lemma
    link = links[chart.readings[reading], LEMMA_LINK]
    kind, first = links[link, KIND], 0
    end = links[link, END] - tables.kinds[kind, CUT]
    while link > 0:
        text, start = links[link, TEXT], links[links[link, PARENT], END]
        if tables.kinds[links[link, KIND], TRAITS] & DEGREE_PREFIX:
            first = links[link, END]
        for place in range(start, links[link, END]):
            if text == _NO_TEXT:
                lemma[place] = word[place]
            else:
                lemma[place] = tables.alphabet[tables.letters[tables.offsets[text] + place - start]]
        link = links[link, PARENT]
    added, offsets = tables.kinds[kind, ADDED], tables.replacement_offsets
    for place in range(offsets[added], offsets[added + 1]):
        lemma[end] = tables.replacement_letters[place]
        end += 1
    return first, end
