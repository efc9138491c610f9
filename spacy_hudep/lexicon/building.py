"""Packing pieces of words into a lexicon."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np
import srsly

from .arrays import ABSENT, FIRST_VALUE, INHERITED, LONGEST_WORD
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
    """`first_classes` are `AT_START`, `AT_JOINT` and `AT_HYPHEN`, which must differ.

    A piece is left out if it is overlong or has a letter that hardly any other has.
    """
    pieces = [piece for piece in pieces if len(piece.lemma or piece.text) <= LONGEST_WORD]
    common = Counter("".join(piece.text for piece in pieces)).most_common(_MOST_LETTERS - 1)
    alphabet = {"\0"} | {form for letter, _ in common for form in (letter, unaccented(letter))}
    classes = {mask: number for number, mask in enumerate(first_classes)}
    labels: dict[Label, int] = {(): 0}
    name_lists: dict[frozenset[str], int] = {frozenset(): 0}
    replacements = {"": 0}
    kinds: dict[tuple[int, ...], int] = {(0,) * 7: 0}
    by_text: dict[str, dict[int, None]] = defaultdict(dict)
    for text, group, next_class, lemma, label, traits, lists in pieces:
        if text and alphabet.issuperset(text):
            cut, added = 0, -1
            if lemma is not None:
                kept = len(text) if lemma.startswith(text) else len(commonprefix((text, lemma)))
                cut, added = len(text) - kept, _number(replacements, lemma[kept:])
            numbers = (_number(classes, next_class), _number(labels, label))
            kind = (group, *numbers, cut, added, traits, _number(name_lists, lists))
            by_text[text][_number(kinds, kind)] = None

    letters = "".join(sorted(alphabet))
    without_accents = str.maketrans(letters, "".join(map(unaccented, letters)))
    texts = sorted(by_text, key=lambda text: (text.translate(without_accents), text))
    codes = "".join(texts).translate({ord(letter): code for code, letter in enumerate(letters)})
    fields = _fields(labels)
    list_names = sorted(frozenset().union(*name_lists))
    class_bytes = max(max(classes).bit_length(), max(kind[0] for kind in kinds)) // 8 + 1
    saved = {
        "format": FORMAT_VERSION,
        "alphabet": letters,
        "letters": np.frombuffer(codes.encode("latin-1"), np.uint8),
        "lengths": _narrow(list(map(len, texts))),
        "piece_counts": _narrow([len(by_text[text]) for text in texts]),
        "pieces": _narrow([kind for text in texts for kind in by_text[text]]),
        "kinds": np.array(list(kinds), np.int32).T.copy(),  # A column at a time compresses better.
        "classes": np.array(
            [list(mask.to_bytes(class_bytes, "little")) for mask in classes], np.uint8
        ),
        "fields": fields,
        "labels": np.array([_encode(label, fields) for label in labels], np.uint8),
        "replacements": list(replacements),
        "list_names": list_names,
        "name_lists": np.array([[name in own for name in list_names] for own in name_lists], bool),
    }
    return Lexicon.from_bytes(zlib.compress(srsly.msgpack_dumps(saved)))


def _number(numbers: dict[Any, int], key: Hashable) -> int:
    return numbers.setdefault(key, len(numbers))


def _narrow(numbers: list[int]) -> np.ndarray:
    return np.array(numbers, np.min_scalar_type(max(numbers)))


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
