"""What Hungarian documents offer beyond spaCy's own language data."""

from spacy.vocab import Vocab


def equip(vocab: Vocab) -> None:
    """Give the vocabulary's documents `noun_chunks`, and all tokens `_.full_lemma`."""
