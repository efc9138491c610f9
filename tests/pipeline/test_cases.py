"""The shipped pipeline on two short texts of each kind that real input brings.

The texts and expectations in cases.jsonl are model-labelled, following UD Hungarian-Szeged and
NYTK-NerKor, and were written without running the pipeline on them. They measure it, so do not
train or tune on them.
"""

import json
from pathlib import Path

import pytest
import spacy

WORD_VALUES = {
    "lemma": lambda word: word.lemma_,
    "pos": lambda word: word.pos_,
    "head": lambda word: word.head.text,
    "dep": lambda word: word.dep_.partition(":")[0],
}


def read_cases():
    with Path(__file__).with_name("cases.jsonl").open(encoding="utf-8") as lines:
        for number, case in enumerate(map(json.loads, lines), 1):
            yield pytest.param(case["text"], case["expect"], id=f"{number}-{case['kind']}")


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_hudep")


def observe(doc, field, expected):
    """The part of the analysis that `expected` speaks of, in the same shape."""
    if field == "tokens":
        return [token.text for token in doc if not token.is_space]
    if field == "sents":
        return [sentence.text.strip() for sentence in doc.sents]
    if field == "ents":
        # Only the entities listed must be found; a case says nothing of others.
        found = ([entity.text, entity.label_] for entity in doc.ents)
        return [entity for entity in found if entity in expected]
    return {word.text: WORD_VALUES[field](word) for word in doc if word.text in expected}


@pytest.mark.parametrize(("text", "expect"), list(read_cases()))
def test_case(nlp, text, expect):
    doc = nlp(text)
    assert {field: observe(doc, field, expected) for field, expected in expect.items()} == expect
