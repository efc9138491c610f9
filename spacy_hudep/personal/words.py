"""A text's words in a row, with what the rules for names ask about their surroundings."""

import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable
from itertools import accumulate, compress

from .name_words import HEAD, LONGEST_WORD, NameWord, describe
from .text import Find, Text, fold

_split = re.compile(r"([^\W\d_]+(?:[-'’][^\W\d_]+)*)").split
_SENTENCE_START = re.compile(r"(?:[.!?…:]\s|[\n\t|•*>–„\"(\]-])[\W\d_]{0,20}$")
_LONGEST_BODY_NAME = 5
_NOTHING = NameWord(("",), is_function_word=True)
_INITIAL = re.compile(r"[A-ZÁÉÍÓÖŐÚÜŰ]|[CZ][sS]|[GLNT][yY]|S[zZ]|Dzs")


class WordRow:
    """`gaps[i]` is what stands before word `i`, and the last gap is what ends the text."""

    def __init__(self, text: Text) -> None:
        parts = _split(text.spelled)
        self.text = text
        self.words, self.gaps = parts[1::2], parts[::2]
        bounds = list(accumulate(map(len, parts)))
        self.starts, self.ends = bounds[:-1:2], bounds[1::2]
        self._types = list(set(self.words))
        self._folded = fold(" ".join(self._types)).split()

    def __getitem__(self, index: int) -> NameWord:
        word = self.spelling(index)
        return describe(word) if 0 < len(word) <= LONGEST_WORD else _NOTHING

    def matching(self, pattern: re.Pattern[str]) -> Iterable[int]:
        """The words whose folded spelling the pattern matches."""
        return self._places(compress(self._types, map(pattern.fullmatch, self._folded)))

    def where(
        self, test: Callable[[str, NameWord], object], heads: Container[str]
    ) -> Iterable[int]:
        """The words that pass the test, which runs once for each distinct word.

        Describing a word is slow, so one in lower case is tried only if it begins like a name.
        """
        return self._places(
            word
            for word, folded in zip(self._types, self._folded, strict=True)
            if (folded[:HEAD] in heads or folded[: HEAD - 1] in heads or word[0].isupper())
            and len(word) <= LONGEST_WORD
            and test(word, describe(word))
        )

    def _places(self, words: Iterable[str]) -> Iterable[int]:
        chosen = set(words)
        return (
            compress(range(len(self.words)), map(chosen.__contains__, self.words)) if chosen else ()
        )

    def within(self, find: Find) -> range:
        return range(bisect_left(self.starts, find.start), bisect_left(self.starts, find.end))

    def spelling(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def is_capitalised(self, index: int) -> bool:
        return self.spelling(index)[:1].isupper()

    def is_initial(self, index: int) -> bool:
        return bool(_INITIAL.fullmatch(self.spelling(index))) and self.gaps[index + 1][:1] == "."

    def follows_closely(self, index: int) -> bool:
        """Whether no more than a space, or an initial's dot, parts the word from the one before."""
        if not 0 < index < len(self.words):
            return False
        gap = self.gaps[index]
        return gap in (" ", "  ") or (gap in (".", ". ") and self.is_initial(index - 1))

    def may_be_name(self, index: int) -> bool:
        known = self[index]
        if known.is_role:
            # Some roles are surnames too: Úr Henrik.
            is_named = self.follows_closely(index + 1) and self[index + 1].given
            return bool(known.is_surname and is_named and self.opens_sentence(index))
        return not known.is_function_word or self.is_initial(index)

    def is_in_body_name(self, index: int) -> bool:
        """Whether the capitalised words from here on name a company or an institution."""
        for place in range(index, min(index + _LONGEST_BODY_NAME, len(self.words))):
            if place > index and not self.follows_closely(place):
                break
            # In `Péter iskolába megy`, the next word is no part of a name.
            is_joined = self.is_capitalised(place) == self.is_capitalised(index)
            if self[place].is_body:
                return is_joined and (self.is_capitalised(place) or len(self.words[place]) <= 4)
            if self[place].is_inflected or not (is_joined or self.words[place] == "és"):
                break
        return self[index - 1].folded == "szent" and self.follows_closely(index)

    def has_telling_capital(self, index: int) -> bool:
        """Whether it has a capital that neither its place nor text all in capitals explains."""
        if not self.is_capitalised(index) or self.opens_sentence(index):
            return False
        return not (self.words[index].isupper() and self.spelling(index - 1).isupper())

    def opens_sentence(self, index: int) -> bool:
        """Whether its place alone would give the word a capital."""
        return index == 0 or bool(_SENTENCE_START.search(self.gaps[index][-22:]))
