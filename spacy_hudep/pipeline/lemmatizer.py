"""The `hudep_lemmatizer` component: learned suffix rules, applied once per word type."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.pipeline.lemmatizer import lemmatizer_score
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..annotations.docbins import read_docbins
from ..hungarian.derived_forms import derived_forms
from ..hungarian.language import Spelling, default_spelling, is_hungarian
from ..lemmas import storage
from ..lemmas.lemmatizer import Lemmatizer
from ..lemmas.training import train_lemmatizer
from ..lemmas.words import LONGEST_WORD, Settings, Word
from .batching import annotate_in_batches
from .component import is_frozen
from .lemma_tokens import (
    INITIAL,
    choose_lemmas,
    count_lemmas,
    find_types,
    lacks_tags,
    read_tokens,
    read_words,
)

_CACHED_TYPES = 16_000
# With more at once, their short-lived objects set off garbage collections that double the time.
_TYPES_AT_A_TIME = 256
_FILE_NAME = "rules.npz"
_UNTRAINED = b"untrained"


class RuleLemmatizer(Pipe):
    """Sets lemmas from forms, tags and sentence starts. It learns in `initialize`, in one pass."""

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        *,
        settings: Settings,
        overwrite: bool,
        spelling: Spelling | None = None,
        scorer: Callable | None = lemmatizer_score,
    ) -> None:
        self.vocab = vocab
        self.name = name
        self.settings = settings
        self.overwrite = overwrite
        self.spelling = spelling or default_spelling(vocab)
        self.scorer = scorer
        self._use(None)

    def _use(self, lemmatizer: Lemmatizer | None) -> None:
        self.lemmatizer = lemmatizer
        # A type's lemma as text, which outlives a memory zone; "" where it is the token's text.
        self._cache: dict[int, str] = {}

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Path | None = None,
        treebank: Path | None = None,
    ) -> None:
        """Learn from the examples' references, or from `corpus` instead.

        Lemmas in `treebank` outrank the others. Both are `.spacy` files or folders of them.
        """
        if self.lemmatizer and is_frozen(self.name, nlp):
            return
        docs = read_docbins(corpus, self.vocab) if corpus else (e.reference for e in get_examples())
        preferred = read_docbins(treebank, self.vocab) if treebank else ()
        self.learn(count_lemmas(docs, preferred, self.spelling))

    def learn(self, counts: Counter[tuple[Word, str]]) -> None:
        """Replace the rules with ones learned from the result of `count_lemmas`."""
        if not any(word.pos and lemma for word, lemma in counts):
            raise ValueError(f"'{self.name}' has no word with a lemma and a POS tag to learn from.")
        if self.settings.derived_forms and is_hungarian(self.vocab):
            counts = counts + derived_forms(counts)
        self._use(train_lemmatizer(counts, self.settings))

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return annotate_in_batches(self, self._annotate, stream, batch_size)

    def _annotate(self, docs: Sequence[Doc]) -> None:
        if self.lemmatizer is None:
            raise ValueError(
                f"'{self.name}' is not trained. Train it with `spacy train`, or take the Hungarian "
                "one: nlp.add_pipe('lemmatizer', source=spacy.load('spacy_hudep'))."
            )
        if not (docs := list(filter(len, docs))):
            return
        vocab, lemmatizer = docs[0].vocab, self.lemmatizer
        tokens, bounds = read_tokens(docs)
        if lacks_tags(tokens, bounds, self.overwrite):
            raise ValueError(
                f"'{self.name}' needs parts of speech, and this text has none. Run a component "
                "that sets `token.pos` (the morphologizer) before it, or exclude it too."
            )
        keys, firsts, types = find_types(tokens, INITIAL)
        lemmas = self._lemmas(keys.tolist(), tokens.take(firsts, axis=0), vocab, lemmatizer)
        hashes = np.fromiter(map(vocab.strings.add, lemmas), np.uint64, len(lemmas))
        hashes = choose_lemmas(tokens, types, hashes, self.overwrite)
        for doc, (start, end) in zip(docs, pairwise(bounds.tolist()), strict=True):
            doc.from_array([attrs.LEMMA], hashes[start:end])

    def _lemmas(
        self, keys: list[int], types: np.ndarray, vocab: Vocab, lemmatizer: Lemmatizer
    ) -> list[Any]:
        """The lemma of each row of `types`, or "" for its own text, which whitespace keeps."""
        cache = self._cache
        lemmas = list(map(cache.get, keys))
        new = [place for place, lemma in enumerate(lemmas) if lemma is None]
        for start in range(0, len(new), _TYPES_AT_A_TIME):
            places = new[start : start + _TYPES_AT_A_TIME]
            texts, words = read_words(types.take(places, axis=0), vocab, self.spelling)
            if len(cache) + len(places) > _CACHED_TYPES:
                cache.clear()
            for place, text, lemma in zip(places, texts, lemmatizer(words), strict=True):
                lemmas[place] = lemma = "" if lemma == text or lemma.isspace() else lemma
                if len(lemma) <= LONGEST_WORD:
                    cache[keys[place]] = lemma
        return lemmas

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """As in our other components, `exclude=["model"]` leaves out what was learned."""
        if self.lemmatizer is None or "model" in exclude:
            return _UNTRAINED
        return storage.to_bytes(self.lemmatizer)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "RuleLemmatizer":
        return self if "model" in exclude else self._load(data, f"The data of '{self.name}'")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        if "model" not in exclude:
            Path(path, _FILE_NAME).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "RuleLemmatizer":
        file = Path(path, _FILE_NAME)
        return self if "model" in exclude else self._load(file.read_bytes(), str(file))

    def _load(self, data: bytes, source: str) -> "RuleLemmatizer":
        self._use(None if data == _UNTRAINED else storage.from_bytes(data, source))
        return self
