"""Between spaCy's `tok2vec` models and ours, which see words alone.

A `Tok2Vec` maps Docs to one array a Doc, with a row for every token. A `WordModel` maps a `Batch`
to one array with a row for every word. Adapting there and back costs nothing.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy
from numpy import ndarray
from spacy.attrs import LEMMA, MORPH, NORM, POS, SENT_START, TAG
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ..annotations.batch import Batch

Tok2Vec: TypeAlias = Model[list[Doc], list[Floats2d]]
WordModel: TypeAlias = Model[Batch, ndarray]


def as_tok2vec(words: WordModel, *, reads_sentences: bool = False) -> Tok2Vec:
    """Whitespace tokens get zeros. reads_sentences: boundaries must be set before it runs."""
    return Model(
        "as_tok2vec",
        _tok2vec_forward,
        init=_tok2vec_init,
        layers=[words],
        dims={"nO": words.maybe_get_dim("nO")},
        attrs={"reads_sentences": reads_sentences},
    )


def _tok2vec_forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list, Callable]:
    batch = Batch.of(docs)
    if not batch.n_words:
        zeros = numpy.zeros((batch.n_tokens, model.get_dim("nO")), "float32")
        return batch.by_doc(zeros), lambda d_outputs: []
    vectors, backprop_words = model.layers[0](batch, is_train)

    def backprop(d_outputs: list[ndarray]) -> list:
        backprop_words(batch.to_words(numpy.concatenate(d_outputs)))
        return []

    return batch.by_doc(batch.to_tokens(vectors)), backprop


def _tok2vec_init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)
    model.set_dim("nO", model.layers[0].get_dim("nO"), force=True)


def as_word_model(tok2vec: Tok2Vec) -> WordModel:
    return Model(
        "as_word_model",
        _words_forward,
        init=_words_init,
        layers=[tok2vec],
        dims={"nO": tok2vec.maybe_get_dim("nO")},
    )


def _words_forward(model: Model, batch: Batch, is_train: bool) -> tuple[ndarray, Callable]:
    tok2vec = model.layers[0]
    if tok2vec.name == "as_tok2vec":
        return tok2vec.layers[0](batch, is_train)
    reads_tensors = type(tok2vec) is Tok2VecListener and not is_train and batch.n_tokens
    if reads_tensors and _is_encoded(batch, tok2vec):
        return _join([doc.tensor for doc in batch if len(doc)], batch), lambda d_vectors: None
    nodes = tok2vec.walk() if tok2vec.layers else [tok2vec]
    listeners = [node for node in nodes if hasattr(node, "upstream_name")]
    for listener in listeners:
        if supply := listener.attrs.get("supply"):
            supply(listener, batch, is_train)
    is_listening = listeners and isinstance(listeners[0], Tok2VecListener)
    if is_listening and not is_train and not _is_encoded(batch, listeners[0]):
        raise ValueError(
            "This component listens to a shared encoder, which has not run on these tokens. "
            "Keep the 'tok2vec' component that it was trained with in the pipeline, before it, "
            "and run that again after retokenizing."
        )
    seen = _without_whitespace(batch) if batch.has_whitespace and not listeners else batch
    outputs, backprop_tokens = tok2vec(seen, is_train)

    def backprop(d_vectors: ndarray) -> None:
        backprop_tokens(seen.by_doc(seen.to_tokens(d_vectors)))

    return _join(outputs, seen), backprop


def _join(outputs: list, batch: Batch) -> ndarray:
    joined = outputs[0] if len(outputs) == 1 else numpy.concatenate(outputs)
    return batch.to_words(to_numpy(joined))


def _words_init(model: Model, X: Any = None, Y: Any = None) -> None:
    tok2vec = model.layers[0]
    tok2vec.initialize(X=X)
    width = tok2vec.maybe_get_dim("nO") or tok2vec.predict([max(X[:10], key=len)])[0].shape[1]
    model.set_dim("nO", width, force=True)


def _is_encoded(batch: Batch, listener: Model) -> bool:
    """A listener without its encoder would predict from zeros."""
    width = listener.get_dim("nO")
    return all([doc.tensor.shape == (len(doc), width) for doc in batch if len(doc)])


def _without_whitespace(batch: Batch) -> Batch:
    docs = []
    for doc in batch:
        words = [token for token in doc if not token.is_space]
        spaces = [
            token.i + 1 < len(doc) and token.nbor().is_space or bool(token.whitespace_)
            for token in words
        ]
        docs.append(Doc(doc.vocab, words=[token.text for token in words], spaces=spaces))
    names = [NORM, POS, TAG, MORPH, LEMMA]
    columns = batch.to_words(batch.token_attributes(names))
    Batch(docs).write([*names, SENT_START], numpy.c_[columns, batch.marks.astype("uint64")])
    return Batch(docs)
