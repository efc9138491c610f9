"""A Doc's tokens without its annotation, as a model is given them."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc


def bare_copy(doc: Doc, keep: Sequence[Any] = ()) -> Doc:
    """The same tokens and spaces, with only the token attributes in `keep`."""
    words, spaces = doc.to_array(["ORTH", "SPACY"]).T.tolist()
    copy = Doc(doc.vocab, words=words, spaces=spaces)
    return copy.from_array(list(keep), doc.to_array(list(keep))) if keep else copy
