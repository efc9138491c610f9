"""Headings and lists."""

from random import Random

from ...annotations.batch import START
from .sentences import LaidSentence

_BULLETS = ["- ", "- ", "• ", "• ", "•", "* ", "– ", "· ", "{n}. ", "{n}. ", "{n}) ", "({n}) "]
_BULLETS += ["{letter}) ", "", ""]
_SECTION_NUMBERS = ["", "", "", "", "", "{n}. ", "{n}.{n}. ", "II. ", "{n}. fejezet: ", "# "]


def add_lines(
    sentences: list[LaidSentence], phrases: list[str], random: Random, *, lists: bool
) -> list[LaidSentence]:
    """Put headings, or else lists, between the sentences, made of the document's own words."""
    bodies = [sentence.text.rstrip(".") for sentence in sentences]
    clauses = [body for body in bodies if body[-1:].isalnum() and body.count(" ") < 12]
    result: list[LaidSentence] = []
    for sentence in sentences:
        pool = random.choice([phrases, phrases, clauses]) or phrases or clauses
        if pool and random.random() < (0.25 if result else 0.7):
            if lists and result and result[-1].text.endswith(".") and random.random() < 0.7:
                result[-1].text = result[-1].text[:-1] + ":"
            lines = _list_items(pool, random) if lists else [_heading(random.choice(pool), random)]
            result += [LaidSentence(line, "\n") for line in lines]
            sentence.gap, sentence.start = "\n", START
        elif random.random() < 0.2:
            sentence.gap = "\n"
        result.append(sentence)
    return result


def _heading(phrase: str, random: Random) -> str:
    number = random.choice(_SECTION_NUMBERS).format(n=random.randint(1, 9))
    capitals = len(phrase) if random.random() < 0.1 else 1
    return number + phrase[:capitals].upper() + phrase[capitals:]


def _list_items(pool: list[str], random: Random) -> list[str]:
    bullet, end = random.choice(_BULLETS), random.choice(["", "", "", ",", ";", "."])
    # Without bullets, lower-case lines that end in commas are just a wrapped sentence.
    end = end if bullet or end == "." else ""
    capitals = int(random.random() < (0.4 if bullet else 0.8))
    items = random.sample(pool, min(len(pool), random.randint(2, 5)))
    return [
        bullet.format(n=n, letter="abcde"[n - 1])
        + item[:capitals].upper()
        + item[capitals:]
        + ("." if end and n == len(items) else end)
        for n, item in enumerate(items, 1)
    ]
