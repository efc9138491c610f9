"""Compiled search for the chains of pieces that spell a word.

word: lower-case code points.
count: how many of the chart's links are in use. Link 0 is the start of the word.
"""

import numpy

from ..compiled import borrowing_kernel, inner_kernel, kernel
from ..hash_table import get_value, prefetch_value, set_value
from ..layers.spellings import EMPTY_HASH, extend_hash
from .arrays import (
    ADDED,
    AT_HYPHEN,
    AT_JOINT,
    AT_START,
    CLASS,
    COMPOUND,
    COST,
    DEGREE_PREFIX,
    DERIVATION_COST,
    DERIVED,
    EMPTY_CLASS,
    END,
    FINAL,
    GROUP,
    GUESS_COST,
    GUESSED,
    HYPHENATED,
    JOINS,
    JOINT_COST,
    KIND,
    LEMMA_LINK,
    LONGEST_WORD,
    NAME,
    NEIGHBOUR,
    NEXT_CLASS,
    NO_TEXT,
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
    Readings,
    Tables,
    new_chart,
)
from .chains import write_reading

_HYPHEN = ord("-")
_REJECTED = 1 << 20
# Shorter strings are too often found in an unknown word by chance.
_SHORTEST_GUESS, _SHORTEST_STEM_AFTER_GUESS = 3, 4


@borrowing_kernel
def fill_index(
    index: numpy.ndarray,
    letters: numpy.ndarray,
    offsets: numpy.ndarray,
    unaccented: numpy.ndarray,
    first: int,
) -> None:
    """Enter the texts that `offsets` bounds, of which the first has the number `first`."""
    for text in range(len(offsets) - 2, -1, -1):
        key = EMPTY_HASH
        for place in range(offsets[text], offsets[text + 1]):
            key = extend_hash(key, unaccented[letters[place]])
        set_value(index, key, first + text + 1)


@kernel
def find_readings(
    arrays: tuple[numpy.ndarray, ...],
    letters: numpy.ndarray,
    typed: numpy.ndarray,
    offsets: numpy.ndarray,
    entries: numpy.ndarray,
    entry: int,
    found: Readings,
) -> bool:
    """Add the entries from `entry` on, each from the first word that has it. False if out of room.

    arrays: the `Tables` as a plain tuple, whose type Numba tells in a third of the time.
    letters, typed, offsets: the words, as in `Spelled`.
    """
    tables, count, chart = Tables(*arrays), found.offsets[entry], new_chart()
    for number in range(len(entries)):
        if entries[number] != entry:
            continue
        start, end = offsets[number], offsets[number + 1]
        word, link = letters[start:end], -1
        if 0 < len(word) <= LONGEST_WORD:
            link = _search(tables, word, letters[start] != typed[start], chart)
        while link >= 0:
            spare = len(found.lemma_letters) - found.lemma_offsets[count]
            if count == len(found.rows) or spare < 2 * LONGEST_WORD:
                return False
            write_reading(tables, word, chart.links, link, found, count)
            link, count = chart.links[link, NEIGHBOUR], count + 1
        entry += 1
        found.offsets[entry] = count
    return True


@inner_kernel
def _search(tables: Tables, word: numpy.ndarray, has_capital: bool, chart: Chart) -> int:
    """The first of the word's readings, whose neighbours are the others, or -1.

    A word without any accent is also read as if it had lost them. It is split as a compound only
    if it is no simple word, and a name counts as one only where it has its capital.
    """
    size, links = len(word), chart.links
    hyphen, is_unaccented = 0, True
    for place in range(size):
        code = tables.codes[word[place]] if word[place] < len(tables.codes) else 0
        chart.codes[place] = code
        is_unaccented &= tables.unaccented[code] == code
        hyphen = place if word[place] == _HYPHEN else hyphen

    first = -1
    for with_compounds in range(2):
        for place in range(size + 1):
            chart.last_link[place] = -1
        count = 0
        for start in range(size):
            parent, next_class, seen, cost = -1, AT_START, 0, 0
            if start and start == hyphen:
                parent, next_class, seen = 0, AT_HYPHEN, HYPHENATED
            elif with_compounds and start > 1:
                next_class, (parent, seen, cost) = AT_JOINT, _first_part(tables, chart, start)
            if (parent >= 0 or not start) and count < len(links):
                # A link that is no piece. Any letters since its parent are unknown.
                links[count, PARENT], links[count, NEIGHBOUR] = parent, chart.last_link[start]
                links[count, END], links[count, TEXT], links[count, KIND] = start, NO_TEXT, 0
                links[count, CLASS], links[count, SEEN], links[count, COST] = next_class, seen, cost
                links[count, LEMMA_LINK] = links[count, STEM_LINK] = chart.last_link[start] = count
                count += 1
            count = _add_pieces(tables, chart, count, start, size, is_unaccented)
        first = link = _keep_whole(links, chart.last_link[size])
        while link >= 0:
            seen = links[link, SEEN]
            is_name, is_exact = seen & (NAME | DERIVED) == NAME, not seen & RESTORED
            if (has_capital or not is_name) if is_exact else not (is_name or links[link, COST]):
                return first
            link = links[link, NEIGHBOUR]
    return first


@inner_kernel
def _first_part(tables: Tables, chart: Chart, end: int) -> tuple[int, int, int]:
    """The link, traits and cost of the cheapest word that ends here, or else of unknown letters."""
    links, best, best_cost = chart.links, -1, 2 * GUESS_COST
    link = chart.last_link[end]
    while link >= 0:
        cost = 2 * links[link, COST] + (links[link, SEEN] & RESTORED > 0)
        joins = tables.kinds[links[link, KIND], TRAITS] & JOINS
        if joins and cost < best_cost and not links[link, SEEN] & (NAME | DEGREE_PREFIX):
            best, best_cost = link, cost
        link = links[link, NEIGHBOUR]
    if best < 0:
        return 0 if end >= _SHORTEST_GUESS else -1, COMPOUND | GUESSED, GUESS_COST
    seen = COMPOUND | links[best, SEEN] & (RESTORED | HYPHENATED)
    return best, seen, links[best, COST] + JOINT_COST


@inner_kernel
def _add_pieces(
    tables: Tables, chart: Chart, count: int, start: int, size: int, is_unaccented: bool
) -> int:
    """Extend the chains that end at `start` by every piece that the word goes on with."""
    takes_stems = takes_suffixes = False
    link = chart.last_link[start]
    while link >= 0:
        takes_stems |= tables.classes[chart.links[link, CLASS], 0] > 0
        takes_suffixes |= chart.links[link, CLASS] > AT_JOINT
        link = chart.links[link, NEIGHBOUR]
    for is_suffix in range(1 - takes_stems, 1 + takes_suffixes):
        index, key = tables.suffix_index if is_suffix else tables.stem_index, EMPTY_HASH
        for place in range(start, size):
            key = extend_hash(key, tables.unaccented[chart.codes[place]])
            prefetch_value(index, key)
        key = EMPTY_HASH
        for end in range(start + 1, size + 1):
            key = extend_hash(key, tables.unaccented[chart.codes[end - 1]])
            text = get_value(index, key) - 1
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


@inner_kernel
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
        goes_on = kinds[kind, NEXT_CLASS] != EMPTY_CLASS or traits & JOINS > 0
        if not (traits & FINAL > 0 if end == size else goes_on):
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


@inner_kernel
def _keep_whole(links: numpy.ndarray, first: int) -> int:
    """Unlink the neighbours that lack a piece that they need, or have more parts than others."""
    cheapest = _REJECTED - JOINT_COST
    link = first
    while link >= 0:
        seen = links[link, SEEN]
        if (seen & DEGREE_PREFIX and not seen & TAKES_DEGREE_PREFIX) or (
            seen & COMPOUND and not seen & NOMINAL
        ):
            links[link, COST] = _REJECTED
        elif not seen & NAME:
            cheapest = min(cheapest, max(links[link, COST], JOINT_COST))
        link = links[link, NEIGHBOUR]
    link, kept = first, -1
    while link >= 0:
        following = links[link, NEIGHBOUR]
        if links[link, COST] < cheapest + JOINT_COST:
            links[link, NEIGHBOUR], kept = kept, link
        link = following
    return kept
