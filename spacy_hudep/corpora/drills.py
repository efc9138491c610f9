"""Training sentences whose nouns and verbs are replaced by any form of any other noun or verb.

They make no sense, so they have neither trees nor entities. They teach the tagger that a form with
a single analysis has that analysis anywhere, which real text never shows for most of a paradigm.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache
from random import Random

from .dictionary import Dictionary
from .paradigms import Cell, Paradigms, draw_weights
from .sentences import Reading, Sentence, known_lemma, known_tag

LONGEST_SENTENCE = 14
MOST_LEMMAS = 1500
_CLASSES = ("NOUN", "VERB")


class Drills:
    """Draws such sentences. No word is given a lemma in `excluded`."""

    def __init__(
        self, dictionary: Dictionary, paradigms: Paradigms, excluded: Container[str], seed: int = 0
    ) -> None:
        self._dictionary, self._paradigms = dictionary, paradigms
        self._excluded, self._random = excluded, Random(seed)
        self._weighted = cache(self._weigh)

    def __call__(self, sentences: Sequence[Sentence], count: int) -> Iterator[Sentence]:
        """So many sentences, with the commonest lemmas of the given ones."""
        short = [s for s in sentences if len(s.words) <= LONGEST_SENTENCE and _open_words(s)]
        counts: dict[str, Counter[str]] = {upos: Counter() for upos in _CLASSES}
        for sentence in sentences:
            for _, upos, lemma in _open_words(sentence):
                if lemma not in self._excluded:
                    counts[upos][lemma] += 1
        lemmas = {upos: [w for w, _ in c.most_common(MOST_LEMMAS)] for upos, c in counts.items()}
        for sentence in self._random.choices(short, k=count) if short else ():
            words = list(sentence.words)
            readings: list[tuple[Reading, ...]] = [()] * len(words)
            for i, upos, _ in _open_words(sentence):
                lemma = self._random.choice(lemmas[upos] or [""])
                if lemma and (cell := self._draw(lemma, upos)):
                    words[i] = cell.form.capitalize() if words[i][0].isupper() else cell.form
                    readings[i] = (Reading(cell.tag, lemma),)
            if any(readings):
                yield Sentence(sentence.source, sentence.number, words, sentence.spaces, readings)

    def _draw(self, lemma: str, upos: str) -> Cell | None:
        """Nothing, if the form that was drawn needs a sentence to decide it."""
        cells, weights = self._weighted(lemma, upos)
        if not cells:
            return None
        (cell,) = self._random.choices(cells, cum_weights=weights)
        if cell.slots.get("case") in ("Case=Dat", "Case=Gen"):
            return None
        analyses = self._dictionary.analyses(cell.form)
        # `emberének` is "of his man" rather than "of the man's".
        plain = [analysis for analysis in analyses if "psed" not in analysis.feats]
        tags = {(analysis.upos, analysis.feats) for analysis in plain or analyses}
        return cell if len(tags) == 1 else None

    def _weigh(self, lemma: str, upos: str) -> tuple[list[Cell], list[float]]:
        cells = self._paradigms.cells(lemma, upos)
        return cells, draw_weights(cells)


def _open_words(sentence: Sentence) -> list[tuple[int, str, str]]:
    """The position, part of speech and lemma of each common noun and verb."""
    words = ((known_tag(found), known_lemma(found)) for found in sentence.readings or ())
    return [
        (i, tag.upos, lemma)
        for i, (tag, lemma) in enumerate(words)
        if tag and tag.upos in _CLASSES and lemma.isalpha() and lemma.islower()
    ]
