"""Running text as it is written outside the news: informal, quoted, or in dialogue."""

import re
from random import Random

from . import rewrites
from .fillers import Fillers
from .sentences import LaidSentence

_PLAIN = re.compile(r"\w[^\"„”“»«()]*[.!?]")


def make_informal(sentences: list[LaidSentence], fillers: Fillers) -> None:
    random = fillers.random
    for before, sentence in zip([None, *sentences], sentences, strict=False):
        chance = random.random()
        if chance < 0.3:
            sentence.text = rewrites.vary_ending(sentence.text, random)
        elif chance < 0.55:
            sentence.text = rewrites.vary_inside(sentence.text, random)
        elif chance < 0.6:
            sentence.text = rewrites.cite_law(sentence.text, random)
        elif chance < 0.7:
            sentence.text = rewrites.add_aside(sentence.text, fillers)
        elif chance < 0.8:
            sentence.text = rewrites.trail_on(sentence.text, random)
        can_touch = before and re.fullmatch(r"[^\W\d][.!?]", before.text[-2:])
        if can_touch and sentence.text[0].isupper() and random.random() < 0.08:
            sentence.gap = sentence.gap.strip(" ")


def quote(sentences: list[LaidSentence], random: Random) -> None:
    first = 0
    while first < len(sentences):
        run = sentences[first : first + random.choice([1, 1, 1, 2, 3])]
        first += len(run)
        is_plain = all(_PLAIN.fullmatch(sentence.text) for sentence in run)
        if is_plain and random.random() < 0.3:
            texts = rewrites.enclose([sentence.text for sentence in run], random)
            for sentence, text in zip(run, texts, strict=True):
                sentence.text = text


def make_dialogue(sentences: list[LaidSentence], random: Random) -> None:
    dash = random.choice("––-—")
    opening = dash + random.choice([" ", " ", " ", " ", ""])
    quoted, gap = random.random() < 0.3, random.choice(["\n", "\n", " "])
    for sentence in sentences:
        if not sentence.text[0].isalpha() or sentence.text[-1] not in ".!?":
            continue
        if random.random() < (0.3 if sentence.text[-1] == "." else 0.6):
            sentence.text = rewrites.report_speech(sentence.text, random, dash, quoted=quoted)
        elif quoted or random.random() < 0.4:
            continue
        if not quoted:
            sentence.text = opening + sentence.text
        if sentence.gap == " " and random.random() < 0.8:
            sentence.gap = gap
