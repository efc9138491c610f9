"""A document as a list of sentences in plain text, from a Doc and back."""

import re
from dataclasses import dataclass
from random import Random

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ...annotations.batch import INSIDE, START, UNDECIDED

_ENDS_PROPERLY = re.compile(r"[.!?…][\s\"”“«')\]]*$").search
_ENDS_LOOSELY = re.compile(r"(?:[!?…]|\.\.)[\"”«)]?$").search
_ENDS_IN_OPEN_DATE = re.compile(r"\([^()]*\d\.$").search
_CONTINUES = re.compile(r"[,;:)\]]|[-–—] ?[a-záéíóöőúüű]").match


@dataclass
class LaidSentence:
    """`gap` is the whitespace before it, and `start` its first word's SENT_START."""

    text: str
    gap: str = " "
    start: int = START


def read_sentences(doc: Doc) -> list[LaidSentence]:
    """The sentences with their own whitespace, in which a blank line becomes a line break."""
    marks, offsets = doc.to_array(["SENT_START", "IDX"]).T
    bounds = [0, *offsets[marks == START].tolist(), None]
    text, gap = doc.text, ""
    sentences: list[LaidSentence] = []
    for start, end in zip(bounds, bounds[1:], strict=False):
        if body := text[start:end].strip():
            before, _, after = text[start:end].partition(body)
            sentences.append(LaidSentence(body, "\n" if "\n" in gap + before else " "))
            gap = after
    return sentences


def follow_conventions(sentences: list[LaidSentence], random: Random) -> None:
    """Make plain, or mark unknown, what a corpus of bare sentences leaves in doubt.

    As in UD Hungarian-Szeged, a sentence goes on after `;`, `:` and a dash, and through a reporting
    clause. Some corpora split there.
    """
    for before, sentence in zip(sentences, sentences[1:], strict=False):
        if before.text[-1] in ",;:-–—":
            is_joined = random.random() < 0.7
            sentence.gap, sentence.start = (" ", INSIDE) if is_joined else ("\n", UNDECIDED)
        elif not _ENDS_PROPERLY(before.text):
            sentence.gap = "\n"
            sentence.start = UNDECIDED if _CONTINUES(sentence.text) else START
        elif _CONTINUES(sentence.text) or _ENDS_IN_OPEN_DATE(before.text):
            sentence.start = INSIDE
        elif _ENDS_LOOSELY(before.text) and sentence.text[0].islower():
            sentence.start = UNDECIDED


def make_doc(nlp: Language, sentences: list[LaidSentence]) -> Doc:
    sentences[0].gap, sentences[0].start = "", START
    doc = nlp.make_doc("".join(sentence.gap + sentence.text for sentence in sentences))
    offsets = doc.to_array("IDX").tolist()
    tokens = {offset: i for i, offset in enumerate(offsets)}
    marks = numpy.full(len(doc), INSIDE)
    offset = 0
    for sentence in sentences:
        offset += len(sentence.gap)
        if offset in tokens:
            marks[tokens[offset]] = sentence.start
        elif (following := numpy.searchsorted(offsets, offset)) < len(doc):
            marks[following] = UNDECIDED  # The tokenizer has kept the boundary inside a token.
        offset += len(sentence.text)
    return doc.from_array(["SENT_START"], marks.astype("uint64"))
