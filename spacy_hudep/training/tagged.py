"""A corpus reader for training on gold tokens, sentences, tags and lemmas."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry

from ..annotations.copies import bare_copy
from ..annotations.docbins import read_docbins

_GIVEN: list[int | str] = ["LEMMA", "POS", "TAG", "MORPH", "SENT_START"]


@registry.readers("spacy_hudep.TaggedCorpus.v1")
def create_tagged_corpus_v1(
    path: Path | None, single_sentences: bool = False
) -> Callable[[Language], Iterator[Example]]:
    """Read `.spacy` files, giving the model's input everything but the trees and entities.

    single_sentences: make each sentence an example, so that batches can be that small.
    """
    if path is None:
        raise ValueError("The corpus path is not set: pass --paths.train and --paths.dev.")
    return partial(read_tagged, path=path, single_sentences=single_sentences)


def read_tagged(nlp: Language, *, path: Path, single_sentences: bool = False) -> Iterator[Example]:
    """Yield the examples of a `.spacy` file, or of a folder of them."""
    for doc in read_docbins(path, nlp.vocab):
        split = single_sentences and doc.has_annotation("SENT_START")
        for reference in _sentence_docs(doc) if split else [doc]:
            yield Example(tagged_copy(reference), reference)


def _sentence_docs(doc: Any) -> list[Doc]:
    # Without these arrays, `as_doc` would convert the whole document for each sentence.
    names = DocBin().attrs
    array = doc.to_array(names)
    return [span.as_doc(array_head=names, array=array) for span in doc.sents]


def tagged_copy(reference: Doc) -> Doc:
    """A Doc with the reference's tokens, sentence starts, tags, morphology and lemmas."""
    return bare_copy(reference, _GIVEN)
