"""The clean spelling of a token, which is the only form that models and rules see."""

import re
from unicodedata import normalize

from .attested import RUN_LENGTH, known_runs, runs_around
from .broken_words import BREAKING_SOFT_HYPHEN, mend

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

WITHOUT_ACCENTS = str.maketrans("áéíóöőúüűÁÉÍÓÖŐÚÜŰ", "aeiooouuuAEIOOOUUU")

_UNUSUAL = re.compile(r"[^ -'*-~áéíóöőúüűÁÉÍÓÖŐÚÜŰ–„”]").search
_SOFT_HYPHEN = re.compile(BREAKING_SOFT_HYPHEN)
_BLANK = re.compile(rf"[\s{INVISIBLE}]+").fullmatch
_EMOJI_OR_INVISIBLE = re.compile(
    rf"([{EMOJI}]{EMOJI_TAIL}(?:\u200d(?=[{EMOJI}]))?|[0-9#*]\ufe0f(?=\u20e3))|[{INVISIBLE}]+"
)
# Normalizing takes quadratic time on a long pile of accents. Any real word is a single piece.
_PIECES = re.compile(r".{1,500}[\u0300-\u036f]{0,30}", re.DOTALL).findall

_PLAIN_FORMS = str.maketrans(
    {"\u2010": "-", "\u2011": "-"} | {mark: normalize("NFKC", mark) for mark in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_OPTIONAL_PART = re.compile(r"\(-?[^\W\d_]+\)")

# Latin-2 text read as Latin-1 has õ and û for ő and ű.
_LEGACY_LETTERS = str.maketrans("õûÕÛ", "őűŐŰ")
_LEGACY_LETTER = re.compile("[õûÕÛ]")
_LETTERS = re.compile(r"[^\W\d_]+")


def clean_spelling(text: str) -> str:
    """Return a token as a careful typist would have written it, in the same case.

    Accents are composed (NFC), invisible characters are dropped unless an emoji needs them,
    ligatures and hyphens become plain, a word broken over two lines becomes whole, an optional
    part in brackets is left out, and legacy õ and û become ő and ű where that makes Hungarian.
    A token of invisible characters alone gives the empty string: see `is_blank`.
    """
    if not _UNUSUAL(text):
        return text
    text = _EMOJI_OR_INVISIBLE.sub(r"\1", _SOFT_HYPHEN.sub("-", text))
    text = "".join([normalize("NFC", piece) for piece in _PIECES(text)])
    text = mend(text.translate(_PLAIN_FORMS))
    if "(" in text and (bare := _OPTIONAL_PART.sub("", text)).replace("-", "").isalnum():
        text = bare
    return _LETTERS.sub(_modernize, text) if _LEGACY_LETTER.search(text) else text


def is_blank(text: str) -> bool:
    """Whether the text is whitespace and invisible characters alone, and not empty."""
    return _BLANK(text) is not None


def _modernize(match: re.Match[str]) -> str:
    """Respell each legacy letter that then stands among the same letters as in a known word."""
    word = match[0]
    modern = word.translate(_LEGACY_LETTERS)
    lower = modern.replace("İ", "I").lower()
    # Most foreign words are names, so others need less evidence, and new compounds get through.
    length = RUN_LENGTH - 1 if word.islower() else RUN_LENGTH
    known = known_runs(length)

    def choose(letter: re.Match[str]) -> str:
        place = letter.start()
        is_foreign = known.isdisjoint(runs_around(lower, place, length))
        return word[place] if is_foreign else modern[place]

    return _LEGACY_LETTER.sub(choose, word)
