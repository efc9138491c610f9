"""Documents laid out as users' are, for training the sentence-boundary model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from . import augment_sentences as rewrite
from .readers import Augmenter, bare_copy

_START, _UNKNOWN, _INSIDE = 1, 0, -1
_ENDS_PROPERLY = re.compile(r"[.!?…][\s\"”“«')\]]*$")
_CONTINUES = re.compile(r"[,;:)\]]|[-–—] ?[a-záéíóöőúüű]")
_PLAIN = re.compile(r"\w[^\"„”“»«()]*[.!?]")
_BULLETS = ["- ", "- ", "• ", "• ", "•", "* ", "– ", "· ", "{n}. ", "{n}. ", "{n}) ", "({n}) "]
_BULLETS += ["{letter}) ", "", ""]
_SECTION_NUMBERS = ["", "", "", "", "", "{n}. ", "{n}.{n}. ", "II. ", "{n}. fejezet: ", "# "]
_LAYOUTS = {"running": 5, "lines": 2, "article": 6, "list": 3, "dialogue": 3, "chat": 1}


@registry.augmenters("spacy_hudep.LayoutVariants.v1")
def create_layout_variants(share: float = 0.8, seed: int = 0) -> Augmenter:
    """Give a share of the documents headings, lists, dialogue, hard wrapping and informal endings.

    The text is rewritten and goes through the pipeline's tokenizer, so that the model meets the
    tokens it will be given. Sentence starts are the only annotation of the result.
    """
    if not 0 <= share <= 1:
        raise ValueError(f"`share` must be from 0 to 1, not {share}.")
    return LayoutVariants(share, seed)


@dataclass
class _Sentence:
    """`gap` is the whitespace before it, and `start` its first word's SENT_START."""

    text: str
    gap: str = " "
    start: int = _START


class LayoutVariants:
    """Yields one example for each, with single newlines only: a blank line needs no model."""

    def __init__(self, share: float, seed: int) -> None:
        self.share = share
        self.random = Random(seed)

    def __call__(self, nlp: Language, example: Example) -> Iterator[Example]:
        doc = example.reference
        if not doc.has_annotation("SENT_START") or not (sentences := _read_sentences(doc)):
            yield example
            return
        if self.random.random() < self.share:
            sentences = self._lay_out(sentences, doc)
            # Line lengths mean less in a short text, and users send many.
            if self.random.random() < 0.2:
                sentences = sentences[: self.random.randint(1, 3)]
        reference = _make_doc(nlp, sentences)
        yield Example(bare_copy(reference), reference)

    def _lay_out(self, sentences: list[_Sentence], doc: Doc) -> list[_Sentence]:
        random = self.random
        [layout] = random.choices(list(_LAYOUTS), list(_LAYOUTS.values()))
        if layout == "dialogue":
            self._make_dialogue(sentences)
        elif random.random() < 0.5:
            self._make_informal(sentences)
        else:
            self._quote(sentences)
        if layout in ("lines", "chat"):
            for sentence in sentences:
                sentence.gap = "\n"
                if layout == "chat" and random.random() < 0.7:
                    sentence.text = sentence.text.rstrip(".") or sentence.text
        elif layout in ("article", "list"):
            sentences = self._add_lines(sentences, _phrases(doc), lists=layout == "list")
        if layout != "chat" and random.random() < (0.6 if layout == "running" else 0.2):
            _wrap(sentences, width=random.randint(20, 100))
        elif random.random() < (0.9 if layout == "running" else 0.25):
            self._break_anywhere(sentences)
        case = random.random()
        if case < (0.5 if layout == "chat" else 0.1) or case > 0.98:
            for sentence in sentences:
                sentence.text = sentence.text.upper() if case > 0.98 else sentence.text.lower()
        elif case > 0.93:
            for sentence in sentences:
                sentence.text = sentence.text[0].lower() + sentence.text[1:]
        return sentences

    def _make_informal(self, sentences: list[_Sentence]) -> None:
        random = self.random
        for before, sentence in zip([None, *sentences], sentences, strict=False):
            chance = random.random()
            if chance < 0.3:
                sentence.text = rewrite.vary_ending(sentence.text, random)
            elif chance < 0.55:
                sentence.text = rewrite.vary_inside(sentence.text, random)
            elif chance < 0.6:
                sentence.text = rewrite.cite_law(sentence.text, random)
            can_touch = before and re.fullmatch(r"[^\W\d][.!?]", before.text[-2:])
            if can_touch and sentence.text[0].isupper() and random.random() < 0.08:
                sentence.gap = sentence.gap.strip(" ")

    def _break_anywhere(self, sentences: list[_Sentence]) -> None:
        """Text from a form or a PDF has line breaks that no margin explains."""
        chance = self.random.choice([0.03, 0.08, 0.2])
        for sentence in sentences:
            first, *rest = sentence.text.split(" ")
            sentence.text = previous = first
            for word in rest:
                # A break inside a name is the one most like a heading's end, so it is stressed.
                in_name = word[:1].isupper() and previous[:1].isupper()
                breaks = self.random.random() < (0.5 if in_name else chance)
                sentence.text += ("\n" if breaks else " ") + word
                previous = word

    def _quote(self, sentences: list[_Sentence]) -> None:
        first = 0
        while first < len(sentences):
            run = sentences[first : first + self.random.choice([1, 1, 1, 2, 3])]
            first += len(run)
            is_plain = all(_PLAIN.fullmatch(sentence.text) for sentence in run)
            if is_plain and self.random.random() < 0.3:
                texts = rewrite.enclose([sentence.text for sentence in run], self.random)
                for sentence, text in zip(run, texts, strict=True):
                    sentence.text = text

    def _make_dialogue(self, sentences: list[_Sentence]) -> None:
        random = self.random
        dash = random.choice("––-—")
        opening = dash + random.choice([" ", " ", " ", " ", ""])
        quoted, gap = random.random() < 0.3, random.choice(["\n", "\n", " "])
        for sentence in sentences:
            if not sentence.text[0].isalpha() or sentence.text[-1] not in ".!?":
                continue
            if random.random() < (0.3 if sentence.text[-1] == "." else 0.6):
                sentence.text = rewrite.report_speech(sentence.text, random, dash, quoted=quoted)
            elif quoted or random.random() < 0.4:
                continue
            if not quoted:
                sentence.text = opening + sentence.text
            if sentence.gap == " " and random.random() < 0.8:
                sentence.gap = gap

    def _add_lines(
        self, sentences: list[_Sentence], phrases: list[str], *, lists: bool
    ) -> list[_Sentence]:
        """Put headings, or else lists, between the sentences, made of the document's own words."""
        random = self.random
        bodies = [sentence.text.rstrip(".") for sentence in sentences]
        clauses = [body for body in bodies if body[-1:].isalnum() and body.count(" ") < 12]
        result: list[_Sentence] = []
        for sentence in sentences:
            pool = random.choice([phrases, phrases, clauses]) or phrases or clauses
            if pool and random.random() < (0.25 if result else 0.7):
                if lists and result and result[-1].text.endswith(".") and random.random() < 0.7:
                    result[-1].text = result[-1].text[:-1] + ":"
                lines = self._list_items(pool) if lists else [self._heading(random.choice(pool))]
                result += [_Sentence(line, "\n") for line in lines]
                sentence.gap, sentence.start = "\n", _START
            elif random.random() < 0.2:
                sentence.gap = "\n"
            result.append(sentence)
        return result

    def _heading(self, phrase: str) -> str:
        number = self.random.choice(_SECTION_NUMBERS).format(n=self.random.randint(1, 9))
        capitals = len(phrase) if self.random.random() < 0.1 else 1
        return number + phrase[:capitals].upper() + phrase[capitals:]

    def _list_items(self, pool: list[str]) -> list[str]:
        random = self.random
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


def _read_sentences(doc: Doc) -> list[_Sentence]:
    """The sentences, with what their splits leave in doubt made plain or marked unknown."""
    marks, offsets = doc.to_array(["SENT_START", "IDX"]).T
    bounds = [0, *offsets[marks == _START].tolist(), None]
    text = doc.text
    sentences: list[_Sentence] = []
    for start, end in zip(bounds, bounds[1:], strict=False):
        if not (words := text[start:end].split()):
            continue
        sentence = _Sentence(" ".join(words))
        if sentences:
            before = sentences[-1].text
            # The treebank keeps clauses joined by `;` or a dash, and `said: "..."`, together.
            if before[-1] in ",;:-–—" or _CONTINUES.match(sentence.text):
                sentence.start = _UNKNOWN
            if not _ENDS_PROPERLY.search(before):
                sentence.gap = "\n"
        sentences.append(sentence)
    return sentences


def _phrases(doc: Doc) -> list[str]:
    """Names, and runs of adjectives and nouns that end in the nominative."""
    phrases = [entity.text for entity in doc.ents if "Case=Nom" in entity[-1].morph]
    start = 0
    for token in doc:
        is_nominative = token.pos_ in ("ADJ", "NOUN", "PROPN") and "Case=Nom" in token.morph
        if not is_nominative:
            start = token.i + (token.lower_ not in ("a", "az"))
        elif token.pos_ == "NOUN":
            phrases.append(doc[start : token.i + 1].text)
    return phrases


def _wrap(sentences: list[_Sentence], width: int) -> None:
    """Break lines at `width` characters, whether inside sentences or between them."""
    column = -1
    for sentence in sentences:
        if sentence.gap == "\n":
            column = -1
        words = sentence.text.split(" ")
        for i, word in enumerate(words):
            column += len(word) + 1
            breaks = column > width and (i > 0 or sentence.gap == " ")
            if breaks:
                column = len(word)
            if i:
                words[i] = ("\n" if breaks else " ") + word
            elif breaks:
                sentence.gap = "\n"
        sentence.text = "".join(words)


def _make_doc(nlp: Language, sentences: list[_Sentence]) -> Doc:
    sentences[0].gap, sentences[0].start = "", _START
    doc = nlp.make_doc("".join(sentence.gap + sentence.text for sentence in sentences))
    offsets = doc.to_array("IDX").tolist()
    tokens = {offset: i for i, offset in enumerate(offsets)}
    marks = numpy.full(len(doc), _INSIDE)
    offset = 0
    for sentence in sentences:
        offset += len(sentence.gap)
        if offset in tokens:
            marks[tokens[offset]] = sentence.start
        elif (following := numpy.searchsorted(offsets, offset)) < len(doc):
            marks[following] = _UNKNOWN  # The tokenizer has kept the boundary inside a token.
        offset += len(sentence.text)
    return doc.from_array(["SENT_START"], marks.astype("uint64"))
