"""Names from typed lists, swapped into real sentences in the case of the name that they replace."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy
from spacy.symbols import PROPN

from ..annotations.iob import IOB_INSIDE
from .draft import DEP, ENT_IOB, HEAD, LEMMA, MORPH, POS, TAG, Draft
from .name_endings import CASES, begins_with_vowel, inflect

_BODIES = ("companies", "companies", "companies", "institutions", "institutions", "clubs", "bands")
# The lists that suit an entity type, by the finer type that the Doc's span groups give it, if any.
_LISTS = {
    ("ORG", "ORG"): _BODIES,
    ("ORG", "MEDIA"): ("media",),
    ("MISC", "MEDIA"): ("media",),
    ("MISC", "PROD"): ("products",),
    ("MISC", "WORK_OF_ART"): ("works",),
    ("LOC", "GPE"): ("places",),
    ("ORG", None): _BODIES,
    ("MISC", None): ("products", "works"),
    ("LOC", None): ("places",),
}
_STEM_LETTERS = 5


class NameSwapper:
    """Within a Doc, the mentions that begin alike get the same new name, where they get one."""

    def __init__(self, folder: Path, share: float, random: Random) -> None:
        self.share, self.random = share, random
        self.lists = {
            path.stem: [line.split() for line in path.read_text("utf-8").split("\n") if line]
            for path in sorted(folder.glob("*.txt"))
        }
        if not self.lists:
            raise FileNotFoundError(f"There are no lists of names in {folder}.")

    def __call__(self, draft: Draft) -> None:
        finer = {span[:2]: span[2] for spans in draft.spans.values() for span in spans}
        chosen: dict[tuple[str, ...], list[str] | None] = {}
        people: dict[str, str] = {}
        swaps = []
        for first, end, kind in draft.entities():
            old = draft.words[first:end]
            if not (case := _plain_case(draft, first, end)):
                continue
            if kind == "PER":
                new = self._person(old, people)
            else:
                key = (kind, *map(_stem, old))
                if key not in chosen:
                    lists = _LISTS.get((kind, finer.get((first, end))))
                    chosen[key] = self._pick(lists) if lists and self._swaps() else None
                new = chosen[key]
            if new:
                swaps.append((first, end, new, case))
        if swaps:
            _replace(draft, swaps)

    def _swaps(self) -> bool:
        return self.random.random() < self.share

    def _pick(self, lists: Sequence[str]) -> list[str]:
        return self.random.choice(self.lists[self.random.choice(lists)])

    def _person(self, old: list[str], people: dict[str, str]) -> list[str] | None:
        """people: what each word of the Doc's earlier names became, or "" if it stayed."""
        stems = list(map(_stem, old))
        if any(stem in people for stem in stems):
            new = [people.get(stem, "") for stem in stems]
            return new if all(new) else None
        new = self._invent_person(len(old)) if self._swaps() else []
        people.update(zip(stems, new if len(new) == len(old) else [""] * len(old), strict=True))
        return new

    def _invent_person(self, n_words: int) -> list[str]:
        if self.random.random() < 0.4:
            known = self._pick(["people"])
            return known if n_words > 1 else known[-1:]
        if n_words == 1:
            return self._pick(["surnames", "given_names", "nicknames", "characters"])
        return self._pick(["surnames"]) + self._pick(["given_names"])


def _stem(word: str) -> str:
    return word.partition("-")[0][:_STEM_LETTERS].replace("á", "a").replace("é", "e")


def _plain_case(draft: Draft, first: int, end: int) -> str | None:
    """The case of a name that has no other ending, and that nothing but its first word heads."""
    strings = draft.vocab.strings
    features = set(strings[int(draft.columns[end - 1, MORPH])].split("|")) - {"Number=Sing"}
    name, _, case = (features.pop() if features else "").partition("=")
    heads = draft.heads()[first + 1 : end]
    is_flat = not draft.columns[first, DEP] or (heads == first).all()
    is_plain = name == "Case" and case in CASES and not features
    is_bare = all(word[0].isalnum() for word in draft.words[first:end])
    return case if is_plain and is_flat and is_bare and draft.columns[first, POS] == PROPN else None


def _replace(draft: Draft, swaps: list[tuple[int, int, list[str], str]]) -> None:
    counts = numpy.ones(len(draft.words), int)
    endings = [(draft.columns[end - 1, MORPH], draft.spaces[end - 1]) for _, end, _, _ in swaps]
    heads = draft.heads()
    for first, end, new, _ in swaps:
        counts[first], counts[first + 1 : end] = len(new), 0
        heads[(heads > first) & (heads < end)] = first
    draft.columns[:, HEAD] = (heads - numpy.arange(len(heads))).astype("uint64")
    offsets = draft.repeat(counts)
    add, columns = draft.vocab.strings.add, draft.columns
    bare = draft.vocab.morphology.add("Case=Nom|Number=Sing")
    for (old_first, _, new, case), (morph, space) in zip(swaps, endings, strict=True):
        first = offsets[old_first]
        end = first + len(new)
        draft.words[first:end] = [*new[:-1], inflect(new[-1], case)]
        draft.spaces[first:end] = [1] * (len(new) - 1) + [space]
        for token, word in enumerate(new, first):
            # What a lower-case word or a number in a name is, the list does not say.
            tags = (PROPN, add("PROPN"), morph if token == end - 1 else bare, add(word))
            columns[token, [POS, TAG, MORPH, LEMMA]] = (
                numpy.array(tags, "uint64") * word[0].isupper()
            )
        columns[first + 1 : end, ENT_IOB] = IOB_INSIDE
        if columns[first, DEP]:
            columns[first + 1 : end, HEAD] = (-numpy.arange(1, len(new))).astype("uint64")
            columns[first + 1 : end, DEP] = add("flat:name")
        if first and draft.words[first - 1] in ("a", "az", "A", "Az"):
            draft.words[first - 1] = draft.words[first - 1][0] + "z" * begins_with_vowel(new[0])


def recase_people(draft: Draft, random: Random) -> None:
    """Write people's names in capitals or in lower case, and the rest of the text as it is."""
    recase = random.choice((str.upper, str.lower))
    for first, end, kind in draft.entities():
        if kind == "PER":
            draft.words[first:end] = map(recase, draft.words[first:end])
