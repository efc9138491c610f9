"""The benchmark's texts. Each is new to the process that is timed on it."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count, cycle
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from spacy_hudep.annotations.docbins import read_docbins
from spacy_hudep.formats.lines import read_lines

PATHOLOGICAL = {
    "exclamation_marks": "!" * 50_000,
    "nested_brackets": "(" * 20_000 + "szó" + ")" * 20_000,
    "long_word": "abcdefghij" * 15_000,
}


class Text(NamedTuple):
    """A text, and its length by spaCy's stock tokenizer, which every system is credited with."""

    text: str
    tokens: int


def take(texts: Iterable[Text], tokens: float) -> list[Text]:
    """The first texts, as many as it takes to reach that number of tokens."""
    taken = []
    for text in texts:
        if tokens <= 0:
            break
        taken.append(text)
        tokens -= text.tokens
    return taken


class Texts:
    """Texts from the converted corpora, each kind read when it is first needed."""

    def __init__(self, corpus: Path) -> None:
        self.corpus = corpus
        self.nlp = spacy.blank("hu")

    def _counted(self, text: str) -> Text:
        return Text(text, sum(not token.is_space for token in self.nlp.tokenizer(text)))

    def lines(self, name: str) -> list[Text]:
        lines = (line.strip() for _, line in read_lines(self.corpus / name))
        return [self._counted(line) for line in lines if line]

    @cached_property
    def _nerkor(self) -> list[Doc]:
        return list(read_docbins(self.corpus / "nerkor/dev", self.nlp.vocab))

    @cached_property
    def warm_up(self) -> list[Text]:
        """A little text from another source than the timed ones."""
        return take(self.lines("ud/dev.txt"), 1000)

    @cached_property
    def paragraphs(self) -> list[Text]:
        """Shuffled, so that a slow system's shorter share is the same kind of text."""
        texts = self.lines("parlamint/unseen.txt")
        texts += [self._counted(doc.text.strip()) for doc in self._nerkor]
        return _shuffled(texts)

    @cached_property
    def short_sentences(self) -> list[Text]:
        """Sentences of 5 to 15 tokens."""
        spans = (span for doc in self._nerkor for span in doc.sents if 5 <= len(span) <= 15)
        return _shuffled([self._counted(span.text) for span in spans])

    @cached_property
    def tokenized_sentences(self) -> list[Text]:
        """Sentences of any length, with a space between tokens."""
        spans = (span for doc in self._nerkor for span in doc.sents)
        return _shuffled([Text(" ".join(t.text for t in span), len(span)) for span in spans])

    @cached_property
    def records(self) -> list[Text]:
        """Letters, forms and the like, full of personal data. Most were used in training."""
        files = [self.corpus / f"documents/{part}.spacy" for part in ("train", "dev")]
        docs = (doc for file in files for doc in read_docbins(file, self.nlp.vocab))
        return _shuffled([self._counted(doc.text.strip()) for doc in docs])

    def document(self, characters: int) -> Text:
        """One document of at most that length."""
        return self._counted("\n\n".join(text for text, _ in self.paragraphs)[:characters])

    def unpunctuated(self, words: int) -> str:
        """Lower-case words with nothing to mark a sentence's end."""
        pieces = (piece for text, _ in self.paragraphs for piece in text.lower().split())
        return " ".join([piece for piece in pieces if piece.isalpha()][:words])

    @cached_property
    def plenty(self) -> list[Text]:
        """Over a million tokens, for the longest runs. Most were used in training."""
        return list(dict.fromkeys(self.paragraphs + self.lines("parlamint/train.txt")))

    def ever_new(self) -> Iterator[Text]:
        """Endless text in which every tenth word has a prefix that no earlier word had."""
        numbers = count()
        for text, tokens in cycle(self.paragraphs):
            words = text.split()
            words[::10] = [
                _letters(next(numbers)) + word if word[0].isalpha() else word
                for word in words[::10]
            ]
            yield Text(" ".join(words), tokens)


def _letters(number: int) -> str:
    return "".join(ascii_lowercase[number // 26**place % 26] for place in range(5))


def _shuffled(texts: list[Text]) -> list[Text]:
    """Without repeats, which a cache would get for nothing."""
    distinct = list(dict.fromkeys(texts))
    random.Random(0).shuffle(distinct)
    return distinct
