"""Line breaks that end no sentence."""

import re
from random import Random

from .sentences import LaidSentence

_SYLLABLE_START = re.compile(r"(?<=[a-záéíóöőúüű]{2})(?=[bdfghjklmnprtv][aáeéiíoóöőuúüű]\w)")


def wrap(sentences: list[LaidSentence], width: int, *, hyphenate: bool) -> None:
    """Break lines at `width` characters, whether inside sentences or between them."""
    column = -1
    for sentence in sentences:
        if sentence.gap == "\n":
            column = -1
        words = sentence.text.split(" ")
        for i, word in enumerate(words):
            room = width - column - 2
            column += len(word) + 1
            breaks = column > width and (i > 0 or sentence.gap == " ")
            places = _SYLLABLE_START.finditer(word) if breaks and hyphenate else ()
            if cut := max((place.start() for place in places if place.start() <= room), default=0):
                word, column, breaks = f"{word[:cut]}-\n{word[cut:]}", len(word) - cut, False
            elif breaks:
                column = len(word)
            words[i] = ("\n" if breaks else " ") + word if i else word
            if breaks and not i:
                sentence.gap = "\n"
        sentence.text = "".join(words)


def break_anywhere(sentences: list[LaidSentence], random: Random) -> None:
    """Text from a form or a PDF has line breaks that no margin explains."""
    usual = random.choice([0.01, 0.05, 0.1, 0.2])
    for sentence in sentences:
        first, *rest = sentence.text.split(" ")
        if not sentence.text.endswith((".", "!", "?")):
            continue
        sentence.text = previous = first
        for place, word in enumerate(rest):
            # Those most like a heading's end are stressed: at a name, and after the first words.
            if word[:1].isupper():
                chance = 0.5 if previous[:1].isupper() else 0.35
            else:
                chance = 0.12 if place < 2 else usual
            sentence.text += ("\n" if random.random() < chance else " ") + word
            previous = word
