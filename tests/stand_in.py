"""A rule-based pipeline, so that tests of reading and writing depend on no trained weights.

As a script it is `hudep` with that pipeline's factory registered, and its first argument is the
way to start worker processes.
"""

import io
import multiprocessing
import os
import sys
from functools import cache

import numpy
import spacy
from spacy.language import Language


@Language.component("stand_in_rules")
def apply_rules(doc):
    """Hang each token on the one before it, whitespace included, and take capitals for names."""
    if "KIVÉTEL" in doc.text:
        raise RuntimeError("the component failed")
    if "LEÁLLÁS" in doc.text:
        os._exit(1)
    add = doc.vocab.strings.add
    arcs = []
    for token in doc:
        token.pos_ = "PUNCT" if token.is_punct else "PROPN" if token.text[0].isupper() else "NOUN"
        token.tag_, token.lemma_ = token.pos_, token.lower_
        token.set_morph("NumType=Card|Number=Sing" if token.is_digit else "")
        arcs.append((0, add("ROOT")) if token.is_sent_start else (2**64 - 1, add("nmod:att")))
    return doc.from_array(["HEAD", "DEP"], numpy.array(arcs, dtype="uint64").reshape(-1, 2))


def build():
    nlp = spacy.blank("hu")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("stand_in_rules")
    patterns = [{"label": "PER", "pattern": "Kiss Anna"}, {"label": "LOC", "pattern": "Szegeden"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    return nlp


def validation_errors(conllu):
    """What `udvalidate --lang hu --level 2` objects to."""
    validator, messages = make_validator()
    start = messages.tell()
    state = validator.validate_file_handle(io.StringIO(conllu, newline=None))
    return "" if state.passed() else messages.getvalue()[start:]


@cache
def make_validator():
    from udtools import Validator

    messages = io.StringIO()
    return Validator(lang="hu", level=2, output=messages), messages


def table(*rows):
    """CoNLL-U from rows whose columns are separated by spaces."""
    return "".join((row if row[:1] == "#" else row.replace(" ", "\t")) + "\n" for row in rows)


if __name__ == "__main__":
    from spacy_hudep.cli import main

    multiprocessing.set_start_method(sys.argv.pop(1))
    main()
