"""What its sentence says about a word: read from the tree, or without one from the neighbours."""

from collections.abc import Sequence
from typing import NamedTuple

from .nerkor import Row
from .nerkor_analysis import read_analysis
from .word_classes import MONTH

_ARGUMENTS = ("obj", "iobj", "obl", "xcomp", "ccomp", "compound:preverb")
_CIRCUMSTANCES = ("advmod:t", "advmod:locy")


class Arc(NamedTuple):
    """A word's head, numbered from 1 with 0 for the root, and its relation."""

    head: int
    relation: str


class Place(NamedTuple):
    # Empty without a tree. A later conjunct or word of a name has the relation of the first.
    relation: str = ""
    is_first: bool = False
    after_month: bool = False
    in_long_name: bool = False
    # False only for a word that its name goes on after.
    ends_name: bool = True
    # Whether `-nak` marks a possessor here. None is unknown.
    is_possessor: bool | None = None
    # Whether the word has the dependents of a verb.
    governs: bool = False


def places_in_tree(words: Sequence[str], tree: Sequence[Arc]) -> list[Place]:
    """The place of each word of a sentence that has a tree."""
    children: list[list[str]] = [[] for _ in range(len(tree) + 1)]
    name_ends = {}
    for number, (head, relation) in enumerate(tree, 1):
        children[head].append(relation)
        if relation == "flat:name":
            name_ends[head] = number

    def first(number: int, *relations: str) -> int:
        while tree[number - 1].relation in relations:
            number = tree[number - 1].head
        return number

    places = []
    for number, place in enumerate(places_by_position(words), 1):
        name = first(number, "flat:name")
        phrase = first(number, "flat:name", "conj", "appos", "det")
        places.append(
            place._replace(
                relation=tree[first(number, "flat:name", "conj") - 1].relation,
                in_long_name=name in name_ends,
                ends_name=name_ends.get(name, number) == number,
                # Before a postposition the ending is a possessor's too: `annak ellenére`.
                is_possessor=tree[phrase - 1].relation == "nmod:att" or "case" in children[phrase],
                governs=any(c.startswith(_ARGUMENTS + _CIRCUMSTANCES) for c in children[number]),
            )
        )
    return places


def places_without_tree(rows: Sequence[Row]) -> list[Place]:
    """The place of each word of a NerKor sentence, as far as its entities and analyses tell."""
    places = places_by_position([row.form for row in rows])
    continues = [row.entity[0] == "I" for row in rows] + [False]
    for i, row in enumerate(rows):
        if continues[i] or continues[i + 1]:
            places[i] = places[i]._replace(in_long_name=True, ends_name=not continues[i + 1])
        if "[Dat]" in row.xpos:
            places[i] = places[i]._replace(is_possessor=_is_possessor(rows, i))
    return places


def places_by_position(words: Sequence[str]) -> list[Place]:
    """The place of each word, as far as the words alone tell."""
    places = [Place()] * len(words)
    for i, word in enumerate(words):
        if i and word[0].isdigit() and MONTH.fullmatch(words[i - 1].lower()):
            places[i] = Place(after_month=True)
    first = next((i for i, word in enumerate(words) if word[0].isalpha()), 0)
    places[first] = Place(is_first=True)
    return places


def _is_possessor(rows: Sequence[Row], i: int) -> bool | None:
    """Yes if something possessed follows directly, and no if the sentence has nothing such."""
    after = rows[i + 1 :]
    others = [*rows[:i], *after]
    if not any("Poss" in row.xpos or row.entity[0] == "I" for row in others):
        return False
    # Without an article between them, `a lapnak nyilatkozó cég` and the like look the same.
    if "Poss" not in rows[i].xpos and not (after and "Art.Def" in after[0].xpos):
        return None
    for row in after:
        stem, features = read_analysis(row.xpos)
        if stem == "/N" and features.get("Person[psor]") == "3":
            return True
        if stem not in ("/Det|Art.Def", "/Adj", "/N _Adjz:i/Adj"):
            break
    return None
