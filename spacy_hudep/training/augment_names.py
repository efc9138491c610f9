"""Made-up names. A network soon knows a corpus's names by heart, and stops reading the context."""

from collections import defaultdict
from random import Random

from spacy.attrs import ENT_IOB, ENT_TYPE, IS_ALPHA, IS_TITLE, MORPH, POS
from spacy.symbols import PROPN
from spacy.tokens import Doc

_SHORTEST = 4
_ENDING = 5


class NameMaker:
    """Splices two names that it has met in the same place of the same type of entity."""

    def __init__(self, share: float, seed: int) -> None:
        self.share = share
        self.random = Random(seed)
        self._known: set[tuple[int, int, str]] = set()
        self._names: dict[tuple[int, int], list[str]] = defaultdict(list)

    def replace(self, doc: Doc, words: list[str]) -> list[str]:
        """Return `words`, the Doc's, with a share of its names replaced. Endings are kept."""
        if not self.share:
            return words
        columns = doc.to_array([ENT_TYPE, ENT_IOB, MORPH, POS, IS_TITLE, IS_ALPHA])
        is_name = columns[:, [0, 4, 5]].all(axis=1) & (columns[:, 3] == PROPN)
        words = list(words)
        for i in is_name.nonzero()[0].tolist():
            kind, place, morph = columns[i, :3].tolist()
            word, names = words[i], self._names[kind, place]
            is_bare = "Case=Nom" in doc.vocab.strings[morph]
            if len(word) < _SHORTEST + (0 if is_bare else 2):
                continue
            if is_bare and (kind, place, word) not in self._known:
                self._known.add((kind, place, word))
                names.append(word)
            if names and self.random.random() < self.share:
                first, second = self.random.choices(names, k=2)
                start = first[: self.random.randint(2, len(first) - 1)]
                rest = second[self.random.randint(2, len(second) - 1) :]
                words[i] = start + (rest if is_bare else word[-_ENDING:])
        return words
