"""The lemma and the tag that a chain of pieces gives, in compiled code."""

import numpy

from ..compiled import inner_kernel
from .arrays import (
    ADDED,
    COST,
    CUT,
    DEGREE_PREFIX,
    END,
    INHERITED,
    KIND,
    LABEL,
    LEMMA_END,
    LEMMA_LINK,
    LISTS,
    NO_TEXT,
    PARENT,
    READING_COST,
    READING_LISTS,
    READING_TRAITS,
    SEEN,
    STEM_END,
    STEM_LINK,
    STEM_START,
    TEXT,
    TRAITS,
    Readings,
    Tables,
)


@inner_kernel
def write_reading(
    tables: Tables,
    word: numpy.ndarray,
    links: numpy.ndarray,
    link: int,
    found: Readings,
    number: int,
) -> None:
    """Write the chain that ends in `link` as the reading of that number."""
    row, stem, last = found.rows[number], links[link, STEM_LINK], links[link, LEMMA_LINK]
    row[READING_TRAITS], row[READING_COST] = links[link, SEEN], links[link, COST]
    row[READING_LISTS] = tables.kinds[links[stem, KIND], LISTS]
    row[STEM_START], row[STEM_END] = links[links[stem, PARENT], END], links[stem, END]
    row[LEMMA_END] = links[last, END]
    prefix = _write_tag(tables, links, link, found.tags[number])
    start = found.lemma_offsets[number]
    size = _write_lemma(tables, word, links, last, prefix, found.lemma_letters[start:])
    found.lemma_offsets[number + 1] = start + size


@inner_kernel
def _write_tag(tables: Tables, links: numpy.ndarray, link: int, tag: numpy.ndarray) -> int:
    """Give each field its latest value since the lemma, and return the degree prefix's length."""
    for field in range(len(tag)):
        tag[field] = INHERITED
    lemma_link, prefix = links[link, LEMMA_LINK], 0
    while link > 0:
        kind = links[link, KIND]
        label, is_prefix = tables.kinds[kind, LABEL], tables.kinds[kind, TRAITS] & DEGREE_PREFIX
        if link >= lemma_link or is_prefix:
            prefix = links[link, END] if is_prefix else 0
            for field in range(len(tag)):
                value, later = tables.labels[label, field], tag[field]
                tag[field] = (value or later) if is_prefix else (later or value)
        link = links[link, PARENT]
    return prefix


@inner_kernel
def _write_lemma(
    tables: Tables,
    word: numpy.ndarray,
    links: numpy.ndarray,
    link: int,
    prefix: int,
    lemma: numpy.ndarray,
) -> int:
    """Spell the pieces up to `link` with their own accents, edit them, and return the length."""
    kind = links[link, KIND]
    size = links[link, END] - tables.kinds[kind, CUT] - prefix
    while links[link, END] > prefix:
        text, start = links[link, TEXT], links[links[link, PARENT], END]
        for place in range(start, links[link, END]):
            if text == NO_TEXT:
                lemma[place - prefix] = word[place]
            else:
                code = tables.letters[tables.offsets[text] + place - start]
                lemma[place - prefix] = tables.alphabet[code]
        link = links[link, PARENT]
    added, offsets = tables.kinds[kind, ADDED], tables.replacement_offsets
    for place in range(offsets[added], offsets[added + 1]):
        lemma[size] = tables.replacement_letters[place]
        size += 1
    return size
