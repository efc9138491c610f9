"""Distil a multilingual sentence encoder into the table of stems behind `token.vector`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy
import spacy
import typer
from numpy import ndarray
from spacy.language import Language

from ..checksums import list_checksums
from ..formats.files import write_whole
from ..hungarian.spelling import clean_spelling
from ..training.labelling import read_source
from ..vectors.stems import Contents, Stems, mean_of_pieces, unit
from ..vectors.subwords import Subwords
from ..vectors.vocab_vectors import (
    FILE_NAME,
    SHIPPED_SUBWORDS,
    STEMS_FILE_NAME,
    TABLE_NAMES,
    read_subwords,
)
from .stem_inventory import learn_splitter

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The encoder knows sentences, and takes a bare word for any language's. One frame suits nouns,
# the other verbs and adjectives.
_FRAMES = ("Itt a {}.", "Ő is {}.")
_BATCH_PIECES = 1024
# A word of this relative frequency weighs a half (Arora et al. 2017).
_HALF_WEIGHT_FREQUENCY = 1e-3
_WINDOW = 4
# A lemma seen this often has its neighbours count half as much as the encoder.
_HALF_CONTEXT_COUNT = 5
# Integer steps in a standard deviation. So few add under 1% of noise and compress well.
_STEPS = 3.5


class Lemmatized(NamedTuple):
    """The words of a corpus, all in lower case but for the values of `spellings`."""

    text: list[str]  # each word's lemma, in order
    lemma_of: dict[str, str]
    spellings: dict[str, str]


def read_words(sources: Iterable[Path], nlp: Language) -> Iterator[tuple[str, str, bool]]:
    """Each word's form, its lemma, and whether that came with the corpus rather than from `nlp`."""
    for source in sources:
        for item in read_source(source, nlp.vocab):
            doc = nlp(item) if isinstance(item, str) else item
            for token in doc:
                if (form := clean_spelling(token.text)).isalnum():
                    yield (
                        form,
                        token.lemma_ if token.lemma_.isalnum() else form.lower(),
                        doc is item,
                    )


def choose_lemmas(words: Iterable[tuple[str, str, bool]]) -> Lemmatized:
    """A vector depends on the form alone, so each form gets one lemma: its commonest given one."""
    words = list(words)
    votes = Counter((form.lower(), lemma.lower(), given) for form, lemma, given in words)
    weakest_first = sorted(votes, key=lambda vote: (vote[2], votes[vote]))
    lemma_of = {form: lemma for form, lemma, _ in weakest_first}
    written = Counter(lemma for _, lemma, _ in words)
    spellings = {lemma.lower(): lemma for lemma, _ in reversed(written.most_common())}
    return Lemmatized([lemma_of[form.lower()] for form, _, _ in words], lemma_of, spellings)


def encode(texts: Sequence[str]) -> ndarray:
    """(n_texts, encoder width): the mean of the last layer, as the encoder was trained."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    pieces = AutoTokenizer.from_pretrained(ENCODER)(list(texts), truncation=True)["input_ids"]
    model = AutoModel.from_pretrained(ENCODER).bfloat16()
    lengths = numpy.array([len(ids) for ids in pieces])
    vectors = numpy.empty((len(texts), model.config.hidden_size), "float32")
    with torch.inference_mode():
        for length in numpy.unique(lengths):  # Texts of one length need no padding.
            rows, size = numpy.flatnonzero(lengths == length), _BATCH_PIECES // length
            for batch in numpy.split(rows, range(size, len(rows), size)):
                states = model(torch.tensor([pieces[row] for row in batch])).last_hidden_state
                vectors[batch] = states.float().mean(1).numpy()
    return vectors


def context_vectors(rows: ndarray, vectors: ndarray) -> ndarray:
    """Each lemma as the sum of its neighbours in the text `rows`, by positive mutual information.

    This corrects the encoder on Hungarian words that it hardly knows.
    """
    from scipy.sparse import coo_array

    left = numpy.concatenate([rows[:-gap] for gap in range(1, _WINDOW + 1)])
    right = numpy.concatenate([rows[gap:] for gap in range(1, _WINDOW + 1)])
    pairs = coo_array(
        (numpy.ones(len(left), "float32"), (left, right)), (len(vectors),) * 2
    ).tocsr()
    pairs = (pairs + pairs.T).tocoo()
    totals = pairs.sum(axis=1)
    information = numpy.log(pairs.data * totals.sum() / totals[pairs.row] / totals[pairs.col])
    pairs.data = numpy.maximum(information, 0) * (pairs.row != pairs.col)
    contexts = unit(pairs.tocsr() @ vectors)
    return unit(contexts - contexts.mean(axis=0))


def principal_components(vectors: ndarray, weights: ndarray, width: int) -> ndarray:
    vectors = vectors - numpy.average(vectors, axis=0, weights=weights)
    _, axes = numpy.linalg.eigh((vectors.T * weights) @ vectors)
    return unit(vectors @ axes[:, -width:])


def build_stems(corpus: Lemmatized, subwords: Subwords, n_lemmas: int, width: int) -> Stems:
    tokens = Counter(corpus.text)
    # Of equally rare lemmas the long ones go first, since most of them are compounds.
    lemmas = sorted(
        sorted(tokens, key=lambda lemma: (-tokens[lemma], len(lemma), lemma))[:n_lemmas]
    )
    spellings = [corpus.spellings[lemma] for lemma in lemmas]
    counts = numpy.array([tokens[lemma] for lemma in lemmas], "float32")
    weights = 1 / (1 + counts / len(corpus.text) / _HALF_WEIGHT_FREQUENCY)

    framed = encode([frame.format(lemma) for lemma in spellings for frame in _FRAMES])
    framed = framed.reshape(len(lemmas), len(_FRAMES), -1)
    vectors = unit(unit(framed - framed.mean(axis=0)).sum(axis=1))
    content_rows = {lemma: row for row, lemma in enumerate(lemmas) if weights[row] > 0.5}
    rows = numpy.array([content_rows[lemma] for lemma in corpus.text if lemma in content_rows])
    shares = counts / (counts + _HALF_CONTEXT_COUNT)
    vectors += shares[:, None] * context_vectors(rows, vectors)
    vectors = principal_components(vectors, numpy.log1p(counts), width)

    pieces = unit([mean_of_pieces(lemma, subwords) for lemma in spellings])
    ridge = pieces.T @ pieces + numpy.eye(pieces.shape[1])
    projection = numpy.linalg.solve(ridge, pieces.T @ vectors)
    directions = (vectors * width**0.5 * _STEPS).round().astype("int8")
    splitter = learn_splitter(corpus.lemma_of, lemmas)
    return Stems.pack(Contents(splitter, directions, weights, projection), lemmas)


def main(
    folder: Path,
    sources: list[Path],
    pipeline: str = "spacy_hudep",
    lemmas: int = 47000,
    width: int = 128,
) -> None:
    """Write the table into FOLDER, beside the subword table there or a copy of the shipped one.

    SOURCES are training texts, never dev or test. The pipeline lemmatizes those that are raw.
    """
    if not (folder / FILE_NAME).exists():
        write_whole(folder / FILE_NAME, SHIPPED_SUBWORDS.read_bytes())
    subwords = read_subwords(folder)
    if subwords is None:
        raise typer.BadParameter(f"The subword table in {folder} is empty.")
    corpus = choose_lemmas(read_words(sources, spacy.load(pipeline, exclude=["parser", "ner"])))
    write_whole(folder / STEMS_FILE_NAME, build_stems(corpus, subwords, lemmas, width).packed)
    list_checksums(folder, TABLE_NAMES)


if __name__ == "__main__":
    typer.run(main)
