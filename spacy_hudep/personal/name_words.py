"""A word that may be part of a name: its possible stems, and the lists that it is in."""

import re
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from spacy.lang.hu.stop_words import STOP_WORDS

from .text import fold

LONGEST_WORD = 40
# The letters at a word's head, which no ending changes.
HEAD = 4
_SHORTEST_STEM = 2
PARTICLES = frozenset(
    ["van", "von", "der", "den", "de", "del", "di", "da", "la", "le", "al", "el", "bin"]
)

# Endings are folded, which also hides the lengthened vowel of Anna, Annát.
_CASES = """
    t ot at et nak nek val vel ert ba be ban ben bol ra re rol n on en hoz hez nal nel tol ig kent
"""
_ENDINGS = frozenset(map("".join, product(["", "e", "ek", "ei", "eke"], ["", *_CASES.split()])))
_ENDINGS |= {"fele", "ekkal", "ekkel"}
# The v of -val and -vel takes the sound before it: Péterrel, Kováccsal, Tóthtal, Alexszel.
_ASSIMILATED = re.compile(r"(.*[^aeiou])[ae]l")
_DOUBLED_DIGRAPH = re.compile(r"([cglnstz])\1([syz])$")
# Too many ordinary words end so, and these count only on a name that the document has: possessive
# endings, plurals, diminutives, -s, -vá and -kor, each with a case after it.
_RARE_ENDING = re.compile(
    r"""(?:[aeo]?[mdks]|u?nk|j[ae]|j?[ae]?i[mdk]|cs?k[ae]|k[ae]|v[ae]|kor|[eo]?stul)
    (?:{})?""".format("|".join(sorted(_ENDINGS))),
    re.X,
)
_SHORTEST_WITH_RARE_ENDING = 4
_JOINT = re.compile(r"[-'’]|(?<=[a-záéíóöőúüű]{3})(?=[A-ZÁÉÍÓÖŐÚÜŰ])")
_FOND = re.compile(r"(.{3,})(?:k[ae]m?|cim|(?<=[aeiou])m)")

_BODY = re.compile(
    r"""kft|n?[yz]?rt|bt|kkt|gmbh|ltd|inc|se|fc|tarsa|bank|hotel
    |.*(?:iskola|gimnazium|egyetem|korhaz|intezet|szinhaz|muzeum|konyvtar|alapitvany|egyesulet
    |hivatal|szovetkezet|kozpont|onkormanyzat|birosag|torvenyszek|iroda|ovoda|klinika|templom
    |etterem|panzio|szolgalat|tarsashaz|stadion|repuloter|kollegium|technikum|biztosito|aruhaz)""",
    re.X,
)


def _read_list(name: str) -> list[str]:
    lines = files(__package__).joinpath(f"lists/{name}.txt").read_text("utf-8").splitlines()
    return [word.lower() for line in lines if not line.startswith("#") for word in line.split()]


def _read_given_names() -> dict[str, tuple[str, str]]:
    groups = [group.split("/") for group in _read_list("given_names")]
    # Reversed, so that of Dániel and Daniel the first is kept.
    return {fold(name): (name, fold(group[0])) for group in reversed(groups) for name in group}


# By folded spelling: the right spelling, and the folded name that it is a familiar form of.
_GIVEN = _read_given_names()
_SURNAMES = {fold(name): name for name in _read_list("surnames")}
LISTED_HEADS = frozenset(name[:HEAD] for name in (*_GIVEN, *_SURNAMES))
_ORDINARY = frozenset(map(fold, _read_list("ordinary_names")))
_ROLES = frozenset(_read_list("roles"))
_ROLES |= frozenset(map(fold, _ROLES))
_FUNCTION_WORDS = frozenset(map(fold, STOP_WORDS))


class NameWord(NamedTuple):
    """stems: the folded word, and what it would be without each ending that it may have.

    given: the given name that it is a form of, or "".
    is_inflected: whether it is a listed name with an ending.
    is_ordinary: whether it is also an ordinary word, so that only a capital makes it a name.
    """

    stems: tuple[str, ...]
    given: str = ""
    is_surname: bool = False
    is_inflected: bool = False
    is_married: bool = False
    is_ordinary: bool = False
    is_role: bool = False
    is_function_word: bool = False
    # Whether it ends the name of a company or an institution.
    is_body: bool = False

    @property
    def folded(self) -> str:
        return self.stems[0]

    @property
    def is_listed(self) -> bool:
        return bool(self.given or self.is_surname or self.is_married) and not self.is_role


@lru_cache(maxsize=30_000)
def describe(word: str) -> NameWord:
    lower, folded = word.lower(), fold(word)
    stems = _find_stems(folded)
    # A wife's name: Kovácsné, Kovács Péternének.
    married = next((s for s in stems if s.endswith("ne") and len(s) > 4), "")
    if married and lower[len(married) - 1] != "é" and not _is_listed(married[:-2]):
        married = ""
    if married and not _is_listed(married):
        stems = [*stems[: stems.index(married) + 1], married[:-2]]
    else:
        married = ""
    fond = [match[1] for match in map(_FOND.fullmatch, stems) if match and match[1] in _GIVEN]
    if word[0].isupper():
        stems += fond
    given = next((s for s in stems if s in _GIVEN and agrees(word, _GIVEN[s][0])), "")
    surname = next((s for s in stems if s in _SURNAMES and agrees(word, _SURNAMES[s])), "")
    listed = given or surname
    is_role = lower in _ROLES or (not listed and any(len(s) > 4 and s in _ROLES for s in stems))
    is_like_ordinary = not _ORDINARY.isdisjoint([folded, listed] if listed else stems)
    # `nagyon` is no surname with an ending, but `Nagyon` in mid-sentence is.
    is_plain_surname = is_like_ordinary and not given and (word[0].isupper() or folded in _ORDINARY)
    return NameWord(
        tuple(stems),
        _GIVEN[given][1] if given else "",
        is_surname=bool(surname) or is_plain_surname,
        is_inflected=bool(listed) and folded not in (listed, married) and not fond,
        is_married=bool(married),
        is_ordinary=is_like_ordinary or folded in _FUNCTION_WORDS,
        is_role=is_role,
        is_body=not listed and any(map(_BODY.fullmatch, stems)),
        is_function_word=folded in _FUNCTION_WORDS and folded not in _ORDINARY and not listed,
    )


@lru_cache(maxsize=30_000)
def further_stems(word: str) -> tuple[str, ...]:
    """The names that a capitalised word may yet hold: Zuborunk, Zubor-ügy, ZuborTacita."""
    folded = fold(word)
    cuts = range(len(folded) - 1, _SHORTEST_WITH_RARE_ENDING - 1, -1)
    stems = [folded[:cut] for cut in cuts if _RARE_ENDING.fullmatch(folded, cut)]
    if len(parts := _JOINT.split(word)) > 1:
        stems += [stem for part in parts if part[:1].isupper() for stem in describe(part).stems]
    return tuple(stems)


def _is_listed(stem: str) -> bool:
    return stem in _GIVEN or stem in _SURNAMES


def _find_stems(word: str) -> list[str]:
    """The longest first."""
    cuts = range(len(word), max(_SHORTEST_STEM, len(word) - 8) - 1, -1)
    stems = [word[:cut].removesuffix("-") for cut in cuts if word[cut:] in _ENDINGS]
    if match := _ASSIMILATED.fullmatch(word):
        base = match[1]
        if base[-2:-1] == base[-1]:
            stems += [base, base[:-1]]
        elif _DOUBLED_DIGRAPH.search(base):
            stems += [base, _DOUBLED_DIGRAPH.sub(r"\1\2", base)]
        elif base.endswith(("tht", "ghg", "czc", "tzc", "xsz", "chcs", "schs")) or "-" in base[-4:]:
            stems += [base[:-1].removesuffix("-"), base[:-2].removesuffix("-")]
    return list(dict.fromkeys([word, *(stem for stem in stems if len(stem) >= _SHORTEST_STEM)]))


def agrees(word: str, name: str) -> bool:
    """Whether the accents allow the word to be a form of the name, so that `élek` is not Elek."""
    start, name = word[: len(name) - 1].lower(), name[:-1]
    return start == name or word.isascii() or (word[0].isupper() and name.isascii())
