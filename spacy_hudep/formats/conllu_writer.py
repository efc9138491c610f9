"""Write analysed passages as CoNLL-U that the official validator accepts, whatever the text."""

import re
from collections.abc import Sequence
from itertools import compress, count, repeat
from typing import Any
from unicodedata import category, is_normalized, normalize

import numpy
from spacy.tokens import Doc

from ..hungarian.broken_words import on_one_line
from .conllu_reader import ConlluRow, ConlluSentence
from .extras import NO_EXTRAS, Extras, format_confidence
from .json_values import dump_json
from .passages import Passage
from .word_columns import WordColumns, sort_features

# The name under which `spacy convert` looks for entities in the MISC column.
_ENTITY = "NE"
_SPAN, _ARC, _CONFIDENCE = "OntoNotes", "Arc", "Confidence"
# The format has no comments without a sentence and no sentence without a word.
_EMPTY_SENTENCE = ["# text = _", "1\t_\t_\tX\t_\t_\t0\troot\t_\tEmpty=Yes"]
_COMMENT_NAME = re.compile(r"#\s*(\w*)\s*=|")


def format_conllu(
    docs: Sequence[Doc], passages: Sequence[Passage], extras: Extras = NO_EXTRAS
) -> str:
    words = WordColumns(docs, passages, extras)
    forms = words.column("ORTH", _field)
    spaces = _find_spaces(words, forms)
    miscs = ["_" if space else "SpaceAfter=No" for space in spaces]
    attributes = _misc_attributes(words)
    for name, values in reversed(attributes.items()):
        for index in compress(count(), values):
            miscs[index] = _join_misc([f"{name}={_field(values[index])}", miscs[index]])
    # An input's confidence goes with the answer that it was about.
    replaced = {*attributes, *(name + _CONFIDENCE for name in (*attributes, _ARC))}
    upos = words.column("POS", lambda tag: "X" if tag == "SPACE" else _field(tag))
    xpos = words.column("TAG", _field)
    # Indexing a table is quicker than printing each number; its last entry serves -1.
    numerals = numpy.array([*map(str, range(words.ids.max(initial=0) + 1)), "_"], dtype=object)
    columns = zip(
        numerals[words.ids].tolist(),
        forms,
        words.column("LEMMA", _field),
        upos,
        ["_" if tag == universal else tag for tag, universal in zip(xpos, upos, strict=True)],
        words.column("MORPH", lambda features: _field(sort_features(features))),
        numerals[words.heads].tolist(),
        words.column("DEP", lambda label: "root" if label == "ROOT" else _field(label)),
        repeat("_"),
        miscs,
    )
    rows = list(map("\t".join, columns))
    spaced_forms = list(map(str.__add__, forms, spaces))

    lines = []
    for passage, sentences in zip(passages, words.sentences, strict=True):
        is_empty = not sentences and passage.is_record and passage.opens_document
        if (sentences or is_empty) and passage.opens_document:
            lines.append("# newdoc")
        if (sentences or is_empty) and passage.fields:
            lines.append(f"# meta = {_json_comment(passage.fields)}")
        if is_empty:
            lines += [f"# sent_id = {passage.number}-1", *_EMPTY_SENTENCE, ""]
        for number, span in enumerate(sentences, 1):
            identifier = f"{passage.number}-{number}"
            if passage.source:
                lines += _comments(passage.source, identifier)
                lines += _merge_rows(passage.source, rows[span], replaced)
            else:
                lines.append(f"# sent_id = {identifier}")
                lines.append(f"# text = {''.join(spaced_forms[span])}".removesuffix(" "))
                lines += rows[span]
            lines.append("")
    return "\n".join([*lines, ""])


def _misc_attributes(words: WordColumns) -> dict[str, list[str]]:
    """Each attribute's value for each word, or the empty string."""
    attributes = {}
    entities = words.entities if words.has_entity_tags else None
    for name, mentions in ((_ENTITY, entities), (_SPAN, words.ontonotes)):
        if mentions is not None:
            attributes[name] = mentions.tags()
            if words.arc_confidences is not None:
                attributes[name + _CONFIDENCE] = mentions.confidences()
    if words.arc_confidences is not None:
        attributes[_ARC + _CONFIDENCE] = list(map(format_confidence, words.arc_confidences))
    return attributes


def _field(text: str) -> str:
    """The format wants NFC and single inner spaces, and takes U+FFFD for a decoding error."""
    if text.isalpha() and is_normalized("NFC", text):
        return text
    return normalize("NFC", " ".join(on_one_line(text).split())).replace("\ufffd", "?") or "_"


def _find_spaces(words: WordColumns, forms: list[str]) -> list[str]:
    """A space or nothing after each word."""
    glued = ~words.spaces
    for index in numpy.flatnonzero(glued).tolist():
        # An accent or a Hangul vowel that is a word by itself could compose with the word before
        # it, and then the text comment and the forms could not both be in NFC.
        first = forms[index + 1][0]
        if first >= "\u0300" and (category(first)[0] == "M" or "\u1161" <= first <= "\u11c2"):
            glued[index] = False
    return numpy.array([" ", ""], dtype=object)[glued.view("uint8")].tolist()


def _json_comment(fields: dict[str, Any]) -> str:
    readable = dump_json(fields)
    return readable if _field(readable) == readable else dump_json(fields, ensure_ascii=True)


def _join_misc(attributes: list[str]) -> str:
    return "|".join(attribute for attribute in attributes if attribute != "_") or "_"


def _comments(source: ConlluSentence, identifier: str) -> list[str]:
    """The sentence's own comments, and the two required ones if it lacks them."""
    names = {match[1] for match in map(_COMMENT_NAME.match, source.comments) if match}
    required = {"sent_id": identifier, "text": source.text}
    added = [f"# {name} = {value}" for name, value in required.items() if name not in names]
    return [_field(comment) for comment in source.comments + added]


def _merge_rows(source: ConlluSentence, rows: list[str], replaced: set[str]) -> list[str]:
    """The new analysis, with the input's multiword tokens and its unreplaced MISC and XPOS."""
    multiwords = {span.start: token for span, token in source.multiwords.items()}
    merged = []
    for index, (given, line) in enumerate(zip(source.words, rows, strict=True)):
        if index in multiwords:
            merged.append("\t".join(map(_field, multiwords[index])))
        row = ConlluRow(*line.split("\t"))
        misc = [item for item in row.misc.split("|") if item.partition("=")[0] in replaced]
        misc += [item for item in given.misc.split("|") if item.partition("=")[0] not in replaced]
        xpos = _field(given.xpos) if row.xpos == "_" else row.xpos
        merged.append("\t".join(row._replace(xpos=xpos, misc=_field(_join_misc(misc)))))
    return merged
