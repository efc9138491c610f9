"""An annotated Doc taken apart, so that augmenters can change its tokens."""

from collections.abc import Iterator, Sequence

import numpy
from numpy import int64, ndarray, uint64
from spacy.tokens import Doc, Span

from ..annotations.iob import IOB_BEGIN, IOB_INSIDE, IOB_OUTSIDE

_COLUMNS: list[int | str] = ["LEMMA", "HEAD", "DEP", "POS", "TAG", "MORPH", "SENT_START"]
_COLUMNS += ["ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"]
LEMMA, HEAD, DEP, POS, TAG, MORPH, SENT_START, ENT_IOB, ENT_TYPE = range(9)
NO_START = numpy.array(-1).astype(uint64)


class Draft:
    """columns: (n_tokens, n_columns) uint64, as from `Doc.to_array`.

    spans: for each of the Doc's span groups, each span's first token, end and label.
    """

    def __init__(self, doc: Doc) -> None:
        self.vocab, self.cats = doc.vocab, dict(doc.cats)
        hashes, self.spaces = doc.to_array(["ORTH", "SPACY"]).T.tolist()
        self.words: list[str] = [doc.vocab.strings[key] for key in hashes]
        self.columns: ndarray = doc.to_array(_COLUMNS)
        self.spans = {
            key: [(span.start, span.end, span.label_) for span in group]
            for key, group in doc.spans.items()
        }

    def heads(self) -> ndarray:
        return numpy.arange(len(self.words)) + self.columns[:, HEAD].astype(int64)

    def entities(self) -> Iterator[tuple[int, int, str]]:
        """Each entity's first token, end and type."""
        iob, types = self.columns[:, ENT_IOB].tolist() + [IOB_OUTSIDE], self.columns[:, ENT_TYPE]
        for first in numpy.flatnonzero(
            (self.columns[:, ENT_IOB] == IOB_BEGIN) & (types != 0)
        ).tolist():
            end = first + 1
            while iob[end] == IOB_INSIDE:
                end += 1
            yield first, end, self.vocab.strings[int(types[first])]

    def repeat(self, counts: Sequence[int] | ndarray) -> ndarray:
        """Make `counts[i]` tokens of token `i`, and return where each token now begins.

        Arcs to a token go to its first copy, or to the last token before it if it has none.
        """
        counts = numpy.asarray(counts)
        sources = numpy.repeat(numpy.arange(len(counts)), counts)
        offsets = numpy.concatenate([[0], counts.cumsum()])
        heads = (offsets[:-1] - (counts == 0))[self.heads()[sources]]
        self.words = [self.words[source] for source in sources.tolist()]
        self.spaces = [self.spaces[source] for source in sources.tolist()]
        self.columns = self.columns[sources]
        self.columns[:, HEAD] = (heads - numpy.arange(len(heads))).astype(uint64)
        self.columns[1:, SENT_START][sources[1:] == sources[:-1]] = NO_START
        at = offsets.tolist()
        for spans in self.spans.values():
            spans[:] = [(at[a], at[b], label) for a, b, label in spans if at[a] < at[b]]
        return offsets

    def to_doc(self) -> Doc:
        doc = Doc(self.vocab, words=self.words, spaces=self.spaces)
        doc.from_array(_COLUMNS, self.columns)
        # Again, because spaCy has just derived the starts from the arcs, even from partial ones.
        doc.from_array(["SENT_START"], self.columns[:, SENT_START])
        doc.cats = self.cats
        for key, spans in self.spans.items():
            doc.spans[key] = [Span(doc, *span) for span in spans]
        return doc
