"""Running a component over a stream of Docs, a bounded batch at a time."""

from collections.abc import Callable, Iterable, Iterator

from spacy.pipeline import Pipe
from spacy.tokens import Doc

# A batch ends at this many tokens, so that long texts do not pile up in memory.
_BATCH_TOKENS = 1280


def annotate_in_batches(
    component: Pipe, annotate: Callable[[list[Doc]], None], stream: Iterable[Doc], max_docs: int
) -> Iterator[Doc]:
    for docs in _batches(stream, max_docs):
        try:
            annotate(docs)
        except Exception as error:
            component.get_error_handler()(component.name, component, docs, error)  # type: ignore[attr-defined]
        else:
            yield from docs


def _batches(stream: Iterable[Doc], max_docs: int) -> Iterator[list[Doc]]:
    docs: list[Doc] = []
    n_tokens = 0
    for doc in stream:
        # Words are looked up in the vocabulary of a batch's first Doc.
        if docs and doc.vocab is not docs[0].vocab:
            yield docs
            docs, n_tokens = [], 0
        docs.append(doc)
        n_tokens += len(doc)
        if len(docs) >= max_docs or n_tokens >= _BATCH_TOKENS:
            yield docs
            docs, n_tokens = [], 0
    if docs:
        yield docs
