"""Deciding from the context whether a dot is part of an abbreviation, an ordinal or a date."""

import re
from itertools import compress

from .abbreviations import (
    ABBREVIATIONS,
    AMBIGUOUS,
    MONTHS,
    ORDINAL_HEADS,
    SENTENCE_OPENERS,
    UNITS,
)
from .numerals import is_roman

# 12, 3.1, 2019–2020, 15/2019, 6:519, 12/A, 2019.XII.5; but not 3,5 or 12%
_MAY_BE_ORDINAL = re.compile(r"(?:[\dA-Z]+\.?[-–/.:])*\d{1,4}|\d+/[A-Za-z]").fullmatch
_DATE = re.compile(r"(?:\d{4}[./-])(?:\d\d?|[IVX]+)\.\d\d?(?:\.?[-–]\d\d?)?").fullmatch
_DAY = re.compile(r"(?:\d\d?\.?[-–])?[0-3]?\d").fullmatch
_YEAR_OR_MONTH = re.compile(r"(?:\d{4}|[01]?\d|[IVX]{1,4})\.").fullmatch
_ITEM_NUMBER = re.compile(r"\d\d?(?:\.\d\d?)*").fullmatch
_SMALL_ROMAN = re.compile(r"(?:[IVX]+\.?[-–/])?[IVX]+|i[ivx]|iii|vii+").fullmatch
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}").fullmatch
_HAS_VOWEL = re.compile("[aeiouyáéíóöőúüű]|[^a-z]").search
_SECTION = re.compile(r"\d[\d:/A-Z]*\.?§|§").match
_BEFORE_ITEM = frozenset(["", ".", "!", "?", "...", "…", ":", ";", "•", "*"])
_DASHES = ("-", "–", "—")
# A footnote mark and the word after it fit in so many tokens, as does "12. §".
_WINDOW = 8


def attach_final_dots(words: list[str], spaces: list[str]) -> None:
    """Join each dot that the scanner cut off to the token before it, if it belongs there."""
    joined = False
    last_item = 0
    dot = 0
    for _ in range(words.count(".") - (words[:1] == ["."])):
        dot = words.index(".", dot + 1)
        word = words[dot - 1]
        if spaces[dot - 1] or _is_plain_word(word):
            continue
        before = _before(words, dot - 1)
        after = _after(words, dot)
        if _is_list_item(word, before, after, last_item, _opens_line(words, dot - 1)):
            last_item = int(word) if word.isdecimal() else last_item
        elif not _owns_dot(word, before, after):
            continue
        # Kft.-t, 1990.-1995: the token goes on after its dot.
        last = dot
        if not spaces[dot] and after and words[dot + 1] in _DASHES[:2]:
            if not spaces[dot + 1] and len(after) > 1 and _is_ending(words[dot + 2], word):
                last = dot + 2
            elif words[dot + 1] == "-" and spaces[dot + 1]:
                last = dot + 1
        # Emptied places are dropped at the end, since deleting each would take quadratic time.
        words[dot - 1 : last + 1] = [""] * (last - dot + 1) + ["".join(words[dot - 1 : last + 1])]
        joined = True
    if joined:
        spaces[:] = compress(spaces, words)
        words[:] = filter(None, words)


def _is_plain_word(word: str) -> bool:
    """A quick answer for most sentence ends, and for tokens too long to be worth a look."""
    if len(word) > 4 and word.isalpha() and word.islower():
        return word not in ABBREVIATIONS and not word.endswith("tv")
    return len(word) > 30 or not word[-1].isalnum()


def _is_ending(word: str, stem: str) -> bool:
    if stem[-1].isdigit() and word.lower().partition("-")[0] in UNITS:  # 500.-Ft
        return False
    return word[0].isalnum() and (not word.istitle() or word[0].isdigit() or is_roman(word))


def _ends_paragraph(blank: str) -> bool:
    return blank.count("\n") > 1 or blank.count("\r") > 1 or "\u2029" in blank


def _before(words: list[str], index: int) -> str:
    """The visible token before this one, or "" at the start of a paragraph."""
    for word in reversed(words[max(index - _WINDOW, 0) : index]):
        if word.strip():
            return word
        if _ends_paragraph(word):
            break
    return ""


def _after(words: list[str], index: int) -> list[str]:
    """The next few visible tokens of the paragraph, less a footnote mark such as [4]."""
    visible = []
    for word in words[index + 1 : index + 1 + 2 * _WINDOW]:
        if not word.isspace():
            visible.append(word)
        elif _ends_paragraph(word):
            break
    return visible[3:] if visible[:3:2] == ["[", "]"] else visible


def _opens_line(words: list[str], index: int) -> bool:
    return index > 0 and ("\n" in words[index - 1] or "\r" in words[index - 1])


def _is_list_item(
    word: str, before: str, after: list[str], last_item: int, opens_line: bool
) -> bool:
    if not after or not _ITEM_NUMBER(word):
        return False
    # After a colon the number may as well be a result: "A helyes válasz: 12. Ezt kevesen tudták."
    if before in _BEFORE_ITEM and (before != ":" or opens_line or word == "1"):
        return True
    # Wrapping puts any number at the start of a line, so it takes a sequence to make a list.
    if word.isdecimal():
        return (
            int(word) == last_item + 1
            and (opens_line or last_item > 0)
            or (word == "1" and opens_line)
        )
    return opens_line


def _owns_dot(word: str, before: str, after: list[str]) -> bool:
    if _MAY_BE_ORDINAL(word):
        return _is_ordinal(word, before.lower(), after)
    lower = word.lower()
    following = after[0] if after else ""
    opens_sentence = following[:1].isupper() and following.lower() in SENTENCE_OPENERS
    opens_sentence &= after[1:2] != ["."]  # A. is another initial
    if _SMALL_ROMAN(word):
        return not opens_sentence or before in _BEFORE_ITEM
    if lower in UNITS and before[:1].isdigit() and not before.endswith("."):
        return _goes_on(after) and not following[0].isdigit()
    if len(word) == 1 and word.isupper():
        return (bool(after) and not opens_sentence) or before.istitle() or before in _BEFORE_ITEM
    if len(word) == 1 or _INITIALS(word):
        return word.islower() and word != "ő" or len(word) > 1
    if lower in ABBREVIATIONS:
        # Two capitals are more often an acronym: KB, PL.
        is_acronym = len(word) == 2 and word.isupper() and lower not in ("dr", "rt", "bt")
        return not is_acronym or _goes_on(after)
    if word.istitle() and (lower.endswith("tv") or _SECTION("".join(after[:3]))):
        return len(word) <= 6 or lower.endswith("tv")  # the short name of a law
    if is_roman(word):  # CXII. törvény, but also CD and XL
        return _goes_on(after) or following.lower().startswith(ORDINAL_HEADS)
    if lower in AMBIGUOUS:
        return _goes_on(after) or (before[:1].isdigit() and before.endswith("."))  # 12. old.
    # An abbreviation that no list has gives itself away by its lack of vowels or by a comma.
    if word.isalpha() and not word.isupper():
        return following == "," or (not _HAS_VOWEL(lower) and _goes_on(after))
    return False


def _goes_on(after: list[str]) -> bool:
    """Whether what follows the dot cannot, or is unlikely to, open a sentence."""
    if not after:
        return False
    first = after[0][0]
    if first in "-–(" and len(after) > 1:
        return after[1][0].isdigit() or after[1].islower() or is_roman(after[1])
    return first.islower() or first.isdigit() or first in ",;:§/?!"


def _is_ordinal(number: str, before: str, after: list[str]) -> bool:
    if _DATE(number) or (_DAY(number) and (before in MONTHS or _YEAR_OR_MONTH(before))):
        return True
    if not after:
        return False
    following, lower = after[0], after[0].lower()
    is_dotted = after[1:2] == ["."]
    if before in ("a", "az"):
        return following.islower() or lower not in SENTENCE_OPENERS or is_dotted
    if following[0].isdigit():  # 2019. 03. 15., but "összesen 348. 2019-ben még kevesebb"
        return is_dotted or (len(number) == 4 and "." in following)
    if following[0].isupper():
        if (
            number[-4:].isdigit()
            and len(number) >= 4
            and (lower in MONTHS or lower + "." in MONTHS)
        ):
            return True
        return (is_dotted and is_roman(following)) or lower.startswith(ORDINAL_HEADS)
    if following in _DASHES and len(after) > 1:  # 3.-ban, 1990. – 1995., but "348. – mondta"
        return after[1][0].isdigit() or (following == "-" and len(after[1]) < 5)
    if following == ")":  # (12.), but "(összesen 348.)"
        return before == "(" or before.endswith(".")
    # Lower-cased text: large numbers are seldom ordinals before such a word.
    if len(number) > 2 and lower in SENTENCE_OPENERS and lower not in ("és", "vagy"):
        return after[1:2] == [")"]
    return _goes_on(after)
