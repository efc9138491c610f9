"""A trained lemmatizer: a lexicon if any, suffix rules, spellings and a dictionary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy

from ..layers.spellings import fold, offsets_of, to_letters
from .arrays import CAPITALS, POS, TAG, EncodedWords, RuleTables, new_workspace
from .casing import true_case, with_capitals
from .edits import apply_edit
from .known_words import KnownWords
from .ranker import choose_edits
from .reading_ranker import COMMON_WORD, KNOWN, LACKS_ACCENTS, ONLY_A_NAME, UNKNOWN, WITHOUT_ACCENTS
from .table import kind_of
from .words import LONGEST_WORD, Context, Settings, Word

_HAS_LETTER = re.compile(r"[^\W\d_]").search
_ADDRESS = re.compile(r"://|^www\.|@|^#|^/.*/|\.[a-z]{2,4}/|\\", re.IGNORECASE).search
_HAS_VOWEL = re.compile("[aáeéiíoóöőuúüű]").search
_UNACCENTED = Word._fields.index("unaccented") - 1
_LONGEST_SYMBOL = 3
_DIGIT = re.compile("[1-9]")


@dataclass
class Lemmatizer:
    settings: Settings
    tables: RuleTables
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
        # Most words are done by now.
        unfinished = [
            place
            for place, (form, verdict) in enumerate(zip(forms, verdicts, strict=True))
            if not (verdict and form.islower() and form.isalpha())
            or form in dictionary
            or (verdict == KNOWN and contexts[place][_UNACCENTED])
        ]
        for place in unfinished:
            if can_inflect(form := forms[place]):
                words[place] = Word(form, *contexts[place])
            else:
                lemmas[place] = form
        if unknown := [place for place in words if not verdicts[place]]:
            edits = numpy.empty(len(unknown), numpy.int64)
            encoded = encode([words[place] for place in unknown], self.settings)
            choose_edits(self.tables, encoded, new_workspace(), edits)
            for place, edit in zip(unknown, edits.tolist(), strict=True):
                form = forms[place]
                lemmas[place] = apply_edit(form, edit, self.replacements) if edit else form
        for place, word in words.items():
            form, lemma, verdict = word[0], lemmas[place], verdicts[place]
            if verdict and not form.islower():
                lemma = with_capitals(lemma, form)
            if word.unaccented and verdict <= KNOWN:
                lemma = "-".join(map(self._with_accents, lemma.split("-")))
            if not form.islower():
                lemma, form = self._recase(lemma, word, verdict), form.lower()
            if form in dictionary and (not word.unaccented or lemma.isascii()):
                lemma = dictionary[form].get(self.dictionary_key(word), lemma)
            lemmas[place] = lemma
        return lemmas, verdicts

    def dictionary_key(self, word: Word) -> str:
        form = word.form if word.form.islower() else self._recase(word.form, word, UNKNOWN)
        return f"{form} {word.pos} {word.features if self.settings.morphology else ''}"

    def _with_accents(self, text: str) -> str:
        """A lemma of the training text with the same letters, unless this is one itself."""
        key = text.lower()
        usual = key not in self.spellings and self._accented.get(key.translate(WITHOUT_ACCENTS))
        return with_capitals(usual, text) if usual else text

    @cached_property
    def _accented(self) -> dict[str, str]:
        # Of lemmas that fall together the first stays, in the order that a saved lemmatizer has.
        usual = sorted(self.spellings.values(), reverse=True)
        lemmas = (lemma for lemma in map(str.lower, usual) if not lemma.isascii())
        return {lemma.translate(WITHOUT_ACCENTS): lemma for lemma in lemmas}

    def _recase(self, text: str, word: Word, verdict: int) -> str:
        is_name = verdict == ONLY_A_NAME and (word.pos != "ADJ" or word.alone)
        if word.alone and self.known_words and verdict == UNKNOWN:  # Queries are seldom sentences.
            is_name = word.pos in ("NOUN", "ADJ")
        elif verdict and len(text) <= _LONGEST_SYMBOL and word.form.startswith(text + "-"):
            is_name = True  # D-re, Ny-ról
        pos = "PROPN" if is_name else word.pos
        initial = word.initial and self.settings.lowercase_initial
        if not self.settings.true_case:
            return text.lower() if initial and pos != "PROPN" else text
        first = text.partition("-")[0].lower()
        is_common = verdict in (COMMON_WORD, LACKS_ACCENTS) and "-" not in text
        usual = self.spellings.get(first, first if is_common and _HAS_VOWEL(first) else None)
        # Restored accents are no sign of an ending: MAV is MÁV, although BECSBEN is Bécs.
        is_bare = self.known_words and text.isupper() and len(text) == len(word.form)
        return true_case(text, text if is_bare else word.form, pos, initial, usual)


def can_inflect(form: str) -> bool:
    """False for punctuation, bare numbers, addresses, and strings too long to be words."""
    return len(form) <= LONGEST_WORD and (
        form.isalpha() or (_HAS_LETTER(form) is not None and _ADDRESS(form) is None)
    )


def encode(words: Sequence[Word], settings: Settings) -> EncodedWords:
    """At least one word, as compiled code reads them."""
    forms, tags, features, initials, *_ = zip(*words, strict=True)
    classes = numpy.empty((len(words), 3), numpy.int64)
    classes[:, POS] = list(map(kind_of, tags))
    classes[:, TAG] = list(map(kind_of, tags, features)) if settings.morphology else classes[:, POS]
    # 0 for no capitals, 1 for capitals inside a sentence, 2 at its start.
    start = 2 if settings.lowercase_initial else 1
    classes[:, CAPITALS] = [
        0 if form.islower() else start if initial else 1
        for form, initial in zip(forms, initials, strict=True)
    ]
    return EncodedWords(
        to_letters(rule_spelling("".join(forms), settings)), offsets_of(forms), classes
    )


def rule_spelling(text: str, settings: Settings) -> str:
    """The text as the rules see it, letter for letter: 2021-BEN is 0000-ben."""
    return _DIGIT.sub("0", fold(text)) if settings.mask_digits else fold(text)
