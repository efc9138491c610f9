"""Word2Vec (Mikolov et al. 2013) through gensim, which only training needs."""

from collections.abc import Sequence

import numpy


def train_word2vec(
    sentences: Sequence[Sequence[str]],
    *,
    width: int,
    epochs: int,
    window: int,
    skip_gram: bool,
    min_count: int,
    seed: int,
) -> tuple[list[str], numpy.ndarray]:
    """Return the items of the sentences and their vectors, shape (items, width).

    The model is CBOW unless `skip_gram` is set. The same seed gives the same vectors.
    """
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise ImportError(
            "Training Word2Vec vectors needs gensim: pip install 'spacy_hudep[train]'"
        ) from error

    # With several workers the order of updates, and so the result, would vary from run to run.
    model = Word2Vec(
        sentences,
        vector_size=width,
        epochs=epochs,
        window=window,
        sg=int(skip_gram),
        min_count=min_count,
        seed=seed,
        workers=1,
    )
    return list(model.wv.index_to_key), model.wv.vectors
