"""A corpus reader that mixes two corpora in chosen proportions."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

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
        for path, _ in self.sources:
            find_docbins(path)  # A mistyped second path fails before the first is read.
        for path, repeats in self.sources:
            references = list(read_docbins(path, nlp.vocab))
            for reference in references * repeats:
                example = Example(bare_copy(reference), reference)
                yield from self.augmenter(nlp, example) if self.augmenter else [example]


def bare_copy(doc: Doc) -> Doc:
    """The same tokens and spaces, with no annotation."""
    words, spaces = doc.to_array(["ORTH", "SPACY"]).T.tolist()
    return Doc(doc.vocab, words=words, spaces=spaces)
