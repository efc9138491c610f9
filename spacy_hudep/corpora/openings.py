"""The later parts of sentences, as sentences of their own with a capital first letter.

Edited text opens its sentences with few different words, and seldom with one right before a name.
From that alone a recognizer takes `Margarinnal` for a person, and `Felhívtam Pétert` for one name.
"""

from collections.abc import Iterable, Iterator
from random import Random

from .sentences import Sentence, Stretch

LONGEST = 8
# Of the other words. One right before a name always opens a sentence, unless it is an article.
OTHERS_SHARE = 0.03
_ARTICLES = ("a", "az")
_FINAL_MARKS = ".....!?"


def cut_openings(sentences: Iterable[Sentence], seed: int = 0) -> Iterator[Sentence]:
    """They keep their tags and entities, and have no tree."""
    random = Random(seed)
    for sentence in sentences:
        entities = sentence.entities or []
        firsts = {entity.start for entity in entities}
        named = {i for start, end, _ in entities for i in range(start, end)}
        for start, word in enumerate(sentence.words):
            if start in named or word in _ARTICLES or not (word.isalpha() and word.islower()):
                continue
            if start + 1 in firsts or random.random() < OTHERS_SHARE:
                end = _find_end(sentence.words, start, named, random.randint(1, LONGEST))
                yield _cut(sentence, start, end, random.choice(_FINAL_MARKS))


def _find_end(words: list[str], start: int, named: set[int], length: int) -> int:
    """After so many words or at a mark, but neither in nor right before a name."""
    for end in range(start + 1, len(words)):
        is_over = end - start >= length and words[end - 1] not in _ARTICLES
        if end not in named and (is_over or not words[end][0].isalnum()):
            return end
    return len(words)


def _cut(sentence: Sentence, start: int, end: int, mark: str) -> Sentence:
    words = [sentence.words[start].capitalize(), *sentence.words[start + 1 : end], mark]
    spaces = [*sentence.spaces[start : end - 1], False, True]
    readings = [*sentence.readings[start:end], ()] if sentence.readings else None
    entities = [
        Stretch(first - start, last - start, label)
        for first, last, label in sentence.entities or ()
        if start < first < end
    ]
    return Sentence(sentence.source, sentence.number, words, spaces, readings, entities=entities)
