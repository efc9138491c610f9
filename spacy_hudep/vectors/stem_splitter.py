"""Finding the known stems in a word form: kutyá-inkkal, lov-ak, busz+megálló-ban."""

from dataclasses import dataclass
from math import inf

from ..hungarian.spelling import WITHOUT_ACCENTS
from ..locking import locked_cached_property

# Costs are negative log probabilities, in nats.
_UNKNOWN_STEM_COST = 7.0
_UNKNOWN_LETTER_COST = 2.5
_NEW_MODIFIER_COST = 2.0
_MISSING_ACCENTS_COST = 4.0
_SHORTEST_PART = 2


# A stem's row in the table, or None if it is unknown, with its start and end in the word.
Part = tuple[int | None, int, int]


@dataclass
class StemSplitter:
    """Reads a lower-case word as modifiers, a head and suffixes, in the cheapest way.

    stems: a lemma or a variant of it (lov for ló), with the lemma's row and its cost as a head.
    modifiers: the costs of the stems that are seen to begin compounds, preverbs among them.
    suffixes: the costs of whole endings (inkkal) and of derivational suffixes.
    exceptions: the rows of the training text's forms that the costs get wrong (volt for van).
    """

    stems: dict[str, tuple[int, float]]
    modifiers: dict[str, float]
    suffixes: dict[str, float]
    exceptions: dict[str, int]

    def __call__(self, word: str) -> list[Part]:
        """Takes quadratic time in the word's length."""
        if word in self.exceptions:
            return [(self.exceptions[word], 0, len(word))]
        if not word.isalpha():
            return [(self.stems[word][0] if word in self.stems else None, 0, len(word))]
        cost, parts = self.cheapest(word)
        if word.isascii() and word not in self.stems:
            bare_cost, bare_parts = self._unaccented.cheapest(word)
            if bare_cost + _MISSING_ACCENTS_COST < cost:
                return bare_parts
        return parts

    def cheapest(self, word: str) -> tuple[float, list[Part]]:
        """The cost and the stems of the best reading, with the accents taken as they are."""
        size = len(word)
        # From each position to the end: the cost of suffixes alone, and of stems with suffixes.
        tails = [inf] * size + [0.0]
        readings: list[tuple[float, list[Part]]] = [(inf, [])] * (size + 1)
        for start in reversed(range(size)):
            for end in range(start + 1, size + 1):
                text = word[start:end]
                if text in self.suffixes:
                    tails[start] = min(tails[start], self.suffixes[text] + tails[end])
                if text in self.stems and (len(text) >= _SHORTEST_PART or len(text) == size):
                    row, cost = self.stems[text]
                    if cost + tails[end] < readings[start][0]:
                        readings[start] = cost + tails[end], [(row, start, end)]
                    cost = self.modifiers.get(text, cost + _NEW_MODIFIER_COST) + readings[end][0]
                    if cost < readings[start][0]:
                        readings[start] = cost, [(row, start, end), *readings[end][1]]
        if word.startswith("leg") and "bb" in word and readings[3][0] < readings[0][0]:
            readings[0] = readings[3]  # The superlative is the only inflection in front of a stem.
        # Without this reading a foreign name would be a compound of short, unrelated words.
        cost, end = min(
            (_UNKNOWN_STEM_COST + _UNKNOWN_LETTER_COST * end + tails[end], end)
            for end in range(min(size, 3), size + 1)
        )
        return readings[0] if readings[0][0] <= cost else (cost, [(None, 0, end)])

    @locked_cached_property
    def _unaccented(self) -> "StemSplitter":
        """For text typed without accents. Of entries that fall together the cheapest stays."""
        stems = sorted(self.stems.items(), key=lambda item: -item[1][1])
        modifiers, suffixes = (
            {text.translate(WITHOUT_ACCENTS): costs[text] for text in dearest_first}
            for costs in (self.modifiers, self.suffixes)
            for dearest_first in [sorted(costs, key=costs.__getitem__, reverse=True)]
        )
        bare_stems = {text.translate(WITHOUT_ACCENTS): entry for text, entry in stems}
        return StemSplitter(bare_stems, modifiers, suffixes, {})
