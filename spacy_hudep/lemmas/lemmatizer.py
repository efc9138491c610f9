"""A trained lemmatizer: suffix rules, their ranker, spellings and a dictionary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_hudep.lemmas.casing import true_case
from spacy_hudep.lemmas.edits import apply_edit, fold
from spacy_hudep.lemmas.search import LONGEST_WORD, Tables, Words, choose_edits, new_workspace
from spacy_hudep.lemmas.table import kind_of, offsets_of, to_letters
from spacy_hudep.lemmas.words import Settings, Word

_HAS_LETTER = re.compile(r"[^\W\d_]").search
_ADDRESS = re.compile(r"://|^www\.|@|^#|^/.*/|\.[a-z]{2,4}/|\\", re.IGNORECASE).search


@dataclass
class Lemmatizer:
    settings: Settings
    replacements: list[str]
    tables: Tables
    # A lower-case lemma, and how it is usually written.
    spellings: dict[str, str] = field(default_factory=dict)
    # Only the words of the training data that the rules get wrong, by `dictionary_key`.
    dictionary: dict[str, str] = field(default_factory=dict)

    def __call__(self, words: Sequence[Word]) -> list[str]:
        """Each word's lemma, which is empty only if its form is."""
        lemmas = self.apply_rules(words)
        look_up, key = self.dictionary.get, self.dictionary_key
        return [look_up(key(word), lemma) for word, lemma in zip(words, lemmas, strict=True)]

    def apply_rules(self, words: Sequence[Word]) -> list[str]:
        lemmas = [word[0] for word in words]
        places = [place for place, form in enumerate(lemmas) if can_inflect(form)]
        inflected = [words[place] for place in places]
        chosen = np.empty(len(places), np.int64)
        choose_edits(self.tables, encode(inflected, self.settings), new_workspace(), chosen)
        for place, word, edit in zip(places, inflected, chosen.tolist(), strict=True):
            lemma = apply_edit(word[0], edit, self.replacements) if edit else word[0]
            lemmas[place] = lemma if word[0].islower() else self._recase(lemma, word)
        return lemmas

    def dictionary_key(self, word: Word) -> str:
        form, pos, features, _ = word
        if not form.islower():
            form = self._recase(form, word)
        return f"{form}\t{pos}\t{features}" if self.settings.morphology else f"{form}\t{pos}"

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
    """The words as compiled code reads them."""
    forms = [word[0] for word in words]
    letters, offsets = to_letters(rule_spelling("".join(forms), settings)), offsets_of(forms)
    classes = [
        (kind_of(pos, features) if settings.morphology else kind_of(pos), kind_of(pos),
         0 if form.islower() else 1 + (initial and settings.lowercase_initial))
        for form, pos, features, initial in words
    ]
    return Words(letters, offsets, np.array(classes, np.int64).reshape(-1, 3))


def rule_spelling(text: str, settings: Settings) -> str:
    """The text as the rules see it, letter for letter: 2021-BEN is 0000-ben."""
    return re.sub("[1-9]", "0", fold(text)) if settings.mask_digits else fold(text)
