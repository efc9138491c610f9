"""One-word texts whose tags our tagger guessed. The lemmatizer distrusts those, and no others."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from spacy.attrs import MORPH, POS
from spacy.tokens import Doc

# A word, and whitespace on both sides.
LONGEST_QUERY = 3
_GUESSES: WeakKeyDictionary[Doc, bytes] = WeakKeyDictionary()


def note_guesses(docs: Iterable[Doc]) -> None:
    for doc in docs:
        _GUESSES[doc] = _tags(doc)


def has_guessed_tags(doc: Doc) -> bool:
    return _GUESSES.get(doc) == _tags(doc)


def _tags(doc: Doc) -> bytes:
    return doc.to_array([POS, MORPH]).tobytes()
