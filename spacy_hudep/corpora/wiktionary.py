"""Wiktionary's inflected forms, as SIGMORPHON 2022 split them, and the words that they teach."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..layers.spellings import fold
from ..lexicon.arrays import COMPOUND, FINAL, GUESSED, NAME, RESTORED, STEM, SUBSTANDARD
from ..lexicon.building import Piece, build_lexicon
from .dictionary_pieces import FIRST_CLASSES, Grammar
from .dictionary_tags import NOUN, PROPER_NOUN, VERB

FOLDER = Path("2022SegmentationST/data")
TRAINING_FILE = "hun.word.dev.tsv"
_INFLECTED_ONLY = "100"
# Wiktionary takes participles, converbs and verbal nouns for inflections, unlike the treebank.
_MAKES_A_LEMMA = re.compile("v[aeáé]n?|[óő]|andó|endő|[áé]s").fullmatch
# The dictionary's flags for all endings of one harmony: back, front, and front rounded.
_NOMINAL_FLAGS = ("UAK$QSsmôÏÒÕÖÙ", "VBLRTtnòÐÓÕ×", "WCMRTtÝòÞÔÕØ")
_VERB_FLAGS = ("Oo£«", "Ee¤¬", "Pp¤\xad")


def read_forms(path: Path) -> list[tuple[str, str]]:
    """Each form that is a stem and endings alone, with that stem, its lemma."""
    return [(form, morphemes[0]) for form, morphemes in _read(path)]


def read_lemmas(path: Path) -> list[tuple[str, str]]:
    """Those of them that have the same lemma by our conventions."""
    return [(form, parts[0]) for form, parts in _read(path) if not _MAKES_A_LEMMA(parts[-1])]


def _read(path: Path) -> Iterator[tuple[str, list[str]]]:
    for line in path.read_text("utf-8").splitlines():
        form, morphemes, kind = line.split("\t")
        if kind == _INFLECTED_ONLY and " " not in form:
            yield form, morphemes.split(" @@")


def missing_words(grammar: Grammar, forms: Iterable[tuple[str, str]]) -> Iterator[Piece]:
    """The lemma of each form that the dictionary lacks, with the endings of that form's harmony."""
    lexicon, endings = build_lexicon(grammar.pieces, FIRST_CLASSES), defaultdict(list)
    for piece in grammar.pieces:
        if piece.lemma is None:
            endings[piece.text].append(piece)

    def spells(piece: Piece, text: str) -> bool:
        rest = text[len(piece.text) :]
        if not text.startswith(piece.text) or not rest:
            return text == piece.text and piece.traits & FINAL > 0
        following = (one for size in range(len(rest)) for one in endings.get(rest[: size + 1], ()))
        return any(piece.next_class >> one.group & 1 and spells(one, rest) for one in following)

    for form, lemma in forms:
        unsure = GUESSED | RESTORED | COMPOUND | (NAME if form.islower() else 0)
        known = (reading.traits for reading in lexicon.readings(form))
        if len(lemma) < 3 or any(traits & STEM and not traits & unsure for traits in known):
            continue
        nominal = NOUN if lemma.islower() else PROPER_NOUN
        for own in lexicon.readings(lemma):
            if own.lemma == lemma and "Case" in own.features and not own.traits & unsure:
                nominal = own.features
        choices = [(nominal, flags) for flags in _NOMINAL_FLAGS]
        for features, flags in choices + [(VERB, flags) for flags in _VERB_FLAGS]:
            pieces = list(grammar.word(lemma, lemma, features, flags, SUBSTANDARD))
            if any(spells(piece, fold(form)) for piece in pieces):
                yield from pieces
                break
