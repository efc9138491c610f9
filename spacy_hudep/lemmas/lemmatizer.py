"""A trained lemmatizer: suffix rules, their ranker, spellings and a dictionary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from .arrays import CAPITALS, POS, TAG, Tables, Words, new_workspace
from .casing import true_case
from .edits import apply_edit, fold
from .ranker import choose_edits
from .table import kind_of, offsets_of, to_letters
from .words import LONGEST_WORD, Settings, Word

_HAS_LETTER = re.compile(r"[^\W\d_]").search
_ADDRESS = re.compile(r"://|^www\.|@|^#|^/.*/|\.[a-z]{2,4}/|\\", re.IGNORECASE).search
_DIGIT = re.compile("[1-9]")


@dataclass
class Lemmatizer:
    settings: Settings
    tables: Tables
    replacements: list[str]
    # A lower-case lemma, and how it is usually written.
    spellings: dict[str, str] = field(default_factory=dict)
    # The training words that the rules get wrong: lower-case form, then `dictionary_key`, lemma.
    dictionary: dict[str, dict[str, str]] = field(default_factory=dict)

    def __call__(self, words: Sequence[Word]) -> list[str]:
        """Each word's lemma, which is empty only if its form is."""
        lemmas = [word[0] for word in words]
        places = list(compress(range(len(words)), map(can_inflect, lemmas)))
        if not places:
            return lemmas
        chosen = np.empty(len(places), np.int64)
        encoded = encode([words[place] for place in places], self.settings)
        choose_edits(self.tables, encoded, new_workspace(), chosen)
        replacements, dictionary = self.replacements, self.dictionary
        for place, edit in zip(places, chosen.tolist(), strict=True):
            lemma = form = lemmas[place]
            if edit:
                lemma = apply_edit(form, edit, replacements)
            if not form.islower():
                lemma, form = self._recase(lemma, words[place]), form.lower()
            if form in dictionary:
                lemma = dictionary[form].get(self.dictionary_key(words[place]), lemma)
            lemmas[place] = lemma
        return lemmas

    def dictionary_key(self, word: Word) -> str:
        form = word.form if word.form.islower() else self._recase(word.form, word)
        return f"{form} {word.pos} {word.features if self.settings.morphology else ''}"

    def _recase(self, text: str, word: Word) -> str:
        form, pos, _, initial = word
        initial = initial and self.settings.lowercase_initial
        if self.settings.true_case:
            return true_case(text, form, pos, initial, self.spellings)
        return text.lower() if initial and pos != "PROPN" else text


def can_inflect(form: str) -> bool:
    """False for punctuation, bare numbers, addresses, and strings too long to be words."""
    return len(form) <= LONGEST_WORD and (
        form.isalpha() or (_HAS_LETTER(form) is not None and _ADDRESS(form) is None)
    )


def encode(words: Sequence[Word], settings: Settings) -> Words:
    """At least one word, as compiled code reads them."""
    forms, tags, features, initials = zip(*words, strict=True)
    classes = np.empty((len(words), 3), np.int64)
    classes[:, POS] = list(map(kind_of, tags))
    classes[:, TAG] = list(map(kind_of, tags, features)) if settings.morphology else classes[:, POS]
    # 0 for no capitals, 1 for capitals inside a sentence, 2 at its start.
    start = 2 if settings.lowercase_initial else 1
    classes[:, CAPITALS] = [
        0 if form.islower() else start if initial else 1
        for form, initial in zip(forms, initials, strict=True)
    ]
    return Words(to_letters(rule_spelling("".join(forms), settings)), offsets_of(forms), classes)


def rule_spelling(text: str, settings: Settings) -> str:
    """The text as the rules see it, letter for letter: 2021-BEN is 0000-ben."""
    return _DIGIT.sub("0", fold(text)) if settings.mask_digits else fold(text)
