"""Deciding from the context whether a dot is part of an abbreviation, an ordinal or a date."""

import re
from itertools import compress

from .abbreviations import (
    ABBREVIATIONS,
    AMBIGUOUS,
    COMPANY_FORMS,
    MONTHS,
    ORDINAL_HEADS,
    SENTENCE_OPENERS,
    STREETS,
    UNITS,
    WRITTEN_IN_CAPITALS,
)
from .numerals import is_roman

# 12, 3.1, 2019–2020, 15/2019, 6:519, 12/A, 20a, 2019.XII.5; but not 3,5 or 12%
_MAY_BE_ORDINAL = re.compile(r"(?:[\dA-Z]+\.?[-–/.:])*\d{1,6}(?:/[A-Za-z]|[a-f])?").fullmatch
_DATE = re.compile(r"\d{4}[./-](?:\d\d?|[IVX]+)\.\d\d?(?:\.?[-–]\d\d?)?").fullmatch
_DAY = re.compile(r"(?:\d\d?\.?[-–])?[0-3]?\d").fullmatch
_YEAR_OR_MONTH = re.compile(r"(?:\d{4}|[01]?\d|[ivx]{1,4})\.").fullmatch
_ITEM_NUMBER = re.compile(r"\d\d?(?:\.\d\d?)*").fullmatch
_SMALL_ROMAN = re.compile(r"(?:[IVX]+\.?[-–/])?[IVX]+[a-f]?|[ivx]{2,5}").fullmatch
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}").fullmatch
_CONSONANTS = re.compile("[b-df-hj-np-tv-xz]+").fullmatch
_SECTION = re.compile(r"(?:\d[\d:/A-Z]*\.?)?§").match
_BEFORE_SENTENCE = frozenset(["", ".", "!", "?", "...", "…", ":", ";", "•", "*"])
_DASHES = ("-", "–", "—")
# So many tokens around a dot are enough to judge it, with a footnote mark and line breaks.
_WINDOW = 10


def attach_final_dots(words: list[str], spaces: list[str]) -> None:
    """Join each dot that the scanner cut off to the token before it, if it belongs there."""
    joined = False
    last_item = 0
    dot = 0
    for _ in range(words.count(".") - (words[:1] == ["."])):
        dot = words.index(".", dot + 1)
        word = words[dot - 1]
        if spaces[dot - 1] or _never_owns_dot(word):
            continue
        before, after = _before(words, dot - 1), _after(words, dot)
        opens_line = dot > 1 and ("\n" in words[dot - 2] or "\r" in words[dot - 2])
        if after and _is_list_item(word, before, opens_line, last_item):
            last_item = int(word) if word.isdecimal() else last_item
        elif not _owns_dot(word, before, after):
            continue
        end = dot + 1 + _count_ending(words, spaces, dot)
        # Emptied places are dropped at the end, since deleting each would take quadratic time.
        words[dot - 1 : end] = [""] * (end - dot) + ["".join(words[dot - 1 : end])]
        joined = True
    if joined:
        spaces[:] = compress(spaces, words)
        words[:] = filter(None, words)


def _never_owns_dot(word: str) -> bool:
    """A quick answer for most sentence ends, and for tokens too long to be worth a look."""
    if len(word) > 4 and word.isalpha() and word.islower():
        return word not in ABBREVIATIONS and word not in AMBIGUOUS and not word.endswith("tv")
    return len(word) > 30 or not word[-1].isalnum()


def _count_ending(words: list[str], spaces: list[str], dot: int) -> int:
    """How many tokens after the dot go on with the same word, as in Kft.-t and 1990.-1995."""
    if spaces[dot] or dot + 2 >= len(words) or words[dot + 1] not in _DASHES[:2]:
        return 0
    ending = words[dot + 2]
    if spaces[dot + 1] or ending.isspace():  # Kft.- és Bt.-alapítás
        return int(words[dot + 1] == "-")
    if ending.istitle() and ending[0].isalpha() and not is_roman(ending):  # 500.-Ft
        return 0
    return 2 if ending[0].isalnum() else 0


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
    for word in words[index + 1 : index + 1 + _WINDOW]:
        if not word.isspace():
            visible.append(word)
        elif _ends_paragraph(word):
            break
    return visible[3:] if visible[:3:2] == ["[", "]"] else visible


def _is_list_item(word: str, before: str, opens_line: bool, last_item: int) -> bool:
    if not _ITEM_NUMBER(word):
        return False
    # After a colon the number may as well be a result: "A helyes válasz: 12. Ezt kevesen tudták."
    if before in _BEFORE_SENTENCE and (before != ":" or opens_line or word == "1"):
        return True
    if word == "1" or "." in word:
        return opens_line
    # Wrapping puts any number at the start of a line, so it takes a sequence to make a list.
    return int(word) == last_item + 1


def _owns_dot(word: str, before: str, after: list[str]) -> bool:
    if _MAY_BE_ORDINAL(word):
        return _is_ordinal(word, before.lower(), after)
    lower = word.lower()
    following = after[0] if after else ""
    follows_number = before[:1].isdigit()
    if _SMALL_ROMAN(word):
        return not _opens_sentence(after) or before in _BEFORE_SENTENCE
    if lower in UNITS and follows_number and not before.endswith("."):
        return _goes_on(after) and not following[0].isdigit()
    if len(word) == 1 and word.isupper():  # an initial, unless a letter's name ends the sentence
        is_last = not after or _opens_sentence(after)
        return not is_last or before.istitle() or (bool(after) and before in _BEFORE_SENTENCE)
    if len(word) == 1:
        return word.isascii() or (word != "ő" and _goes_on(after))
    if _INITIALS(word) or (lower == "al" and before.lower() == "et"):
        return True
    if lower in ABBREVIATIONS or lower.rpartition("-")[2] in COMPANY_FORMS:
        return not word.isupper() or lower in WRITTEN_IN_CAPITALS or _goes_on(after)
    if lower in AMBIGUOUS:
        return _goes_on(after) or (follows_number and before.endswith("."))  # 12. old.
    if is_roman(word):  # CXII. törvény, but also CD and XL
        return _goes_on(after) or following.lower().startswith(ORDINAL_HEADS)
    if not word.isalpha() or word.isupper():
        return False
    # What no list has: the short name of a law, or a word that a comma or its spelling gives away.
    if lower.endswith("tv") or (word.istitle() and len(word) <= 6 and _SECTION("".join(after))):
        return True
    return following == "," or (bool(_CONSONANTS(lower)) and _goes_on(after))


def _opens_sentence(after: list[str]) -> bool:
    """Whether the next word surely opens a sentence. "A." is an initial."""
    if not after or after[1:2] == ["."]:
        return False
    return after[0][0].isupper() and after[0].lower() in SENTENCE_OPENERS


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
        return before in STREETS
    if before in ("a", "az"):
        return not _opens_sentence(after)
    following, lower = after[0], after[0].lower()
    is_year = len(number) == 4
    is_dotted = after[1:2] == ["."]
    if following[0].isdigit():  # 2019. 03. 15., but "összesen 348. 2019-ben még kevesebb"
        return is_dotted or (is_year and "." in following)
    if following[0].isupper():
        if is_year and (lower in MONTHS or (is_dotted and lower + "." in MONTHS)):
            return True
        return (is_dotted and is_roman(following)) or lower.startswith(ORDINAL_HEADS)
    if following in _DASHES and len(after) > 1:  # 3.-ban, 1990. – 1995., but "348. – mondta"
        return after[1][0].isdigit() or (following == "-" and len(after[1]) < 5)
    if following == ")":  # (12.) and (Fő utca 12.), but "(összesen 348.)"
        return before == "(" or before.endswith(".") or before in STREETS
    # Lower-cased text: a large number is seldom an ordinal before such a word.
    if len(number) > 2 and lower in SENTENCE_OPENERS and lower not in ("és", "vagy"):
        return after[1:2] == [")"]  # 112. a) pont
    return _goes_on(after)
