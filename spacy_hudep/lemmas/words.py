"""What the lemmatizer is told about a word, and the settings that say what it makes of that."""

from dataclasses import dataclass
from typing import NamedTuple

# A longer token is no word, and is its own lemma.
LONGEST_WORD = 64


class Word(NamedTuple):
    form: str
    pos: str = ""
    features: str = ""
    initial: bool = False  # the first word of its sentence, not counting punctuation
    unaccented: bool = False  # its sentence was typed without accents
    alone: bool = False  # it is the whole text, as a search query is


# A word less its form.
Context = tuple[str, str, bool, bool, bool]


class Pair(NamedTuple):
    word: Word
    lemma: str
    frequency: int


@dataclass(frozen=True)
class Settings:
    # The three changes that Orosz et al. (2022) made to the CST rules.
    mask_digits: bool = True
    lowercase_initial: bool = True
    most_frequent: bool = True
    # Refinements.
    prefixes: bool = True
    morphology: bool = True
    ranking: bool = True
    true_case: bool = True
    dictionary: bool = True
    derived_forms: bool = True


REFINEMENTS = ("prefixes", "morphology", "ranking", "true_case", "dictionary", "derived_forms")


def without_preverb_marker(form: str, lemma: str) -> str:
    """The treebank's meg+tud is megtud, but C++ stays."""
    return lemma if "+" in form else lemma.replace("+", "")
