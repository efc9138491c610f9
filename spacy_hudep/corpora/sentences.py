"""A converted sentence with whatever is known of it, and such sentences as Docs and CoNLL-U."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from ..formats.conllu_reader import set_columns, set_sentence_starts
from ..formats.files import write_whole
from .nerkor import Tag
from .places import Arc

SPANS_KEY = "ontonotes"
# Without NORM, which belongs to the vocabulary of the pipeline that loads the file.
_ATTRIBUTES = ["POS", "TAG", "MORPH", "LEMMA", "HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"]


class Reading(NamedTuple):
    """One way to analyse a word. An empty lemma is unknown."""

    tag: Tag
    lemma: str


class Stretch(NamedTuple):
    """Some labelled words of a sentence: `words[start:end]`."""

    start: int
    end: int
    label: str


@dataclass
class Sentence:
    """None stands for a layer that is not annotated."""

    source: str
    number: str
    words: list[str]
    spaces: list[bool]
    # Each word's possible readings, the likeliest first. What they agree on is known.
    readings: list[tuple[Reading, ...]] | None = None
    tree: list[Arc] | None = None
    entities: list[Stretch] | None = None
    spans: list[Stretch] | None = None

    @property
    def text(self) -> str:
        return "".join(w + " " * s for w, s in zip(self.words, self.spaces, strict=True)).rstrip()


def known_tag(readings: Sequence[Reading]) -> Tag | None:
    """The tag that all readings have."""
    return readings[0].tag if len({reading.tag for reading in readings}) == 1 else None


def known_lemma(readings: Sequence[Reading]) -> str:
    """The lemma that all readings have, or an empty string."""
    return readings[0].lemma if len({reading.lemma for reading in readings}) == 1 else ""


def read_stretches(codes: Iterable[str]) -> list[Stretch]:
    """From IOB2 codes. Anything but `B-` and `I-` is outside, such as NerKor's one stray `V`."""
    stretches: list[Stretch] = []
    for i, code in enumerate(codes):
        prefix, _, label = code.partition("-")
        if prefix == "I" and stretches and stretches[-1][1:] == (i, label):
            stretches[-1] = stretches[-1]._replace(end=i + 1)
        elif label:
            stretches.append(Stretch(i, i + 1, label))
    return stretches


def runs(sentences: Sequence[Sentence], words: int) -> Iterator[list[Sentence]]:
    """Consecutive runs of equal length, as near to so many words as may be."""
    starts = [0, *accumulate(len(sentence.words) for sentence in sentences)]
    count = max(1, round(starts[-1] / words))
    for _, run in groupby(range(len(sentences)), key=lambda i: starts[i] * count // starts[-1]):
        yield [sentences[i] for i in run]


class DocMaker:
    """Makes one Doc of several sentences, with the layers that all of them have."""

    def __init__(self) -> None:
        self.vocab = Vocab()
        self._keys: dict[tuple[Reading, ...], tuple[int, ...]] = {}

    def __call__(self, sentences: Sequence[Sentence]) -> Doc:
        words = [word for sentence in sentences for word in sentence.words]
        spaces = [space for sentence in sentences for space in sentence.spaces]
        doc = Doc(self.vocab, words=words, spaces=[*spaces[:-1], False])
        offsets = [0, *accumulate(len(sentence.words) for sentence in sentences)]
        if all(sentence.readings for sentence in sentences):
            keys = [self._tag_keys(word) for s in sentences for word in s.readings or ()]
            set_columns(doc, ["POS", "TAG", "MORPH", "LEMMA"], keys)
        if all(sentence.tree for sentence in sentences):
            arcs = [self._arc_keys(*arc) for s in sentences for arc in enumerate(s.tree or (), 1)]
            set_columns(doc, ["HEAD", "DEP"], arcs)

        def spans(layers: list[list[Stretch] | None]) -> list[Span]:
            return [
                Span(doc, offset + start, offset + end, label)
                for offset, layer in zip(offsets, layers, strict=False)
                for start, end, label in layer or ()
            ]

        if None not in (layers := [sentence.entities for sentence in sentences]):
            doc.set_ents(spans(layers))
        if None not in (layers := [sentence.spans for sentence in sentences]):
            doc.spans[SPANS_KEY] = spans(layers)
        return set_sentence_starts(doc, [i == 0 for s in sentences for i in range(len(s.words))])

    def _tag_keys(self, readings: tuple[Reading, ...]) -> tuple[int, ...]:
        if readings not in self._keys:
            add, tag = self.vocab.strings.add, known_tag(readings)
            keys = [0, 0, 0]
            if tag:
                keys = [POS_IDS[tag.upos], add(tag.upos), self.vocab.morphology.add(tag.feats)]
            self._keys[readings] = (*keys, add(known_lemma(readings)))
        return self._keys[readings]

    def _arc_keys(self, number: int, arc: Arc) -> tuple[int, int]:
        offset, label = (arc.head - number, arc.relation) if arc.head else (0, "ROOT")
        return offset % 2**64, self.vocab.strings.add(label)


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    """Write a `.spacy` file."""
    write_whole(path, DocBin(_ATTRIBUTES, docs=docs).to_bytes())


def format_sentence(sentence: Sentence) -> str:
    """A sentence with a tree as CoNLL-U.

    The format has no unknown part of speech, so a word without a known tag gets its likeliest one
    or `X`, and `Undecided=Yes` in the last column.
    """
    lines = [f"# sent_id = {sentence.source}-{sentence.number}", f"# text = {sentence.text}"]
    notes: list[list[str]] = [[] for _ in sentence.words]
    for start, end, label in sentence.entities or ():
        for i in range(start, end):
            notes[i].append(f"NE={'B' if i == start else 'I'}-{label}")
    for i, (head, relation) in enumerate(sentence.tree or ()):
        readings = sentence.readings[i] if sentence.readings else ()
        upos, feats = readings[0].tag if readings else ("X", "_")
        notes[i] += ["SpaceAfter=No"] * (not sentence.spaces[i])
        notes[i] += ["Undecided=Yes"] * (not known_tag(readings))
        lemma, misc = known_lemma(readings) or "_", "|".join(notes[i]) or "_"
        columns = (i + 1, sentence.words[i], lemma, upos, "_", feats, head, relation, "_", misc)
        lines.append("\t".join(map(str, columns)))
    return normalize("NFC", "\n".join(lines)) + "\n\n"
