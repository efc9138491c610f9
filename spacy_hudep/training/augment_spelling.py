"""Training text respelled as users write it, with its annotation kept."""

import random
import re
from collections.abc import Iterator
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..annotations.iob import IOB_BEGIN, IOB_INSIDE
from .augment_names import NameMaker
from .readers import Augmenter, bare_copy

_WITHOUT_ACCENTS = str.maketrans("áéíóöőúüűÁÉÍÓÖŐÚÜŰ", "aeiooouuuAEIOOOUUU")
_QUOTE_PAIRS = ['""', '""', "„”", "„”", '„"', "“”", "»«"]
_QUOTES = frozenset("".join(_QUOTE_PAIRS))
_DASHES = ("-", "–", "—")
_FINAL_MARK = re.compile(r"[.!?…]+")
_ANNOTATION: list[int | str] = ["LEMMA", "HEAD", "SENT_START", "ENT_IOB"]
_ANNOTATION += ["DEP", "POS", "TAG", "MORPH", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"]
_LEMMA, _HEAD, _SENT_START, _ENT_IOB = range(4)


@registry.augmenters("spacy_hudep.SpellingVariants.v1")
def create_spelling_variants(
    lower: float = 0.0,
    upper: float = 0.0,
    unaccented: float = 0.0,
    unpunctuated: float = 0.0,
    marks: float = 0.3,
    names: float = 0.0,
    seed: int = 0,
) -> Augmenter:
    """Respell the given shares of the documents. One document can change in several ways.

    lower, upper: in that case throughout.
    unaccented: without Hungarian accents.
    unpunctuated: without the punctuation that ends each sentence.
    marks: with other kinds of quotation marks and dashes.
    names: the share of the proper nouns in entities that are replaced by made-up ones.
    """
    shares = (lower, upper, lower + upper, unaccented, unpunctuated, marks, names)
    if not all(0 <= share <= 1 for share in shares):
        raise ValueError("Each share, and the sum of `lower` and `upper`, must be from 0 to 1.")
    return SpellingVariants(lower, upper, unaccented, unpunctuated, marks, names, seed)


class SpellingVariants:
    """Yields one example for each: the same one, or a variant in its place."""

    def __init__(
        self,
        lower: float,
        upper: float,
        unaccented: float,
        unpunctuated: float,
        marks: float,
        names: float,
        seed: int,
    ) -> None:
        self.lower, self.upper, self.unaccented = lower, upper, unaccented
        self.unpunctuated, self.marks = unpunctuated, marks
        self.random = random.Random(seed)
        self.names = NameMaker(names, seed)

    def __call__(self, nlp: Language, example: Example) -> Iterator[Example]:
        case, accents, punctuation, marks = (self.random.random() for _ in range(4))
        reference = example.reference
        hashes, spaces = reference.to_array(["ORTH", "SPACY"]).T.tolist()
        strings = reference.vocab.strings
        words = original = [strings[key] for key in hashes]
        words = self.names.replace(reference, words)
        if case < self.lower + self.upper:
            words = list(map(str.lower if case < self.lower else str.upper, words))
        if accents < self.unaccented:
            words = [word.translate(_WITHOUT_ACCENTS) for word in words]
        new_marks = self._other_marks(words, spaces) if marks < self.marks else {}
        if words == original and not new_marks and punctuation >= self.unpunctuated:
            yield example
            return
        annotation: Any = reference.to_array(_ANNOTATION)
        for i, mark in new_marks.items():
            words[i] = mark
            if annotation[i, _LEMMA]:
                annotation[i, _LEMMA] = strings.add(mark)
        if punctuation < self.unpunctuated:
            words, spaces, annotation = _without_final_marks(words, spaces, annotation)
        variant = Doc(reference.vocab, words=words, spaces=spaces)
        variant.from_array(_ANNOTATION, annotation)
        # Again, because spaCy has just derived the starts from the arcs, even from partial ones.
        variant.from_array(["SENT_START"], annotation[:, _SENT_START])
        variant.cats = dict(reference.cats)
        yield Example(bare_copy(variant), variant)

    def _other_marks(self, words: list[str], spaces: list[int]) -> dict[int, str]:
        """Replacements by position, in one style for the whole document."""
        opening, closing = self.random.choice([tuple(pair) for pair in _QUOTE_PAIRS])
        dash = self.random.choice(_DASHES)
        marks = {}
        for i, word in enumerate(words):
            if word in _QUOTES or word in _DASHES:
                follows_gap = not i or spaces[i - 1] or words[i - 1].strip() in ("", "(")
                if word in _QUOTES:
                    marks[i] = opening if follows_gap and not spaces[i] else closing
                elif follows_gap:  # Otherwise it is a hyphen or the mark of a range.
                    marks[i] = dash
        return {i: mark for i, mark in marks.items() if mark != words[i]}


def _without_final_marks(
    words: list[str], spaces: list[int], annotation: numpy.ndarray
) -> tuple[list[str], list[int], numpy.ndarray]:
    """Remove each sentence's last token if it is a final mark that no annotation rests on."""
    positions = numpy.arange(len(words))
    heads = positions + annotation[:, _HEAD].astype(numpy.int64)
    is_start = annotation[:, _SENT_START] == 1
    is_needed = is_start | numpy.isin(annotation[:, _ENT_IOB], (IOB_INSIDE, IOB_BEGIN))
    is_needed[heads[heads != positions]] = True
    is_last = numpy.roll(is_start, -1)
    keep = numpy.ones(len(words), dtype=bool)
    for i in numpy.flatnonzero(is_last & ~is_needed):
        if i and _FINAL_MARK.fullmatch(words[i]):
            keep[i] = False
            spaces[i - 1] = int(i + 1 < len(words))
    renumbered = keep.cumsum() - 1
    annotation[:, _HEAD] = (renumbered[heads] - renumbered).astype(numpy.uint64)
    kept = numpy.flatnonzero(keep).tolist()
    return [words[i] for i in kept], [spaces[i] for i in kept], annotation[keep]
