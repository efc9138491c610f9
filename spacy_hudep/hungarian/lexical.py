"""Lexical attributes: Hungarian ones, and quicker equals of spaCy's.

spaCy calls some two dozen getters for every new word, and a fifth of the words in a Hungarian
text are new, so this is most of the cost of tokenizing. With spaCy's own getters in place of
the equals, new text takes a third longer.
"""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any

from spacy import attrs
from spacy.lang import lex_attrs as stock
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.vocab import Vocab

from .numerals import like_num
from .spelling import clean_spelling, is_blank
from .stop_words import inflected_stop_words

# spaCy's URL pattern takes quadratic time, and a token's beginning is enough to tell.
_LONGEST_URL = 300
_QUOTES_AND_BRACKETS = [*"()[]{}<>\"'`«»‘’‚‛“”„‟‹›❮❯", "''", "``"]


def _is_punct(text: str) -> bool:
    return not text.isalpha() and stock.is_punct(text)


def _is_currency(text: str) -> bool:
    return not text.isalpha() and stock.is_currency(text)


def _like_email(text: str) -> bool:
    return "@" in text and stock.like_email(text)


def _like_url(text: str) -> bool:
    return ("." in text or ":" in text) and stock.like_url(text[:_LONGEST_URL])


def _norm(text: str) -> str:
    word = clean_spelling(text) or text
    return BASE_NORMS.get(word) or word.lower()


def _is_stop(stop_words: set[str], inflected: dict[str, str], text: str) -> bool:
    word = clean_spelling(text).lower()
    return word in stop_words or inflected.get(word) in stop_words


def _is_alpha(text: str) -> bool:
    return text.isalpha() or clean_spelling(text).isalpha()


def _shape(text: str) -> str:
    if text.isalpha() and len(text) < 100:
        if text.islower():
            return "xxxx"[: len(text)]
        if text[0].isupper() and text[1:].islower():
            return "Xxxxx"[: len(text)]
    return stock.word_shape(text)


def _among_marks(getter: Callable[[str], bool]) -> Callable[[str], bool]:
    return frozenset(filter(getter, _QUOTES_AND_BRACKETS)).__contains__


_GETTERS: dict[int, Callable[[str], Any]] = {
    attrs.LIKE_NUM: like_num,
    attrs.IS_SPACE: is_blank,
    attrs.LOWER: str.lower,
    attrs.PREFIX: itemgetter(0),
    attrs.SUFFIX: itemgetter(slice(-3, None)),
    attrs.SHAPE: _shape,
    attrs.IS_ALPHA: _is_alpha,
    attrs.IS_ASCII: str.isascii,
    attrs.IS_DIGIT: str.isdigit,
    attrs.IS_LOWER: str.islower,
    attrs.IS_TITLE: str.istitle,
    attrs.IS_UPPER: str.isupper,
    attrs.IS_PUNCT: _is_punct,
    attrs.IS_CURRENCY: _is_currency,
    attrs.LIKE_EMAIL: _like_email,
    attrs.LIKE_URL: _like_url,
    attrs.IS_BRACKET: _among_marks(stock.is_bracket),
    attrs.IS_QUOTE: _among_marks(stock.is_quote),
    attrs.IS_LEFT_PUNCT: _among_marks(stock.is_left_punct),
    attrs.IS_RIGHT_PUNCT: _among_marks(stock.is_right_punct),
}


def install_lexical_attributes(vocab: Vocab) -> None:
    """Replace spaCy's default getters by ours. Any that the user has set stay."""
    getters = vocab.lex_attr_getters  # type: ignore[attr-defined]
    for attribute, getter in _GETTERS.items():
        if getters.get(attribute) is stock.LEX_ATTRS[attribute]:
            getters[attribute] = getter
    if getattr(getters.get(attrs.NORM), "args", None) == (stock.lower, (BASE_NORMS,)):
        getters[attrs.NORM] = _norm
    if stop_words := getattr(getters.get(attrs.IS_STOP), "keywords", {}).get("stops"):
        getters[attrs.IS_STOP] = partial(_is_stop, stop_words, inflected_stop_words())
    if attrs.LANG in getters:
        getters[attrs.LANG] = vocab.lang.format  # a built-in that ignores its argument
    # A shared vocabulary has words already.
    for lexeme in vocab:
        for flag in getters.keys() & {attrs.LIKE_NUM, attrs.IS_SPACE, attrs.IS_STOP}:
            if getters[flag](lexeme.text):
                lexeme.set_flag(flag, True)
