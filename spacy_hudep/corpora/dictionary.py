"""The Hungarian Hunspell dictionary (Németh and Godó), as analyses and paradigms.

Open classes are tagged as in UD Hungarian-Szeged. What only a sentence can tell is not: `-nak` is
always `Case=Dat`, `van` a VERB and a conjunction CCONJ, an adjective or participle may stand for a
noun, and adverbs and determiners lack features.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from ..layers.spellings import fold
from ..lexicon.arrays import (
    AT_JOINT,
    AT_START,
    DERIVED,
    FINAL,
    GUESSED,
    NAME,
    RARE,
    RESTORED,
    STEM,
    SUBSTANDARD,
)
from ..lexicon.building import Piece, build_lexicon
from ..lexicon.lexicon import Lexicon
from .dictionary_pieces import FIRST_CLASSES, Grammar
from .dictionary_repairs import repair
from .dictionary_tags import Features, to_tag
from .hunspell import read_hunspell

PATH = Path("dictionaries/hu_HU/hu_HU")
_MOST_PIECES = 5


class Analysis(NamedTuple):
    form: str
    lemma: str
    upos: str
    feats: str


def read_grammar(downloads: Path) -> Grammar:
    return Grammar(repair(read_hunspell(downloads / PATH)))


class Dictionary:
    """`downloads` is the folder with the corpora."""

    def __init__(self, downloads: Path) -> None:
        self.grammar = read_grammar(downloads)
        self._by_text: dict[str, list[Piece]] = defaultdict(list)
        self._by_lemma: dict[str, list[Piece]] = defaultdict(list)
        self._endings: dict[int, list[Piece]] = defaultdict(list)
        for piece in self.grammar.pieces:
            self._by_text[piece.text].append(piece)
            if piece.lemma is not None:
                self._by_lemma[piece.lemma].append(piece)
            elif piece.label:
                self._endings[piece.group].append(piece)

    @cached_property
    def lexicon(self) -> Lexicon:
        return build_lexicon(self.grammar.pieces, FIRST_CLASSES)

    def lemmas(self, upos: str) -> list[str]:
        """The listed words of a part of speech, without those that the dictionary derives."""
        listed = {
            piece.lemma
            for piece in self.grammar.pieces
            if piece.traits & STEM and piece.text == piece.lemma and ("POS", upos) in piece.label
        }
        return [*dict.fromkeys(e.text for e in self.grammar.entries if fold(e.text) in listed)]

    def analyses(self, form: str) -> list[Analysis]:
        """Every analysis of a correctly spelled word, those with the fewest derivations first.

        A name needs its capital, and a common word's lemma has none.
        """
        found = []
        for reading in sorted(self.lexicon.readings(form), key=lambda reading: reading.cost):
            is_name = reading.traits & NAME and not reading.traits & DERIVED
            is_known = reading.traits & STEM and not reading.traits & (GUESSED | RESTORED)
            if is_known and not (is_name and form.islower()):
                lemma = _spelled_like(reading.lemma, form) if is_name else reading.lemma
                found.append(Analysis(form, lemma, *to_tag(reading.features)))
        return list(dict.fromkeys(found))

    def paradigm(self, lemma: str, upos: str, rare: bool = False) -> list[Analysis]:
        """Every standard form of a listed, derived or compound word. A tag may have several.

        rare: also `-ék`, `-képp`, `-bbik` and archaic forms, whose tags more usual forms have.
        """
        wanted, unwanted = fold(lemma), SUBSTANDARD if rare else SUBSTANDARD | RARE
        # A compound inflects as its longest known last part does.
        for start in range(max(len(wanted) - 2, 1)):
            first_class = FIRST_CLASSES[AT_JOINT if start else AT_START]
            for size in range(1, _MOST_PIECES + 1):
                chains = self._chains(wanted, start, first_class, size)
                forms = [
                    form
                    for text, piece in chains
                    if ("POS", upos) in piece.label
                    for form in self._inflect(text, piece, {}, unwanted)
                ]
                if forms:
                    return self._analyses_of(lemma, forms)
        return []

    def _chains(
        self, lemma: str, start: int, next_class: int, size: int
    ) -> Iterator[tuple[str, Piece]]:
        """The text and last piece of each chain of so many pieces that gives the lemma's rest."""
        if size == 1:
            for piece in self._by_lemma.get(lemma[start:], ()):
                if next_class >> piece.group & 1:
                    yield lemma[:start] + piece.text, piece
            return
        for end in range(start + 1, len(lemma)):
            for piece in self._by_text.get(lemma[start:end], ()):
                if next_class >> piece.group & 1:
                    yield from self._chains(lemma, end, piece.next_class, size - 1)

    def _inflect(
        self, text: str, piece: Piece, features: Features, unwanted: int
    ) -> Iterator[tuple[str, Features]]:
        if piece.traits & unwanted:
            return
        features = features | dict(piece.label)
        if piece.traits & FINAL:
            yield text, features
            if features.get("Degree") == "Cmp":
                yield "leg" + text, features | {"Degree": "Sup"}
        groups = piece.next_class
        while groups:
            group = groups.bit_length() - 1
            groups ^= 1 << group
            for ending in self._endings.get(group, ()):
                yield from self._inflect(text + ending.text, ending, features, unwanted)

    def _analyses_of(self, lemma: str, forms: list[tuple[str, Features]]) -> list[Analysis]:
        spelled = ((_spelled_like(form, lemma), features) for form, features in forms)
        return sorted(
            {
                Analysis(form, lemma, *to_tag(features))
                for form, features in spelled
                if form not in self.grammar.misspellings
            }
        )


def _spelled_like(text: str, model: str) -> str:
    """The lower-case text with the capitals of a word that begins alike."""
    if model.islower():
        return text
    shared = len(commonprefix((text, fold(model))))
    return model[:shared] + text[shared:] if shared else text.capitalize()
