"""The clean spelling of a token, which is the only form that models and rules see."""

import re
from unicodedata import normalize

# The bodies of regular expression classes.
# Control codes other than whitespace, and Unicode's Default_Ignorable_Code_Point property.
INVISIBLE = (
    r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
# Whole blocks, so that emoji newer than the interpreter's Unicode tables count too.
EMOJI = (
    r"\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf\u2934\u2935"
    r"\u2b05-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff"
)
# What an emoji may carry: a presentation selector, or the tag letters of a regional flag.
EMOJI_TAIL = r"(?:[\ufe0e\ufe0f]|[\U000e0020-\U000e007e]{1,8}\U000e007f)?"

_UNUSUAL = re.compile(r"[^\n -~áéíóöőúüűÁÉÍÓÖŐÚÜŰ–„”]").search
_BLANK = re.compile(rf"[\s{INVISIBLE}]+").fullmatch
_EMOJI_OR_INVISIBLE = re.compile(
    rf"([{EMOJI}]{EMOJI_TAIL}(?:\u200d(?=[{EMOJI}]))?|[0-9#*]\ufe0f(?=\u20e3))|[{INVISIBLE}]+"
)
# Normalizing takes quadratic time on a long pile of accents. Any real word is a single piece.
_PIECES = re.compile(r".{1,500}[\u0300-\u036f]{0,30}", re.DOTALL).findall

# Latin-2 text read as Latin-1 has õ and û for ő and ű.
_LEGACY_LETTERS = str.maketrans("õûÕÛ", "őűŐŰ")
_HAS_LEGACY_LETTER = re.compile("[õûÕÛ]").search
_LETTERS = re.compile(r"[^\W\d_]+")
_FOREIGN_STEM = re.compile(
    r"""
      .*[^a-záéíóöőúüűõû].*?(?=(?:[brt]õl)?$)   # has a letter that Hungarian lacks
    | .*(?:[hmx]ões|ões$|põem?$)                # Portuguese: Camões, Falcões
    | [^aeiouáéíóöőúüűõû]õ[^aeiouáéíóöőúüűõû]{1,2}[aou]$   # Estonian, against vowel harmony: Võru
    | .*õõ | jõ[egh] | kõlva | lõhm | mõ | nõmm | põ[hl] | rõ[iu] | sõr[mv] | tõn[iu] | võru
    | .*(?:oû|brûl|flût|jeûn|ûch|sûreté|[^n]gûl)   # French: août, brûlée; and Nazgûl
    """,
    re.IGNORECASE | re.VERBOSE,
).match
# No foreign word is longer, and the bound keeps the pattern above from taking quadratic time.
_LONGEST_FOREIGN_WORD = 40


def clean_spelling(text: str) -> str:
    """Return a token as a careful typist would have written it, in the same case.

    Accents are composed (NFC), invisible characters are dropped unless an emoji needs them,
    U+2010 and U+2011 become a hyphen, and legacy õ and û become ő and ű unless the word looks
    foreign. A token of invisible characters alone gives the empty string: see `is_blank`.
    """
    if not _UNUSUAL(text):
        return text
    text = _EMOJI_OR_INVISIBLE.sub(r"\1", text)
    text = "".join([normalize("NFC", piece) for piece in _PIECES(text)])
    text = text.replace("\u2010", "-").replace("\u2011", "-")
    return _LETTERS.sub(_modernize, text) if _HAS_LEGACY_LETTER(text) else text


def is_blank(text: str) -> bool:
    """Whether the text is whitespace and invisible characters alone, and not empty."""
    return _BLANK(text) is not None


def _modernize(letters: re.Match[str]) -> str:
    word = letters[0]
    stem = _FOREIGN_STEM(word) if len(word) <= _LONGEST_FOREIGN_WORD else None
    kept = stem.end() if stem else 0
    return word[:kept] + word[kept:].translate(_LEGACY_LETTERS)
