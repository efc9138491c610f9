"""What a Hungarian pipeline has beyond spaCy's own language data."""

from collections.abc import Callable

from spacy.tokens import Token
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model

from .noun_chunks import noun_chunks
from .preverbs import full_lemma
from .spelling import clean_spelling

# From a token's text to the form that models and rules read.
Spelling = Callable[[str], str]


@registry.misc("spacy_hudep.CleanSpelling.v1")
def create_clean_spelling() -> Spelling:
    return clean_spelling


@registry.misc("spacy_hudep.TypedSpelling.v1")
def create_typed_spelling() -> Spelling:
    return str


def is_hungarian(vocab: Vocab) -> bool:
    return vocab.lang == "hu"


def default_spelling(vocab: Vocab) -> Spelling:
    """The spelling for a config that names none."""
    return clean_spelling if is_hungarian(vocab) else str


def settle_spelling(model: Model, spelling: Spelling) -> None:
    """Give a spelling to the layers that read words and have none, for Docs of any language."""
    for node in model.walk():
        if "spelling" in node.attrs and node.attrs["spelling"] is None:
            node.attrs["spelling"] = spelling


def equip(vocab: Vocab) -> None:
    """Give the vocabulary's documents `noun_chunks`, and all tokens `_.full_lemma`.

    A user's own iterator or extension stays. The iterator is pickled with the vocabulary, but
    extensions belong to the process, so whatever is unpickled must call this again.
    """
    if vocab.get_noun_chunks is None:
        vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]  # spaCy's stub is wrong
    if not Token.has_extension("full_lemma"):
        Token.set_extension("full_lemma", getter=full_lemma)
