"""Documents for timing training. Their spans and classes are arbitrary: only the cost is real."""

from collections.abc import Iterable, Iterator
from itertools import cycle, groupby
from pathlib import Path

from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from spacy_hudep.annotations.docbins import read_docbins

SHIPPED_TYPES = ("PER", "LOC", "ORG", "MISC")
# `hudep config ner` would ignore the shipped types.
NEW_TYPES = ("FOOD", "DRUG", "TOOL", "PLANT")


def write_training_data(corpus: Path, path: Path, types: Iterable[str]) -> None:
    """The treebank's training part with every kind of annotation, so that no component idles."""
    vocab = Vocab()
    samples = read_docbins(corpus / "ontonotes/dev", vocab)
    # A recognizer's cost grows with its labels, so this one gets its real set.
    fine_types = cycle(sorted({span.label_ for doc in samples for span in doc.spans["ontonotes"]}))
    entity_types = cycle(types)
    docs = list(read_docbins(corpus / "ud/train.spacy", vocab))
    for number, doc in enumerate(docs):
        doc.set_ents(list(_names(doc, entity_types)), default="outside")
        doc.spans["sc"] = list(doc.ents)
        doc.spans["ontonotes"] = list(_names(doc, fine_types))
        doc.cats = {"odd": number % 2, "even": 1 - number % 2}
    DocBin(docs=docs).to_disk(path)


def _names(doc: Doc, labels: Iterator[str]) -> Iterator[Span]:
    for sentence in doc.sents:
        for tag, run in groupby(sentence, key=lambda token: token.pos_):
            if tag == "PROPN":
                tokens = list(run)
                yield Span(doc, tokens[0].i, tokens[-1].i + 1, next(labels))
