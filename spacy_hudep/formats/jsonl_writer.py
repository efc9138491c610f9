"""Write each passage as a line of JSON, with character offsets into its text."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from .extras import NO_EXTRAS, ONTONOTES, Extras
from .json_values import dump_json
from .passages import Passage
from .word_columns import Mention, WordColumns, sort_features

_TOKEN_FIELDS = ("id", "text", "start", "end", "lemma", "pos", "morph", "head", "dep")


def format_jsonl(
    docs: Sequence[Doc], passages: Sequence[Passage], extras: Extras = NO_EXTRAS
) -> str:
    words = WordColumns(docs, passages, extras)
    starts, ends = words.starts.tolist(), words.ends.tolist()
    columns = zip(
        words.ids.tolist(),
        words.column("ORTH"),
        starts,
        ends,
        words.column("LEMMA"),
        words.column("POS"),
        words.column("MORPH", sort_features),
        [head if head >= 0 else None for head in words.heads.tolist()],
        words.column("DEP"),
        strict=True,
    )
    tokens = [dict(zip(_TOKEN_FIELDS, values, strict=True)) for values in columns]
    for token, confidence in zip(tokens, words.arc_confidences or (), strict=False):
        token["arc_confidence"] = confidence

    def offsets(span: slice) -> dict[str, int]:
        return {"start": starts[span.start], "end": ends[span.stop - 1]}

    def describe(mention: Mention, text: str) -> dict[str, Any]:
        place = offsets(mention.words)
        fields = {"text": text[place["start"] : place["end"]], **place, "label": mention.label}
        return fields | {"confidence": mention.confidence} if extras.confidence else fields

    lines = []
    for doc, passage, sentences in zip(docs, passages, words.sentences, strict=True):
        # The words of a multiword token need not spell it, and offsets refer to the words.
        text = doc.text.rstrip() if passage.source else passage.text
        analysis: dict[str, Any] = {
            "text": text,
            "sentences": [{**offsets(span), "tokens": tokens[span]} for span in sentences],
        }
        for name, mentions in (("entities", words.entities), (ONTONOTES, words.ontonotes)):
            if mentions is not None:
                found = (mention for span in sentences for mention in mentions.within(span))
                analysis[name] = [describe(mention, text) for mention in found]
        lines.append(dump_json(_merge(passage.all_fields, analysis)))
    return "\n".join([*lines, ""])


def _merge(fields: dict[str, Any], analysis: dict[str, Any]) -> dict[str, Any]:
    """Both sets of fields. One of the input's that has a name of ours gets a prefix."""
    record = {}
    for name, value in fields.items():
        key = name
        while key in analysis or key in record or (key != name and key in fields):
            key = f"input_{key}"
        record[key] = value
    return record | analysis
