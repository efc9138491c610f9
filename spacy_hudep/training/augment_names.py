"""Made-up names. A network soon knows a corpus's names by heart, and stops reading the context."""

from collections import defaultdict
from random import Random

from spacy.symbols import PROPN

from .draft import ENT_IOB, ENT_TYPE, MORPH, POS, Draft

_SHORTEST = 4
_ENDING = 5


class NameMaker:
    """Splices two names that it has met in the same place of the same type of entity."""

    def __init__(self, share: float, seed: int) -> None:
        self.share = share
        self.random = Random(seed)
        self._known: set[tuple[int, int, str]] = set()
        self._names: dict[tuple[int, int], list[str]] = defaultdict(list)

    def __call__(self, draft: Draft) -> None:
        """Replace a share of the names. Endings are kept."""
        columns, words = draft.columns, draft.words
        is_name = (columns[:, ENT_TYPE] != 0) & (columns[:, POS] == PROPN)
        for i in is_name.nonzero()[0].tolist():
            kind, place, morph = columns[i, [ENT_TYPE, ENT_IOB, MORPH]].tolist()
            word, names = words[i], self._names[kind, place]
            is_bare = "Case=Nom" in draft.vocab.strings[morph]
            is_short = len(word) < _SHORTEST + (0 if is_bare else 2)
            if is_short or not (word.istitle() and word.isalpha()):
                continue
            if is_bare and (kind, place, word) not in self._known:
                self._known.add((kind, place, word))
                names.append(word)
            if names and self.random.random() < self.share:
                first, second = self.random.choices(names, k=2)
                start = first[: self.random.randint(2, len(first) - 1)]
                rest = second[self.random.randint(2, len(second) - 1) :]
                words[i] = start + (rest if is_bare else word[-_ENDING:])
