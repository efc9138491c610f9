"""A Hungarian pipeline and a transition-based dependency parser for spaCy.

spaCy imports this package whenever it creates a pipeline, so nothing heavy is imported here.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

SHIPPED_PIPELINE = Path(__file__).with_name("trained")


def load(**overrides: Any) -> "Language":
    """Load the shipped pipeline. This is what `spacy.load("spacy_hudep")` calls."""
    from spacy.lang.hu import Hungarian
    from spacy.util import load_model_from_path
    from spacy.vocab import Vocab

    from .pipeline.processes import ParcelHungarian
    from .vectors.vocab_vectors import make_room_for_vectors

    if isinstance(vocab := overrides.get("vocab"), Vocab):
        make_room_for_vectors(vocab)
    nlp = load_model_from_path(SHIPPED_PIPELINE, **overrides)
    if type(nlp) is Hungarian:  # A config cannot name a subclass without renaming the language.
        nlp.__class__ = ParcelHungarian
    return nlp
