"""From the names found in a document to all their other forms in it."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from .name_cues import has_title_after
from .name_words import HEAD, NameWord, agrees, further_stems
from .register import Register
from .text import Find
from .words import WordRow

_SHORTEST_STEM = 3
_SHORTEST_USER_NAME = 8


def spread_names(
    row: WordRow, mentions: Iterable[range], emails: Iterable[Find], register: Register
) -> Iterator[int]:
    """The words that are those names inflected, in any letter case, with or without accents."""
    # By folded stem, its accents as far as they are known.
    spellings = {stem: stem for email in emails for stem in _owner_of(row, email)}
    in_lower_case: set[str] = set()
    for mention in mentions:
        # One word that opens a sentence is too often the recognizer's mistake.
        first = mention.start
        is_sure = len(mention) > 1 or row.has_telling_capital(first) or has_title_after(row, first)
        for index in mention:
            word = row.spelling(index).lower()
            if len(mention) > 1 and _is_short_name(row, index):
                spellings[row[index].folded] = word
            for stem in _name_stems(row[index], is_last=index == mention[-1]):
                spellings[stem] = word[: len(stem)] if "-" not in word else stem
                if not row[index].is_ordinary and (is_sure or not row.is_capitalised(index)):
                    in_lower_case.add(stem)

        # In user names and file names: zubortacita85.
        for first_word, second_word in permutations(mention[:3], 2):
            joined = row[first_word].folded + row[second_word].folded
            if len(joined) >= _SHORTEST_USER_NAME:
                spellings[joined] = joined
                in_lower_case.add(joined)

    def is_form(word: str, known: NameWord) -> bool:
        if known.is_role or known.is_function_word:
            return False
        if word[0].isupper():
            stems = (*known.stems, *further_stems(word))
            return any(stem in spellings or register.has_name(stem) for stem in stems)
        return any(stem in spellings and agrees(word, spellings[stem]) for stem in known.stems)

    forms = set(row.where(is_form, {stem[:HEAD] for stem in spellings}))
    for index in forms:
        # In lower case, `nagy` and `király` are names only in `nagy anna` or `király úr`.
        if (
            row.is_capitalised(index)
            or not in_lower_case.isdisjoint(row[index].stems)
            or has_title_after(row, index)
            or (
                index - 1 in forms
                and row.follows_closely(index)
                and not row.is_capitalised(index - 1)
            )
            or (
                index + 1 in forms
                and row.follows_closely(index + 1)
                and not row.is_capitalised(index + 1)
            )
        ):
            yield index


def _is_short_name(row: WordRow, index: int) -> bool:
    """Li of Li Wei, but not Sz. of Sz. Anna."""
    word = row.spelling(index)
    is_word = row.is_initial(index) or row[index].is_function_word
    return len(word) < _SHORTEST_STEM and word[1:].islower() and word.istitle() and not is_word


def _name_stems(known: NameWord, *, is_last: bool) -> Iterator[str]:
    """Only a name's last word has an ending. Each half of a double name counts too."""
    if known.is_function_word or known.is_role:
        return
    for stem in known.stems if is_last or known.is_married else [known.folded]:
        # What is left when a supposed ending is cut off may be no name at all.
        is_guess = stem != known.folded and not known.is_listed
        for part in {stem, *stem.split("-")}:
            if len(part) >= _SHORTEST_STEM + is_guess:
                yield part


def _owner_of(row: WordRow, email: Find) -> list[str]:
    """The names in `halmos.rita@example.com`, but not the words of `iroda@example.com`."""
    sign = row.text.folded.find("@", email.start, email.end)
    words = [row[index] for index in row.within(email._replace(end=sign))]
    is_name = any(word.given for word in words)
    return [word.folded for word in words if is_name and len(word.folded) >= _SHORTEST_STEM]
