"""The input layer: a vector for each word type, from its spelling and its subword vectors."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy
from numpy import ndarray
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, chain

from ..annotations.batch import Batch
from ..checksums import read_listed
from ..hungarian.language import Spelling, default_spelling, is_hungarian
from ..layers.dense import Dense
from ..layers.derived import Derived
from ..layers.dropout import dropout
from ..layers.hashed import HashedSpelling
from ..layers.relu import Rectifier
from ..layers.rows import sum_by_row
from ..layers.word_cache import WordCache
from ..lexicon.lexicon import Lexicon
from ..vectors.subwords import N_VIEWS, Subwords
from ..vectors.vocab_vectors import SHIPPED_SUBWORDS, SubwordVectors, lexicon_to_train_with
from .adapters import Tok2Vec, as_tok2vec

# Only the two ends of a longer word are read.
_LONGEST_WORD = 64


@registry.architectures("spacy_hudep.SpellingEmbed.v1")
def build_spelling_embed_v1(
    width: int,
    hash_rows: int,
    hash_width: int,
    feature_dropout: float = 0.1,
    subwords: bool = True,
    spelling: Spelling | None = None,
) -> Tok2Vec:
    """v2 without its last three settings.

    They need a name of their own, since spaCy fills a saved config up with the settings that the
    factory's default has under the same name.
    """
    return build_spelling_embed_v2(
        width, hash_rows, hash_width, feature_dropout, subwords, spelling
    )


@registry.architectures("spacy_hudep.SpellingEmbed.v2")
def build_spelling_embed_v2(
    width: int,
    hash_rows: int,
    hash_width: int,
    feature_dropout: float = 0.1,
    subwords: bool = True,
    spelling: Spelling | None = None,
    name_dropout: float = 0.0,
    hidden_width: int = 0,
    lexicon: bool = False,
) -> Tok2Vec:
    """Project a word's hashed spelling to `width`, once per word type.

    subwords: also read the word's pieces, if the pipeline has `SubwordVectors` when it is trained.
    spelling: the form in which words are read. By default the pipeline's language decides.
    name_dropout: the share of capitalised words whose hashed spelling, the ending apart, a training
        step hides, so that names are known by their context and not by heart.
    hidden_width: above 0, the size of a layer before the projection.
    lexicon: in Hungarian, also read which tags the word can have and which lists of names it is in.
    """
    hashed = HashedSpelling(
        rows=hash_rows, width=hash_width, feature_dropout=feature_dropout, name_dropout=name_dropout
    )
    project = Dense(width)
    if hidden_width:
        project = chain(Dense(hidden_width), Rectifier(), project)
    attrs: dict[str, Any] = {
        "subwords": subwords,
        "spelling": spelling,
        "own_table": b"",
        "reads_lexicon": lexicon,
        "lexicon": b"",
        "checksum": None,
        "cache": Derived(),
        "table": Derived(),
        "dropout_rate": 0.0,
    }
    return as_tok2vec(
        Model(
            "spelling_embed",
            forward,
            init=init,
            layers=[hashed, project],
            dims={"nO": width},
            attrs=attrs,
        )
    )


def carry_subwords(model: Model, table: bytes) -> None:
    """Give the embedders in `model` a subword table of their own, for a pipeline without one."""
    for node in model.walk():
        if node.name == "spelling_embed":
            node.attrs["own_table"] = table


def forward(model: Model, batch: Batch, is_train: bool) -> tuple[ndarray, Callable]:
    if not is_train:
        return _look_up(model, batch), lambda d_vectors: None
    hashes, rows = numpy.unique(batch.hashes, return_inverse=True)
    types, backprop_types = _embed(model, batch[0].vocab, hashes.tolist(), is_train)

    def backprop(d_vectors: ndarray) -> None:
        backprop_types(sum_by_row(d_vectors, rows, len(types)))

    return types[rows], backprop


def _look_up(model: Model, batch: Batch) -> ndarray:
    vocab = batch[0].vocab
    caches, spelling = model.attrs["cache"].get(model, dict), _spelling(model, vocab)
    if spelling not in caches:
        caches[spelling] = WordCache(model.get_dim("nO"))
    return caches[spelling].lookup(batch.hashes, lambda new: _embed(model, vocab, new, False)[0])


def _spelling(model: Model, vocab: Vocab) -> Spelling:
    # In one of spaCy's own components the layer is not told the pipeline's language.
    return model.attrs["spelling"] or default_spelling(vocab)


def _embed(
    model: Model, vocab: Vocab, hashes: list[int], is_train: bool
) -> tuple[ndarray, Callable]:
    hashed, project = model.layers
    (table,) = model.attrs["table"].get(model, lambda: [_find_table(model, vocab)])
    words = list(map(_spelling(model, vocab), map(vocab.strings.__getitem__, hashes)))
    if max(map(len, words)) > _LONGEST_WORD:
        half = _LONGEST_WORD // 2
        words = [word[:half] + word[half:][-half:] for word in words]
    X, backprop_hashed = hashed(words, is_train)
    inputs = [X] if table is None else [X, table.views(words)]
    if data := model.attrs["lexicon"]:
        hidden_share = hashed.attrs["name_dropout"] / 2 if is_train else 0
        inputs.append(_describe(_read_lexicon(data), words, hidden_share))
    X = numpy.concatenate(inputs, axis=1)
    drop = dropout(model.attrs["dropout_rate"], is_train)
    Y, backprop_project = project(drop(X), is_train)

    def backprop(dY: ndarray) -> None:
        backprop_hashed(drop(backprop_project(dY))[:, : hashed.get_dim("nO")])

    return Y, backprop


def _describe(lexicon: Lexicon, words: list[str], hidden_share: float) -> ndarray:
    """hidden_share: of the words that seem to be in no list, as many real names are."""
    flags = lexicon.describe(words)
    if hidden_share:
        flags[
            numpy.random.random(len(words)) < hidden_share, flags.shape[1] - lexicon.n_lists :
        ] = 0
    return flags


def _vocab_table(vocab: Vocab) -> Subwords | None:
    return vocab.vectors.table if isinstance(vocab.vectors, SubwordVectors) else None


# Training asks for the table at every step, since each step drops the cache that holds it.
_read_table = lru_cache(maxsize=1)(Subwords.from_bytes)
_read_lexicon = lru_cache(maxsize=2)(Lexicon.from_bytes)


@cache
def _shipped_table() -> Subwords:
    return Subwords.from_bytes(read_listed(SHIPPED_SUBWORDS))


def _find_table(model: Model, vocab: Vocab) -> Subwords | None:
    """The table that the layer was trained with: its own, the vocabulary's or the shipped one."""
    checksum, own = model.attrs["checksum"], model.attrs["own_table"]
    if checksum is None:
        return None
    table = _read_table(own) if own else _vocab_table(vocab)
    if table is None or not table.has_checksum(checksum):
        table = _shipped_table()
    if not table.has_checksum(checksum):
        raise ValueError(
            "The encoder was trained with subword vectors that this text's vocabulary lacks. They "
            "are in the file vocab/subwords of the pipeline that it was trained in."
        )
    return table


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    hashed, project = model.layers
    table = _vocab_table(X[0].vocab) if X and model.attrs["subwords"] else None
    model.attrs.update(own_table=b"", checksum=table.checksum if table else None)
    hashed.initialize()
    width = hashed.get_dim("nO") + (N_VIEWS * table.vectors.shape[1] if table else 0)
    model.attrs["lexicon"] = b""
    if X and model.attrs["reads_lexicon"] and is_hungarian(X[0].vocab):
        data = model.attrs["lexicon"] = lexicon_to_train_with(X[0].vocab)
        width += len(_read_lexicon(data).feature_names)
    project.initialize(X=numpy.zeros((1, width), "float32"))
