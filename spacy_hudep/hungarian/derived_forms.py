"""Forms that Hungarian builds freely but corpora rarely show, for the lemmatizer to learn from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle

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
_NAME = re.compile("[A-ZÁÉÓÖŐÚÜ][a-záéíóöőúüű]{3,}").fullmatch
_HAS_BACK_VOWELS = re.compile("[aáoóuú][^eöőüű]*$", re.IGNORECASE).search
_DAY = re.compile(r"\d\d?\.").fullmatch
_WITHOUT_ACCENTS = str.maketrans("áéóő", "aeoo")
_NAMES_WITH_ENDINGS = 2000
# Each case's endings after a back and a front vowel.
_CASES = {
    **{"Nom": ("", ""), "Dat": ("nak", "nek"), "Ine": ("ban", "ben"), "Ade": ("nál", "nél")},
    **{"All": ("hoz", "hez"), "Abl": ("tól", "től"), "Del": ("ról", "ről"), "Sbl": ("ra", "re")},
}
_OWNERS = (
    ("ék", "Number=Plur", _CASES | {"Acc": ("at", "et"), "Ins": ("kal", "kel")}),
    ("é", "Number=Sing|Number[psed]=Sing", _CASES | {"Acc": ("t", "t"), "Ins": ("val", "vel")}),
)


def derived_forms(pairs: Iterable[tuple[Word, str]]) -> Counter[tuple[Word, str]]:
    """New pairs from the given ones.

    They are compound numerals (hetvenöttel), which rules would cut back to their first part,
    emphatic superlatives (legeslegjobb), names with -ék and -é, and days without accents (5-en).
    """
    # A tagger may take hetvenöt for an accusative, so the bare unit is listed under both cases.
    units = [
        (Word(form, "NUM", f"Case={case}|NumType=Card|Number=Sing"), unit)
        for unit, accusative in _UNITS_IN_THE_ACCUSATIVE.items()
        for form, case in ((unit, "Nom"), (unit, "Acc"), (accusative, "Acc"))
    ]
    derived = []
    names: dict[str, None] = {}
    for word, lemma in pairs:
        if word.pos == "NUM" and lemma in _UNITS_IN_THE_ACCUSATIVE and word.form.islower():
            units.append((word, lemma))
        elif word.form.startswith("leg") and "Degree=Sup" in word.features and lemma[:3] != "leg":
            derived.append((word._replace(form="leges" + word.form), lemma))
        elif word.pos == "PROPN" and word.form == lemma and _NAME(lemma):
            names[lemma] = None
        elif word.pos == "NOUN" and _DAY(lemma) and not word.form.isascii():
            derived.append((word._replace(form=word.form.translate(_WITHOUT_ACCENTS)), lemma))
    derived += _families_and_belongings(list(names))
    derived += [
        (word._replace(form=first + word.form), first + lemma)
        for word, lemma in units
        for first in _BEFORE_UNITS
    ]
    return Counter(derived)


def _families_and_belongings(names: list[str]) -> Iterator[tuple[Word, str]]:
    """One form each for a sample of the names: Annáékhoz, Péterét."""
    cells = [(mark, number, *case) for mark, number, cases in _OWNERS for case in cases.items()]
    sample = names[:: len(names) // _NAMES_WITH_ENDINGS + 1]
    for name, (mark, number, case, (back, front)) in zip(sample, cycle(cells)):
        stem = name[:-1] + {"a": "á", "e": "é"}.get(name[-1], name[-1])
        form = stem + mark + (back if _HAS_BACK_VOWELS(name) else front)
        yield Word(form, "PROPN", f"Case={case}|{number}"), name
