"""Recognising numbers, in digits, Roman numerals and Hungarian words."""

import re

from spacy.lang import lex_attrs

from .spelling import clean_spelling

_ROMAN = re.compile("(?=.)M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})").fullmatch

_DIGIT = "(?:egy|kettő|két|három|négy|öt|hat|hét|nyolc|kilenc)"
_ROUND_TENS = "(?:harminc|negyven|ötven|hatvan|hetven|nyolcvan|kilencven)"
_TENS = f"(?:tizen|huszon|{_ROUND_TENS})"
_SCALE = "(?:ezer|(?:m|b|tr)illi(?:ó|árd))"
_BELOW_THOUSAND = f"(?:{_DIGIT}?száz)?(?:{_TENS}?{_DIGIT}|tíz|húsz|{_ROUND_TENS})?"
_GROUPS = f"(?:{_BELOW_THOUSAND}{_SCALE}){{0,5}}"
_ORDINAL_DIGIT = "(?:egyed|ketted|harmad|negyed|ötöd|hatod|heted|nyolcad|kilenced)"
_ORDINAL_END = (
    f"(?:(?:{_DIGIT}?száz)?(?:{_TENS}?{_ORDINAL_DIGIT}|tized|huszad|{_ROUND_TENS}[ae]d)"
    f"|{_DIGIT}?század|{_BELOW_THOUSAND}(?:ezred|(?:m|b|tr)illi(?:omod|árdod)))"
)
_NUMBER_WORD = re.compile(
    f"nulla|nulladik|első|második|(?:más)?fél(?:száz|{_SCALE})?|(?:egy|két|három)?(?:negyed|harmad)"
    f"|{_GROUPS}(?:{_ORDINAL_END}ik|{_BELOW_THOUSAND})"
).fullmatch
# Every number word begins so, which turns most other words away in one look-up.
_BEGINNINGS = frozenset(
    {"nul", "egy", "els", "ket", "két", "más", "fél", "hár", "har", "nég", "neg", "hat", "hét"}
    | {"het", "nyo", "kil", "tíz", "tiz", "hús", "hus", "szá", "eze", "ezr", "mil", "bil", "tri"}
    | {"öt", "ötö", "ötv", "öts", "öte", "ötm", "ötb", "ött"}
)


def is_roman(text: str) -> bool:
    """Whether the text is a well-formed Roman numeral in capitals, without a dot."""
    return _ROMAN(text) is not None


def like_num(text: str) -> bool:
    """Whether a token is a number: `3,5`, `XIV.`, or an uninflected cardinal or ordinal word."""
    if text.isalpha() and text[:3].lower() not in _BEGINNINGS:
        return False
    word = clean_spelling(text)
    if not word.isalpha():
        if lex_attrs.like_num(word):
            return True
        # The dot tells a Roman ordinal from an acronym; C., D., L. and M. are mostly initials.
        if word.endswith("."):
            return is_roman(word[:-1]) and word[:-1] not in "CDLM"
    # Hyphens join the groups of a long number, and the ends of a range: kétezer-öt, két-három.
    return all(part and _NUMBER_WORD(part) for part in word.lower().split("-"))
