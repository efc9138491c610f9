"""The metrics of the CoNLL 2018 shared task (Zeman et al., 2018), for any pipeline.

Words are aligned by their place among the characters, so that the pipeline may tokenize and split
sentences in its own way. Punctuation counts; subtypes and language-specific features do not.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from spacy.language import Language

from ..formats.annotate import annotate
from ..formats.conllu_reader import (
    ConlluRow,
    ConlluSentence,
    group_sentences,
    parse_sentences,
    read_sentences,
)
from ..formats.conllu_writer import format_conllu
from ..formats.passages import Passage
from ..hungarian.spelling import INVISIBLE
from ..lemmas.words import without_preverb_marker

SENTENCES_PER_DOCUMENT = 10
UNMARKED_LEMMAS = "Lemmas without +"

_UNIVERSAL_FEATURE = re.compile(
    "(Abbr|Animacy|Aspect|Case|Definite|Degree|Evident|Foreign|Gender|Mood|NumType|Number|Person"
    "|Polarity|Polite|Poss|PronType|Reflex|Tense|VerbForm|Voice)="
)
_BLANK = re.compile(rf"[\s{INVISIBLE}]+")
_ROOT = -1


@dataclass(frozen=True)
class Counts:
    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.correct + other.correct, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def percentages(self) -> dict[str, float]:
        return {
            "precision": 100 * self.correct / max(self.predicted, 1),
            "recall": 100 * self.correct / max(self.gold, 1),
            "f1": 200 * self.correct / max(self.predicted + self.gold, 1),
        }


class _Token(NamedTuple):
    start: int
    end: int
    words: range


class _Text:
    """Sentences laid end to end. Offsets count visible characters, and heads index `words`."""

    def __init__(self, sentences: Sequence[ConlluSentence]) -> None:
        self.words: list[ConlluRow] = []
        self.heads: list[int | None] = []
        self.tokens: list[_Token] = []
        self.sentences: list[tuple[int, int]] = []
        end = 0
        for sentence in sentences:
            first, sentence_start = len(self.words), end
            for token, span in sentence.tokens:
                start, end = end, end + visible_length(token.form)
                self.tokens.append(_Token(start, end, range(first + span.start, first + span.stop)))
            self.sentences.append((sentence_start, end))
            for word in sentence.words:
                self.words.append(word._replace(lemma=normalize("NFC", word.lemma)))
                head = None if word.head == "_" else int(word.head)
                self.heads.append(first + head - 1 if head else _ROOT if head == 0 else None)

    def forms(self, indices: Iterable[int]) -> list[str]:
        return [normalize("NFC", self.words[index].form).lower() for index in indices]


def visible_length(form: str) -> int:
    """The length of a form, leaving out whatever writing it as CoNLL-U may change."""
    return len(_BLANK.sub("", normalize("NFC", form)))


def _align(gold: _Text, predicted: _Text) -> dict[int, int]:
    """The gold word of each predicted word that has one."""
    alignment: dict[int, int] = {}
    position = 0
    for token in gold.tokens:
        inside = []
        while position < len(predicted.tokens) and predicted.tokens[position].end <= token.end:
            if predicted.tokens[position].start >= token.start:
                inside.append(predicted.tokens[position])
            position += 1
        words = [word for candidate in inside for word in candidate.words]
        if len(token.words) > 1:
            # The words of a multiword token have no places of their own, so their forms decide.
            matcher = SequenceMatcher(a=predicted.forms(words), b=gold.forms(token.words))
            for first, gold_first, size in matcher.get_matching_blocks():
                alignment.update(zip(words[first:][:size], token.words[gold_first:], strict=False))
        elif len(words) == 1 and inside[0][:2] == token[:2]:
            alignment[words[0]] = token.words[0]
    return alignment


def _universal_features(word: ConlluRow) -> set[str]:
    return set(filter(_UNIVERSAL_FEATURE.match, word.feats.split("|")))


def _count_spans(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> Counts:
    gold, predicted = set(gold), set(predicted)
    return Counts(len(gold & predicted), len(predicted), len(gold))


def count_matches(
    gold_sentences: Sequence[ConlluSentence], predicted_sentences: Sequence[ConlluSentence]
) -> dict[str, Counts]:
    """Each metric's counts for two analyses of the same text."""
    gold, predicted = _Text(gold_sentences), _Text(predicted_sentences)
    alignment = _align(gold, predicted)
    pairs = [(gold.words[g], predicted.words[p]) for p, g in alignment.items()]
    aligned_heads: dict[int | None, int] = dict([(_ROOT, _ROOT), *alignment.items()])
    attached = [
        (gold.words[g], predicted.words[p])
        for p, g in alignment.items()
        if gold.heads[g] is not None and aligned_heads.get(predicted.heads[p]) == gold.heads[g]
    ]

    def count(
        candidates: list[tuple[ConlluRow, ConlluRow]],
        agree: Callable[[ConlluRow, ConlluRow], bool] = lambda g, p: True,
    ) -> Counts:
        correct = sum(agree(*pair) for pair in candidates)
        return Counts(correct, len(predicted.words), len(gold.words))

    def unmarked(word: ConlluRow) -> str:
        return without_preverb_marker(word.form, word.lemma)

    return {
        "Tokens": _count_spans((t[:2] for t in gold.tokens), (t[:2] for t in predicted.tokens)),
        "Sentences": _count_spans(gold.sentences, predicted.sentences),
        "Words": count(pairs),
        "UPOS": count(pairs, lambda g, p: g.upos == p.upos),
        "UFeats": count(pairs, lambda g, p: _universal_features(g) == _universal_features(p)),
        "Lemmas": count(pairs, lambda g, p: g.lemma in ("_", p.lemma)),
        UNMARKED_LEMMAS: count(pairs, lambda g, p: unmarked(g) in ("_", unmarked(p))),
        "UAS": count(attached),
        "LAS": count(
            attached, lambda g, p: g.deprel.split(":")[0].lower() == p.deprel.split(":")[0]
        ),
    }


def predict(
    nlp: Language, documents: Iterable[Sequence[ConlluSentence]], *, gold_tokens: bool
) -> Iterator[tuple[Sequence[ConlluSentence], list[ConlluSentence]]]:
    """Each gold document with the pipeline's analysis, just as `hudep parse` would write it."""
    for sentences in documents:
        if gold_tokens:
            passages = list(map(Passage.of_sentence, sentences))
        else:
            passages = [Passage(" ".join(sentence.text for sentence in sentences))]
        lines = format_conllu(annotate(nlp, passages), passages).split("\n")
        yield sentences, list(parse_sentences(enumerate(lines, 1), "the pipeline's output"))


def score_pipeline(
    nlp: Language, path: str | Path, *, gold_tokens: bool = False, encoding: str = "utf-8"
) -> dict[str, Counts]:
    """Score on a CoNLL-U file, from its raw text or from its own tokens and sentences.

    A metric is left out if the file lacks its annotation: every word needs a tag for UPOS and
    UFeats, a head for UAS and a label too for LAS, and some word a lemma for Lemmas.
    """
    totals: dict[str, Counts] = {}
    incomplete: set[str] = set()
    has_lemmas = False
    documents = group_sentences(read_sentences(path, encoding), SENTENCES_PER_DOCUMENT)
    for gold, predicted in predict(nlp, documents, gold_tokens=gold_tokens):
        for name, counts in count_matches(gold, predicted).items():
            totals[name] = totals.get(name, Counts()) + counts
        for word in (word for sentence in gold for word in sentence.words):
            has_lemmas |= word.lemma != "_"
            incomplete.update(
                ("UPOS", "UFeats") if word.upos == "_" else (),
                ("UAS", "LAS") if word.head == "_" else (),
                ("LAS",) if word.deprel == "_" else (),
            )
    if not has_lemmas:
        incomplete.add("Lemmas")
    if totals.get(UNMARKED_LEMMAS) == totals.get("Lemmas"):
        incomplete.add(UNMARKED_LEMMAS)
    return {name: counts for name, counts in totals.items() if name not in incomplete}
