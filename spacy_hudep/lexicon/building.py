"""Packing pieces of words into a lexicon."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy
import srsly

from .arrays import ABSENT, FIRST_SUFFIX_GROUP, FIRST_VALUE, INHERITED, LONGEST_WORD
from .lexicon import FORMAT_VERSION, Lexicon, unaccented

# Pairs of a field and its value. The empty value takes away that of an earlier piece.
Label = tuple[tuple[str, str], ...]
_MOST_LETTERS = 128  # With their unaccented forms, they must fit into a byte.


class Piece(NamedTuple):
    """A prefix, a stem or a suffix, in lower case. `arrays` explains the terms."""

    text: str
    group: int
    next_class: int  # a bit for each group
    lemma: str | None  # what stands for the text in the lemma; None for an ending
    label: Label = ()
    traits: int = 0
    lists: frozenset[str] = frozenset()


def build_lexicon(pieces: Iterable[Piece], first_classes: Sequence[int]) -> Lexicon:
    """`first_classes` are `AT_START`, `AT_JOINT` and `AT_HYPHEN`, distinct and not empty.

    A piece is left out if it is overlong or has a letter that hardly any other has.
    """
    pieces = [piece for piece in pieces if len(piece.lemma or piece.text) <= LONGEST_WORD]
    common = Counter("".join(piece.text for piece in pieces)).most_common(_MOST_LETTERS - 1)
    alphabet = {"\0"} | {form for letter, _ in common for form in (letter, unaccented(letter))}
    classes = {mask: number for number, mask in enumerate([*first_classes, 0])}
    labels: dict[Label, int] = {(): 0}
    name_lists: dict[frozenset[str], int] = {frozenset(): 0}
    replacements = {"": 0}
    # For each text and each kind but for its group, a bit for each group that has such a piece.
    by_text: dict[tuple[bool, str], dict[tuple[int, ...], int]] = defaultdict(dict)
    for text, group, next_class, lemma, label, traits, lists in pieces:
        if text and alphabet.issuperset(text):
            cut, added = 0, -1
            if lemma is not None:
                kept = len(text) if lemma.startswith(text) else len(commonprefix((text, lemma)))
                cut, added = len(text) - kept, _number(replacements, lemma[kept:])
            numbers = (_number(classes, next_class), _number(labels, label))
            kind = (*numbers, cut, added, traits, _number(name_lists, lists))
            own = by_text[group >= FIRST_SUFFIX_GROUP, text]
            own[kind] = own.get(kind, 0) | 1 << group

    letters = "".join(sorted(alphabet))
    without_accents = str.maketrans(letters, "".join(map(unaccented, letters)))
    keys = sorted(by_text, key=lambda key: (key[0], key[1].translate(without_accents), key[1]))
    texts = [text for _, text in keys]
    codes = "".join(texts).translate({ord(letter): code for code, letter in enumerate(letters)})
    # Pieces that differ in their group alone become one, in a new group: `-t` comes in dozens.
    groups = {1 << group: group for group in range(FIRST_SUFFIX_GROUP)}
    kinds: dict[tuple[int, ...], int] = {(0,) * 7: 0}
    piece_kinds = [
        _number(kinds, (_number(groups, mask), *kind))
        for key in keys
        for kind, mask in by_text[key].items()
    ]
    fields = _fields(labels)
    list_names = sorted(frozenset().union(*name_lists))
    saved = {
        "format": FORMAT_VERSION,
        "alphabet": letters,
        "letters": numpy.frombuffer(codes.encode("latin-1"), numpy.uint8),
        "stems": sum(not is_suffix for is_suffix, _ in keys),
        "lengths": _narrow(list(map(len, texts))),
        "piece_counts": _narrow([len(by_text[key]) for key in keys]),
        "pieces": _narrow(piece_kinds),
        "kinds": numpy.array(
            list(kinds), numpy.int32
        ).T.copy(),  # A column at a time compresses better.
        "classes": _admitted(classes, groups),
        "fields": fields,
        "labels": numpy.array([_encode(label, fields) for label in labels], numpy.uint8),
        "replacements": list(replacements),
        "list_names": list_names,
        "name_lists": numpy.array(
            [[name in own for name in list_names] for own in name_lists], bool
        ),
    }
    return Lexicon.from_bytes(zlib.compress(srsly.msgpack_dumps(saved)))


def _number(numbers: dict[Any, int], key: Hashable) -> int:
    return numbers.setdefault(key, len(numbers))


def _admitted(classes: Iterable[int], groups: Collection[int]) -> numpy.ndarray:
    rows = [[mask & group > 0 for group in groups] for mask in classes]
    return numpy.packbits(rows, axis=1, bitorder="little")


def _narrow(numbers: list[int]) -> numpy.ndarray:
    return numpy.array(numbers, numpy.min_scalar_type(max(numbers)))


def _fields(labels: Iterable[Label]) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {"POS": []}
    for field, value in sorted({pair for label in labels for pair in label if pair[1]}):
        fields.setdefault(field, []).append(value)
    return fields


def _encode(label: Label, fields: dict[str, list[str]]) -> list[int]:
    codes = dict.fromkeys(fields, INHERITED)
    for field, value in label:
        if field in fields:
            codes[field] = fields[field].index(value) + FIRST_VALUE if value else ABSENT
    return list(codes.values())
