"""Who is who in a document, so that one person or number keeps one name in every mention."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from .dates import DATE, date_key
from .fields import Header
from .name_words import LONGEST_WORD, describe, further_stems
from .text import digits_of, fold

Name = frozenset[str]

# A document of any length is remembered in bounded memory, by forgetting all at this many entries.
_CAPACITY = 100_000
# Only so many of those who share a word of a name are compared with it, which keeps time linear.
_MOST_NAMESAKES = 50
_FEWEST_DIGITS = 6
_DIALLING_PREFIX = re.compile(r"^(?:0036|06|00|36(?=\d{8}))")
_LONGEST_INITIAL = 2
_MARRIED = " né"


class Register:
    """It is carried from piece to piece of a long document.

    header: that of the table in which the last piece ended.
    """

    def __init__(self) -> None:
        self.header: Header | None = None
        self._counts: Counter[str] = Counter()
        self._forget()

    def _forget(self) -> None:
        self.numbers: set[str] = set()
        self._identities: dict[tuple[str, str | Name], str] = {}
        self._stems: set[str] = set()
        # For each word of a name, the names that have it, the latest mentioned last.
        self._bearers: defaultdict[str, dict[Name, None]] = defaultdict(dict)

    def begin_piece(self) -> None:
        if len(self._identities) + len(self._stems) > _CAPACITY:
            self._forget()

    def has_name(self, stem: str) -> bool:
        return stem in self._stems

    def identify(self, kind: str, key: str | Name) -> str:
        """`PHONE-2` for the second distinct telephone number."""
        if (kind, key) not in self._identities:
            self._counts[kind] += 1
            self._identities[kind, key] = f"{kind}-{self._counts[kind]}"
        return self._identities[kind, key]

    def identify_value(self, kind: str, folded: str) -> str:
        """However it is spaced, a date however spelled, a telephone number with any prefix."""
        if kind == "BIRTHDATE" and DATE.fullmatch(folded):
            return self.identify(kind, " ".join(date_key(folded)))
        key = "".join(filter(str.isalnum, folded))
        if kind == "ID" and len(digits := digits_of(key)) >= _FEWEST_DIGITS:
            self.numbers.add(digits)
        return self.identify(kind, _DIALLING_PREFIX.sub("", key) if kind == "PHONE" else key)

    def identify_phrase(self, kind: str, text: str) -> str:
        """A place, an organisation or the like, whichever ending it has."""
        *words, last = fold(text).split() or [""]
        stems = (
            describe(last[-LONGEST_WORD:] or "_").stems if last.isalpha() or "-" in last else [last]
        )
        keys = [" ".join([*words, stem]) for stem in stems]
        known = (self._identities[kind, key] for key in keys if (kind, key) in self._identities)
        identity = next(known, None) or self.identify(kind, keys[0])
        for key in keys:
            self._identities.setdefault((kind, key), identity)
        return identity

    def identify_people(self, mentions: Sequence[Sequence[str]]) -> list[str]:
        """A part of a name means the whole name that was last mentioned, or else will be first."""
        names = self._reduce(mentions)
        for name in sorted(dict.fromkeys(reversed(names)), key=_count_words, reverse=True):
            if not self._find_bearer(name):
                self._mention(name)
        identities = []
        for name in names:
            whole = self._find_bearer(name) or name
            self._mention(whole)
            identities.append(self.identify("PER", whole))
        return identities

    def _reduce(self, mentions: Sequence[Sequence[str]]) -> list[Name]:
        """Each name as a set of stems. A word's stem is the one that most other words share."""
        described = [[describe(word[:LONGEST_WORD]) for word in words] for words in mentions]
        distinct = {word for words in described for word in words}
        shared = Counter(stem for word in distinct for stem in word.stems)
        names = {}
        # Whole names come first, since they show what a lone word's stem is.
        for place in sorted(range(len(mentions)), key=lambda place: len(mentions[place]) == 1):
            words = described[place]
            married = max((n for n, word in enumerate(words) if word.is_married), default=-1)
            keys = []
            for number, word in enumerate(words):
                stems = word.stems[-1:] if word.is_married else word.stems
                if number < len(words) - 1 and not word.is_married:
                    stems = stems[:1]
                elif len(words) == 1 and not word.is_listed:
                    stems += further_stems(mentions[place][0][:LONGEST_WORD])
                stem = max(stems, key=lambda stem: (stem in self._stems, shared[stem]))
                # Either half of a double surname stands for the whole.
                for part in filter(None, stem.split("-")):
                    if len(words) > 1 and len(part) > _LONGEST_INITIAL:
                        self._stems.add(part)
                    keys.append((word.given or part) + _MARRIED * (number <= married))
            names[place] = frozenset(keys)
        return [names[place] for place in range(len(mentions))]

    def _mention(self, name: Name) -> None:
        for key in name:
            self._bearers[key].pop(name, None)
            self._bearers[key][name] = None

    def _find_bearer(self, name: Name) -> Name | None:
        """A known name that has all its words, and for each of its initials another word."""
        words = {key for key in name if len(key) > _LONGEST_INITIAL}
        rarest = min((self._bearers.get(key, {}) for key in sorted(words or name)), key=len)
        if name in rarest:
            return name
        for _, whole in zip(range(_MOST_NAMESAKES), reversed(rarest), strict=False):
            rest = whole - words
            if words <= whole and all(any(w.startswith(i) for w in rest) for i in name - words):
                return whole
        return None


def _count_words(name: Name) -> tuple[int, int]:
    return sum(len(key) > _LONGEST_INITIAL for key in name), len(name)
