"""Names, dates and other values to fill the made-up parts of a document with."""

from random import Random

from spacy.tokens import Doc

_SURNAMES = """Balogh Barta Bodnár Csonka Fehér Fodor Hegedűs Jónás Kiss Kocsis Lukács Nagy Orosz
    Pataki Rácz Szabó Tóth Varga Vörös Brown Müller Rossi Wang"""
_GIVEN_NAMES = """Ádám Anikó Bence Dóra Éva Feri Gábor Ildi Józsi Kati Laci Márk Nóri Orsolya Pali
    Réka Sára Tibor Vera Zoli Anya Apa"""
_TOWNS = "Budapest Pest Arad Debrecen Győr Kassa Kolozsvár Miskolc Sopron Bécs Párizs Róma London"
_MONTHS = """január február március április május június július augusztus szeptember október
    november december jan. febr. márc. ápr. aug. szept. okt. dec."""


class Fillers:
    """Draws on the document's own words where it can, so that the model learns no list by heart.

    phrases: its names, and its runs of adjectives and nouns that end in the nominative.
    """

    def __init__(self, doc: Doc, random: Random) -> None:
        self.random = random
        entities = [entity for entity in doc.ents if "Case=Nom" in entity[-1].morph]
        self.phrases = [entity.text for entity in entities]
        self._people = [entity.text for entity in entities if entity.label_ == "PER"]
        start = 0
        for token in doc:
            is_nominative = token.pos_ in ("ADJ", "NOUN", "PROPN") and "Case=Nom" in token.morph
            if not is_nominative:
                start = token.i + (token.lower_ not in ("a", "az"))
            elif token.pos_ == "NOUN":
                self.phrases.append(doc[start : token.i + 1].text)

    def pick(self, words: str) -> str:
        return self.random.choice(words.split())

    def phrase(self) -> str:
        return self.random.choice(self.phrases) if self.phrases else self.person()

    def surname(self) -> str:
        return self.pick(_SURNAMES)

    def person(self) -> str:
        given = self.pick(_GIVEN_NAMES)
        return self.random.choice([given, f"{self.surname()} {given}", *self._people[:2]])

    def town(self) -> str:
        return self.pick(_TOWNS)

    def year(self) -> int:
        return self.random.randint(1800, 2030)

    def date(self) -> str:
        year, month, day = self.year(), self.random.randint(1, 12), self.random.randint(1, 28)
        numeric = [f"{year}. {month:02}. {day:02}.", f"{year}.{month:02}.{day:02}."]
        spelled = f"{year}. {self.pick(_MONTHS)} {day}."
        return self.random.choice([spelled, spelled, *numeric, f"{year}-{month:02}-{day:02}"])

    def time(self) -> str:
        return f"{self.random.randint(0, 23)}:{self.random.randint(0, 59):02}"

    def value(self) -> str:
        """What stands in a form's field or a table's cell."""
        number = self.random.randint(1, 999)
        values = [
            f"{self.date()}{self.random.choice(['', '', ' ' + self.time()])}",
            f"{number}{self.pick(' . -A /2021 ,5 %')}",
            f"{number} {self.pick('Ft Ft db kg fő év')}",
            f"{self.pick('+36 06')} {self.pick('1 20 30 70')} {number:03} {number * 7:04}",
            f"{1000 + number} {self.town()}, {self.surname()} {self.pick('utca u. tér')} {number}.",
            f"{self.random.choice(['', self.person() + ' '])}<cim{number}@example.org>",
            f"cim{number}@example.org",
            self.pick("igen nem nincs van -"),
            self.person(),
            self.town(),
        ]
        phrase = self.phrase()
        return self.random.choice([*values, self.person(), phrase, phrase, capitalize(phrase)])


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]
