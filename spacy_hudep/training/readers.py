"""Corpus readers that mix corpora in chosen proportions."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..annotations.copies import bare_copy
from ..annotations.docbins import find_docbins, read_docbins

Augmenter = Callable[[Language, Example], Iterable[Example]]


@registry.readers("spacy_hudep.MixedCorpus.v1")
def create_mixed_corpus(
    gold: str,
    extra: str | None,
    gold_repeats: int = 1,
    extra_repeats: int = 1,
    augmenter: Augmenter | None = None,
) -> Callable[[Language], Iterator[Example]]:
    """Read a small corpus and a large one, each a `.spacy` file or a folder, so many times each.

    The augmenter is applied anew to each copy. The model is given the reference's own tokens.
    """
    if min(gold_repeats, extra_repeats) < 0:
        raise ValueError("`gold_repeats` and `extra_repeats` must be 0 or more.")
    return MixedCorpus([(gold, gold_repeats), (extra, extra_repeats)], augmenter)


class MixedCorpus:
    """Keeps its examples, since spaCy reads a corpus once for each component it initializes."""

    def __init__(self, sources: list[tuple[str | None, int]], augmenter: Augmenter | None) -> None:
        self.sources = [(Path(path), n) for path, n in sources if path and n]
        self.augmenter = augmenter
        self._vocab: Vocab | None = None
        self._examples: list[Example] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self._vocab is not nlp.vocab:
            self._examples = list(self._read(nlp))
            self._vocab = nlp.vocab
        return iter(self._examples)

    def _read(self, nlp: Language) -> Iterator[Example]:
        corpora = _read_corpora([path for path, _ in self.sources], nlp.vocab)
        for docs, (_, repeats) in zip(corpora, self.sources, strict=True):
            yield from _make_examples(nlp, docs * repeats, self.augmenter)


@registry.readers("spacy_hudep.ShuffledCorpus.v1")
def create_shuffled_corpus(
    sources: dict[str, dict[str, Any]], augmenter: Augmenter | None = None, seed: int = 0
) -> Callable[[Language], Iterator[Example]]:
    """For `max_epochs = -1`: every epoch is drawn, shuffled and augmented anew.

    sources: each has a `path`, which is a `.spacy` file, a folder or null, and `repeats`, how often
        an epoch has each of its Docs. That may be a fraction.
    """
    listed = [(source["path"], source["repeats"]) for _, source in sorted(sources.items())]
    if any(repeats < 0 for _, repeats in listed):
        raise ValueError("A source cannot be repeated less than 0 times.")
    chosen = [(Path(path), repeats) for path, repeats in listed if path and repeats]
    return ShuffledCorpus(chosen, augmenter, Random(seed))


class ShuffledCorpus:
    def __init__(
        self, sources: list[tuple[Path, float]], augmenter: Augmenter | None, random: Random
    ) -> None:
        self.sources, self.augmenter, self.random = sources, augmenter, random
        self._vocab: Vocab | None = None
        self._docs: list[list[Doc]] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self._vocab is not nlp.vocab:
            self._docs = _read_corpora([path for path, _ in self.sources], nlp.vocab)
            self._vocab = nlp.vocab
        epoch = []
        for docs, (_, repeats) in zip(self._docs, self.sources, strict=True):
            epoch += docs * int(repeats) + self.random.sample(docs, round(repeats % 1 * len(docs)))
        self.random.shuffle(epoch)
        yield from _make_examples(nlp, epoch, self.augmenter)


def _read_corpora(paths: list[Path], vocab: Vocab) -> list[list[Doc]]:
    for path in paths:
        find_docbins(path)  # A mistyped second path fails before the first is read.
    return [list(read_docbins(path, vocab)) for path in paths]


def _make_examples(
    nlp: Language, references: list[Doc], augmenter: Augmenter | None
) -> Iterator[Example]:
    for reference in references:
        example = Example(bare_copy(reference), reference)
        yield from augmenter(nlp, example) if augmenter else [example]
