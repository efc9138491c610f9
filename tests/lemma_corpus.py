"""A tiny invented corpus for the lemmatizer's tests."""

from collections import Counter

from spacy_hudep.lemmas.words import Word

_BACK_NOUNS = [
    "asztal",
    "ablak",
    "kalap",
    "bot",
    "part",
    "hordó",
    "ajtó",
    "tanár",
    "bank",
    "kabát",
    "padló",
]
_FRONT_NOUNS = ["kert", "szék", "gyerek", "kép", "gép", "film", "terv", "zseb", "ing"]
_A_NOUNS = ["alma", "körte", "macska", "táska", "szoba", "kutya", "medve", "labda"]
_CASES = {"Ine": ("ban", "ben"), "Sbl": ("ra", "re"), "Abl": ("tól", "től"), "Dat": ("nak", "nek")}


def _rows() -> list[tuple[str, str, str, str]]:
    rows = []
    for noun in _BACK_NOUNS + _FRONT_NOUNS + _A_NOUNS:
        front = noun in _FRONT_NOUNS or noun.endswith("e")
        stem = noun[:-1] + {"a": "á", "e": "é"}.get(noun[-1], noun[-1])
        rows.append((noun, "NOUN", "Case=Nom", noun))
        rows += [(stem + ends[front], "NOUN", f"Case={c}", noun) for c, ends in _CASES.items()]
    for noun in ("bot", "part", "bank", "kalap"):
        rows.append((noun + "ok", "NOUN", "Case=Nom|Number=Plur", noun))
        rows.append((noun + "okban", "NOUN", "Case=Ine|Number=Plur", noun))
    for noun, stem in (("bokor", "bokr"), ("dolog", "dolg"), ("sarok", "sark"), ("ló", "lov")):
        rows.append((noun, "NOUN", "Case=Nom", noun))
        rows.append((stem + "ok", "NOUN", "Case=Nom|Number=Plur", noun))
    rows.append(("dolgokban", "NOUN", "Case=Ine|Number=Plur", "dolog"))
    for adjective in ("gyors", "magas", "okos", "fontos", "szoros"):
        rows.append((adjective, "ADJ", "Degree=Pos", adjective))
        rows.append((adjective + "abb", "ADJ", "Degree=Cmp", adjective))
        rows.append((f"leg{adjective}abb", "ADJ", "Degree=Sup", adjective))
    return rows


ROWS = [
    *_rows(),
    ("szebb", "ADJ", "Degree=Cmp", "szép"),
    ("legszebb", "ADJ", "Degree=Sup", "szép"),
    ("ettek", "VERB", "Tense=Past", "eszik"),
    ("megtudta", "VERB", "Tense=Past", "meg+tud"),
    ("látta", "VERB", "Tense=Past", "lát"),
    ("nekem", "PRON", "Case=Dat", "én"),
    ("a", "DET", "", "a"),
    ("hetven", "NUM", "Case=Nom", "hetven"),
    ("hat", "NUM", "Case=Nom", "hat"),
    ("százat", "NUM", "Case=Acc", "száz"),
    ("1998-ban", "NUM", "Case=Ine", "1998"),
    ("1-jén", "NOUN", "Case=Sup", "1."),
    ("5-én", "NOUN", "Case=Sup", "5."),
    ("C++", "PROPN", "Case=Nom", "C++"),
    ("C++-ban", "PROPN", "Case=Ine", "C++"),
    ("OTP-ben", "PROPN", "Case=Ine", "OTP"),
    ("Szeged", "PROPN", "Case=Nom", "Szeged"),
    ("Szegednek", "PROPN", "Case=Dat", "Szeged"),
    ("Péternek", "PROPN", "Case=Dat", "Péter"),
    ("Évának", "PROPN", "Case=Dat", "Éva"),
    ("Klárának", "PROPN", "Case=Dat", "Klára"),
    ("Nobel", "PROPN", "Case=Nom", "Nobel"),
    (".", "PUNCT", "", "."),
]


def lemma_counts() -> Counter[tuple[Word, str]]:
    return Counter((Word(form, pos, features), lemma) for form, pos, features, lemma in ROWS)
