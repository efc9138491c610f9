"""A trained lemmatizer: a lexicon if any, suffix rules, spellings and a dictionary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..lexicon.lexicon import fold, to_letters
from .arrays import CAPITALS, POS, TAG, Tables, Words, new_workspace
from .casing import true_case, with_capitals
from .edits import apply_edit
from .known_words import KnownWords
from .ranker import choose_edits
from .reading_ranker import COMMON_WORD, LACKS_ACCENTS, ONLY_A_NAME, UNKNOWN
from .table import kind_of, offsets_of
from .words import LONGEST_WORD, Context, Settings, Word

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
    known_words: KnownWords | None = None

    def __call__(self, words: Sequence[Word]) -> list[str]:
        """Each word's lemma, which is empty only if its form is."""
        return self.analyse([word.form for word in words], [word[1:] for word in words])[0]

    def analyse(
        self, forms: Sequence[str], contexts: Sequence[Context]
    ) -> tuple[list[str], list[int]]:
        """Each word's lemma, and the lexicon's verdict on it."""
        if self.known_words and forms:
            lemmas, verdicts = self.known_words(forms, contexts)
        else:
            lemmas, verdicts = list(forms), [UNKNOWN] * len(forms)
        dictionary, words = self.dictionary, {}
        for place, form in enumerate(forms):
            # Most words are done by now.
            if verdicts[place] and form.islower() and form.isalpha() and form not in dictionary:
                continue
            if can_inflect(form):
                words[place] = Word(form, *contexts[place])
            else:
                lemmas[place] = form
        if unknown := [place for place in words if not verdicts[place]]:
            edits = np.empty(len(unknown), np.int64)
            encoded = encode([words[place] for place in unknown], self.settings)
            choose_edits(self.tables, encoded, new_workspace(), edits)
            for place, edit in zip(unknown, edits.tolist(), strict=True):
                form = forms[place]
                lemmas[place] = apply_edit(form, edit, self.replacements) if edit else form
        for place, word in words.items():
            form, lemma, verdict = word[0], lemmas[place], verdicts[place]
            if not form.islower():
                lemma = self._recase(
                    with_capitals(lemma, form) if verdict else lemma, word, verdict
                )
                form = form.lower()
            if form in dictionary and not word.unaccented:
                lemma = dictionary[form].get(self.dictionary_key(word), lemma)
            lemmas[place] = lemma
        return lemmas, verdicts

    def dictionary_key(self, word: Word) -> str:
        form = word.form if word.form.islower() else self._recase(word.form, word, UNKNOWN)
        return f"{form} {word.pos} {word.features if self.settings.morphology else ''}"

    def _recase(self, text: str, word: Word, verdict: int) -> str:
        pos = "PROPN" if verdict == ONLY_A_NAME and word.pos != "ADJ" else word.pos
        initial = word.initial and self.settings.lowercase_initial
        if not self.settings.true_case:
            return text.lower() if initial and pos != "PROPN" else text
        first = text.partition("-")[0].lower()
        is_common = verdict in (COMMON_WORD, LACKS_ACCENTS) and "-" not in text
        usual = self.spellings.get(first, first if is_common else None)
        return true_case(text, word.form, pos, initial, usual)


def can_inflect(form: str) -> bool:
    """False for punctuation, bare numbers, addresses, and strings too long to be words."""
    return len(form) <= LONGEST_WORD and (
        form.isalpha() or (_HAS_LETTER(form) is not None and _ADDRESS(form) is None)
    )


def encode(words: Sequence[Word], settings: Settings) -> Words:
    """At least one word, as compiled code reads them."""
    forms, tags, features, initials, _ = zip(*words, strict=True)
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
