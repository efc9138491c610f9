"""The lemma and morphology embedder: a small vector for each kind of annotation on a token.

These are the lightweight embeddings of Csépányi-Fürjes and Kovács (2021).
"""

from collections.abc import Callable
from pathlib import Path

import numpy
from spacy.attrs import LEMMA, LOWER, MORPH, POS, SENT_START, TAG
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, concatenate
from thinc.types import Floats2d

from ..annotations.docbins import read_docbins
from ..layers.value_embed import MISSING_ROW, ValueEmbed, find_rows
from ..vectors.word2vec import train_word2vec

# spaCy's own components initialize a model on ten documents, so most values are first met during
# training, and need enough rows to stay apart. Word2Vec sees the whole corpus and needs only one.
_SPARE_ROWS = {LOWER: 5000, LEMMA: 5000, POS: 127, TAG: 1000, MORPH: 2000}


@registry.architectures("spacy_hudep.MorphologyEmbed.v1")
def build_morphology_embed_v1(
    form_width: int = 0,
    lemma_width: int = 0,
    pos_width: int = 0,
    tag_width: int = 0,
    morph_width: int = 0,
    word2vec_epochs: int = 0,
    word2vec_window: int = 2,
    frozen: bool = False,
    corpus: str | Path | None = None,
    embed: Model[list[Doc], list[Floats2d]] | None = None,
) -> Model[list[Doc], list[Floats2d]]:
    """Concatenate vectors for a token's lower-cased form, lemma, POS, fine tag and morphology.

    form_width ... morph_width: the size of each vector; 0 leaves that vector out.
    word2vec_epochs: above 0, pretrain each table on sentences rewritten as its values.
    word2vec_window: how many neighbours on each side Word2Vec predicts.
    frozen: keep the pretrained vectors unchanged during training.
    corpus: `.spacy` files to take the values and the Word2Vec sentences from, in place of the
        documents that the component initializes its model with. Only initialization reads them.
    embed: another embedder, whose output follows these vectors.
    """
    asked = {LOWER: form_width, LEMMA: lemma_width, POS: pos_width, TAG: tag_width}
    widths = {
        attribute: width for attribute, width in {**asked, MORPH: morph_width}.items() if width
    }
    if not widths or min(widths.values()) < 0:
        raise ValueError("MorphologyEmbed needs a positive width, such as morph_width = 30.")
    if frozen and not word2vec_epochs:
        raise ValueError("Frozen vectors would stay random: set word2vec_epochs above 0.")
    tables = [
        ValueEmbed(
            width, spare_rows=1 if word2vec_epochs else _SPARE_ROWS[attribute], frozen=frozen
        )
        for attribute, width in widths.items()
    ]
    model: Model = Model(
        "morphology_embed",
        forward,
        init=init,
        layers=tables,
        dims={"nO": sum(widths.values())},
        attrs={
            "attributes": [int(attribute) for attribute in widths],
            "word2vec_epochs": word2vec_epochs,
            "word2vec_window": word2vec_window,
            "corpus": None if corpus is None else str(corpus),
        },
    )
    if embed is None:
        return model
    joined = concatenate(model, embed)
    # spaCy's architectures read the width before initialization.
    if embed.has_dim("nO"):
        joined.set_dim("nO", model.get_dim("nO") + embed.get_dim("nO"))
    return joined


def _read_values(docs: list[Doc], attributes: list[int]) -> list[numpy.ndarray]:
    """Each attribute's values for the tokens of all documents."""
    wanted = [*attributes, POS]
    arrays = [numpy.zeros((0, len(wanted)), numpy.uint64), *(doc.to_array(wanted) for doc in docs)]
    *columns, pos = numpy.concatenate(arrays).T
    # `spacy convert` copies the POS into an empty fine tag, so models have learned those as tags.
    return [
        numpy.where(values, values, pos) if attribute == TAG else values
        for attribute, values in zip(attributes, columns, strict=True)
    ]


def forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[numpy.ndarray], Callable]:
    columns = _read_values(docs, model.attrs["attributes"])
    vectors, callbacks = zip(
        *(table(values, is_train) for table, values in zip(model.layers, columns, strict=True)),
        strict=True,
    )

    def backprop(dYs: list[numpy.ndarray]) -> list[Doc]:
        if dYs:
            ends = numpy.cumsum([part.shape[1] for part in vectors])
            parts = numpy.split(numpy.concatenate(dYs), ends[:-1], axis=1)
            for callback, dY in zip(callbacks, parts, strict=True):
                callback(dY)
        return []

    ends = numpy.cumsum([len(doc) for doc in docs], dtype=numpy.intp)
    return numpy.split(numpy.hstack(vectors), ends)[:-1], backprop


def init(model: Model, X: list[Doc] | None = None, Y: list[Floats2d] | None = None) -> None:
    docs = X or []
    # A component that is being loaded initializes without documents, and the corpus may be gone.
    if docs and (path := model.attrs["corpus"]) is not None:
        docs = list(read_docbins(path, Vocab()))
        if not docs:
            raise ValueError(f"MorphologyEmbed found no documents in its corpus, {path}")
    *columns, starts = _read_values(docs, [*model.attrs["attributes"], SENT_START])
    boundaries = numpy.union1d(
        numpy.flatnonzero(starts == 1), numpy.cumsum([len(doc) for doc in docs], dtype=numpy.intp)
    )
    for table, values in zip(model.layers, columns, strict=True):
        table.initialize(X=values)
        if docs and model.attrs["word2vec_epochs"]:
            _pretrain(model, table, numpy.split(find_rows(table, values), boundaries))


def _pretrain(model: Model, table: Model, sentences: list[numpy.ndarray]) -> None:
    """Fill a table by Word2Vec on sentences of its row numbers."""
    annotated = [rows[rows != MISSING_ROW].astype(str).tolist() for rows in sentences]
    if not any(annotated):
        raise ValueError(
            "MorphologyEmbed cannot pretrain a vector for annotation that no training document "
            "has. Read the corpus with spacy_hudep.TaggedCorpus.v1, or set `corpus` to a .spacy "
            "file with that annotation, or set that vector's width to 0."
        )
    rows, vectors = train_word2vec(
        annotated,
        width=table.get_dim("nO"),
        epochs=model.attrs["word2vec_epochs"],
        window=model.attrs["word2vec_window"],
        skip_gram=True,
        min_count=1,
        # `spacy train` seeds NumPy, so the config's seed decides these vectors too.
        seed=int(numpy.random.randint(2**31)),
    )
    # On a small corpus the vectors lie close to a plane. Whitening makes all directions count
    # alike, and starts a table of many rare values small beside a table of a few tags.
    left, _, right = numpy.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    E = numpy.zeros_like(table.get_param("E"))
    E[numpy.array(rows, dtype=numpy.intp)] = left @ right * numpy.sqrt(table.get_dim("nO"))
    table.set_param("E", E)
