"""The `hudep_lemmatizer` component: a lexicon and suffix rules, applied once per word type."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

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
from ..lemmas.words import Settings, Word
from ..lexicon.lexicon import FILE_NAME as LEXICON_FILE
from ..lexicon.lexicon import Lexicon
from .batching import annotate_in_batches
from .component import is_frozen
from .lemma_cache import LemmaCache
from .lemma_counts import count_lemmas
from .lemma_tokens import lacks_tags, mark_unaccented, read_tokens, trust_given_tags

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
        self._cache = LemmaCache(lemmatizer, self.spelling) if lemmatizer else None

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Path | list[Path] | None = None,
        treebank: Path | None = None,
        lexicon: Path | None = None,
    ) -> None:
        """Learn from the examples' references, or from `corpus` instead.

        Lemmas in `treebank` outrank the others. Both are `.spacy` files or folders of them, and
        `corpus` may list several. `lexicon` is a built lexicon, whose words then get real lemmas.
        """
        if self.lemmatizer and is_frozen(self.name, nlp):
            return
        if corpus:
            paths = corpus if isinstance(corpus, list) else [corpus]
            docs = (doc for path in paths for doc in read_docbins(path, self.vocab))
        else:
            docs = (example.reference for example in get_examples())
        preferred = read_docbins(treebank, self.vocab) if treebank else ()
        words = Lexicon.from_disk(Path(lexicon)) if lexicon else None
        self.learn(count_lemmas(docs, preferred, self.spelling), words)

    def learn(self, counts: Counter[tuple[Word, str]], lexicon: Lexicon | None = None) -> None:
        """Replace the rules with ones learned from the result of `count_lemmas`."""
        if not any(word.pos and lemma for word, lemma in counts):
            raise ValueError(f"'{self.name}' has no word with a lemma and a POS tag to learn from.")
        if self.settings.derived_forms and is_hungarian(self.vocab):
            counts = counts + derived_forms(counts)
        self._use(train_lemmatizer(counts, self.settings, lexicon))

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return annotate_in_batches(self, self._annotate, stream, batch_size)

    def _annotate(self, docs: Sequence[Doc]) -> None:
        if (cache := self._cache) is None:
            raise ValueError(
                f"'{self.name}' is not trained. Train it with `spacy train`, or take the Hungarian "
                "one: nlp.add_pipe('lemmatizer', source=spacy.load('spacy_hudep'))."
            )
        if not (docs := list(filter(len, docs))):
            return
        vocab = docs[0].vocab
        tokens, bounds = read_tokens(docs)
        if lacks_tags(tokens, bounds, self.overwrite):
            raise ValueError(
                f"'{self.name}' needs parts of speech, and this text has none. Run a component "
                "that sets `token.pos` (the morphologizer) before it, or exclude it too."
            )
        trust_given_tags(docs, tokens, bounds)
        hashes, lacks_accents = cache.look_up(tokens, vocab, self.overwrite)
        # Where some word has lost its accents, others may have too: mar is then már.
        if lacks_accents is not None and mark_unaccented(tokens, bounds, lacks_accents, vocab):
            hashes, _ = cache.look_up(tokens, vocab, self.overwrite)
        for doc, (start, end) in zip(docs, pairwise(bounds.tolist()), strict=True):
            doc.from_array([attrs.LEMMA], hashes[start:end])

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """As in our other components, `exclude=["model"]` leaves out what was learned."""
        if self.lemmatizer is None or "model" in exclude:
            return _UNTRAINED
        return storage.to_bytes(self.lemmatizer)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "RuleLemmatizer":
        return self if "model" in exclude else self._load(data, f"The data of '{self.name}'")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        if "model" in exclude:
            return
        lemmatizer = self.lemmatizer
        data = storage.to_bytes(lemmatizer, with_lexicon=False) if lemmatizer else _UNTRAINED
        Path(path, _FILE_NAME).write_bytes(data)
        # The lexicon is a file of its own, for the encoder to read too.
        if lemmatizer and lemmatizer.known_words:
            Path(path, LEXICON_FILE).write_bytes(lemmatizer.known_words.lexicon.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "RuleLemmatizer":
        if "model" in exclude:
            return self
        file, words = Path(path, _FILE_NAME), Path(path, LEXICON_FILE)
        lexicon = Lexicon.from_disk(words) if words.exists() else None
        return self._load(file.read_bytes(), str(file), lexicon)

    def _load(self, data: bytes, source: str, lexicon: Lexicon | None = None) -> "RuleLemmatizer":
        self._use(None if data == _UNTRAINED else storage.from_bytes(data, source, lexicon))
        return self
