"""What Hungarian documents offer beyond spaCy's own language data."""

from spacy.tokens import Token
from spacy.vocab import Vocab

from .noun_chunks import noun_chunks
from .preverbs import full_lemma


def equip(vocab: Vocab) -> None:
    """Give the vocabulary's documents `noun_chunks`, and all tokens `_.full_lemma`.

    A user's own iterator or extension stays. The iterator is pickled with the vocabulary, but
    extensions belong to the process, so whatever is unpickled must call this again.
    """
    if vocab.get_noun_chunks is None:
        vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]  # spaCy's stub is wrong
    if not Token.has_extension("full_lemma"):
        Token.set_extension("full_lemma", getter=full_lemma)
