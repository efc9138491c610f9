"""Stand-ins for what the paper trains on besides the treebank: word vectors and a larger corpus."""

from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from spacy.vectors import Vectors
from spacy.vocab import Vocab

from spacy_hudep.annotations.docbins import read_docbins
from spacy_hudep.formats.lines import read_lines
from spacy_hudep.vectors.word2vec import train_word2vec

VECTOR_WIDTH = 100


def _annotated_docs(corpus: Path) -> list[Doc]:
    vocab, parts = Vocab(), ("ud/train.spacy", "nerkor/train")
    return [doc for part in parts for doc in read_docbins(corpus / part, vocab)]


def write_vectors(corpus: Path, output: Path) -> None:
    """Train CBOW vectors on all training text, and save a blank pipeline that holds them."""
    nlp = spacy.blank("hu")
    paragraphs = (line for _, line in read_lines(corpus / "parlamint/train.txt"))
    spans = [sentence for doc in _annotated_docs(corpus) for sentence in doc.sents]
    spans += [nlp.make_doc(paragraph)[:] for paragraph in paragraphs]
    # Two million words are too few to learn capitalized forms separately.
    sentences = [[token.text for token in span] for span in spans]
    words, data = train_word2vec(
        [[form.lower() for form in sentence] for sentence in sentences],
        width=VECTOR_WIDTH,
        epochs=10,
        window=3,
        skip_gram=False,
        min_count=3,
        seed=0,
    )
    blank = spacy.blank("hu")
    strings = blank.vocab.strings
    vectors = Vectors(strings=strings, data=data, keys=list(map(strings.add, words)))
    # spaCy does not save `Vectors(attr="LOWER")`, so each spelling is given its word's row.
    rows = {word: row for row, word in enumerate(words)}
    for form in sorted({form for sentence in sentences for form in sentence}):
        if form not in rows and form.lower() in rows:
            vectors.add(strings.add(form), row=rows[form.lower()])
    blank.vocab.vectors = vectors
    blank.to_disk(output)


def write_larger_corpus(corpus: Path, output: Path) -> None:
    """Join NerKor and the treebank, which is a part of the paper's Szeged Corpus too."""
    DocBin(docs=_annotated_docs(corpus)).to_disk(output)
