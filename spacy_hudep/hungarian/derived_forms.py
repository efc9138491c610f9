"""Forms that Hungarian builds freely but corpora rarely show, for the lemmatizer to learn from."""

from collections import Counter
from collections.abc import Iterable

from ..lemmas.words import Word

_BEFORE_UNITS = (
    *("tizen", "huszon", "harminc", "negyven", "ötven", "hatvan", "hetven", "nyolcvan"),
    *("kilencven", "száz", "kétszáz", "ezer"),
)
_UNITS_IN_THE_ACCUSATIVE = {
    "egy": "egyet",
    "kettő": "kettőt",
    "három": "hármat",
    "négy": "négyet",
    "öt": "ötöt",
    "hat": "hatot",
    "hét": "hetet",
    "nyolc": "nyolcat",
    "kilenc": "kilencet",
}


def derived_forms(pairs: Iterable[tuple[Word, str]]) -> Counter[tuple[Word, str]]:
    """Compound numerals (hetvenöttel) and emphatic superlatives (legeslegjobb) from the pairs.

    Without them, rules cut a numeral back to its first part, since that is a known word.
    """
    # A tagger may take hetvenöt for an accusative, so the bare unit is listed under both cases.
    units = [
        (Word(form, "NUM", f"Case={case}|NumType=Card|Number=Sing"), unit)
        for unit, accusative in _UNITS_IN_THE_ACCUSATIVE.items()
        for form, case in ((unit, "Nom"), (unit, "Acc"), (accusative, "Acc"))
    ]
    derived = []
    for word, lemma in pairs:
        if word.pos == "NUM" and lemma in _UNITS_IN_THE_ACCUSATIVE and word.form.islower():
            units.append((word, lemma))
        elif word.form.startswith("leg") and "Degree=Sup" in word.features and lemma[:3] != "leg":
            derived.append((word._replace(form="leges" + word.form), lemma))
    derived += [
        (word._replace(form=first + word.form), first + lemma)
        for word, lemma in units
        for first in _BEFORE_UNITS
    ]
    return Counter(derived)
