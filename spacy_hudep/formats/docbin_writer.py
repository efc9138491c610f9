"""Write a batch of Docs as one `DocBin` shard."""

from collections.abc import Sequence

from spacy.tokens import Doc, DocBin

from .extras import NO_EXTRAS, Extras
from .json_values import dump_json
from .passages import Passage


def format_docbin(
    docs: Sequence[Doc], passages: Sequence[Passage], extras: Extras = NO_EXTRAS
) -> bytes:
    """A DocBin holds every span group anyway, and has no place for confidences."""
    shard = DocBin(store_user_data=True)
    for doc, passage in zip(docs, passages, strict=True):
        if fields := passage.all_fields:
            # As JSON, because DocBin cannot hold every JSON value (very large integers, say).
            doc.user_data["meta"] = dump_json(fields, ensure_ascii=True)
        shard.add(doc)
    return shard.to_bytes()
