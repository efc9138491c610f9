"""The lexicon keeps a recognizer from taking a Hungarian sentence's first word for a person."""

from collections.abc import Iterable
from functools import cache, lru_cache

from numpy import ndarray
from spacy.tokens import Doc

from ..annotations.batch import START, Batch
from ..annotations.entities import drop_first_word, find_openings
from ..hungarian.spelling import clean_spelling
from ..lexicon.arrays import COMPOUND, GUESSED, LONGEST_WORD, NAME, RESTORED, STEM
from ..lexicon.lexicon import SHIPPED_LEXICON, Lexicon
from .entity_recognizer import EntityRecognizer

# Any noun, adjective or interjection may be a surname or a nickname.
_NEVER_NAMES = frozenset(["VERB", "PRON", "ADV", "CCONJ", "DET", "ADP"])
_OPENING_MARKS = frozenset('-–—"„»(:')


class FirstWordChecker(EntityRecognizer):
    """In `Hívd Annát!` the capital and the name beside it can outweigh a verb."""

    def predict(self, docs: Iterable[Doc]) -> tuple[Batch, ndarray | None]:
        batch, tags = super().predict(docs)
        if tags is not None and "PER" in self.cfg["labels"]:
            strings = batch[0].vocab.strings
            for word in find_openings(tags, self.cfg["labels"].index("PER")):
                is_first = batch.marks[word] == START
                is_first = is_first or strings[int(batch.hashes[word - 1])] in _OPENING_MARKS
                if is_first and is_no_name(strings[int(batch.hashes[word])][: LONGEST_WORD + 1]):
                    drop_first_word(tags, word)
        return batch, tags


@lru_cache(maxsize=4096)
def is_no_name(word: str) -> bool:
    """Whether the lexicon knows it, and only as a verb or a function word."""
    readings = _lexicon().readings(clean_spelling(word))
    exact = [it for it in readings if it.traits & (STEM | GUESSED | RESTORED | COMPOUND) == STEM]
    if not exact or len(word) < 2 or "-" in word or any(it.traits & NAME for it in exact):
        return False
    # `leültem` is also a participle with a possessor, but by a longer way.
    least = min(it.cost for it in exact)
    return all(it.features["POS"] in _NEVER_NAMES for it in exact if it.cost == least)


@cache
def _lexicon() -> Lexicon:
    return Lexicon.from_disk(SHIPPED_LEXICON)
