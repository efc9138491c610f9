"""The figures of docs/vectors.md, which `pytest -s` prints."""

import json
import os
from pathlib import Path

import numpy
import pytest
import spacy

from spacy_hudep.corpora.nerkor import read_sentences
from spacy_hudep.vectors.stems import unit
from spacy_hudep.vectors.vocab_vectors import SHIPPED_SUBWORDS, SubwordVectors

SETS = json.loads(Path(__file__).with_name("similarity.json").read_text(encoding="utf-8"))
REPORTED = slice(1, None, 2)


@pytest.fixture(scope="module")
def pipelines():
    """With the subwords alone, and with the stems."""
    pair = spacy.blank("hu"), spacy.blank("hu")
    vectors = pair[1].vocab.vectors = SubwordVectors().from_disk(SHIPPED_SUBWORDS.parent)
    pair[0].vocab.vectors = SubwordVectors().set_tables(vectors.table, None)
    return pair


def cosines(nlp, first, second):
    left, right = (unit([nlp(text).vector for text in texts]) for texts in (first, second))
    return left @ right.T


def found_first(nlp, pairs):
    """For each pair, whether its second text is the nearest of all second texts to its first."""
    queries, answers = zip(*pairs, strict=True)
    choices = sorted(set(answers))
    return numpy.array(choices)[cosines(nlp, queries, choices).argmax(axis=1)] == answers


def check(name, scores, floor):
    print(f"\n{name}: subwords alone {scores[0]:.1%}, with stems {scores[1]:.1%}")
    assert scores[1] > max(scores[0], floor)


def test_words_of_one_topic_are_closer_than_others(pipelines):
    words, topics = zip(
        *((word, topic) for topic in SETS["topics"][REPORTED] for word in topic.split()),
        strict=True,
    )
    related = numpy.equal.outer(topics, topics)
    scores = [
        numpy.greater.outer(matrix[numpy.triu(related, 1)], matrix[~related]).mean()
        for matrix in (cosines(nlp, words, words) for nlp in pipelines)
    ]
    check("Topics", scores, 0.85)


def test_synonyms_find_each_other(pipelines):
    pairs = [pair.split() for pair in SETS["synonyms"]]
    check("Synonyms", [found_first(nlp, pairs)[REPORTED].mean() for nlp in pipelines], 0.6)


def test_paraphrases_find_each_other(pipelines):
    scores = [found_first(nlp, SETS["paraphrases"])[REPORTED].mean() for nlp in pipelines]
    check("Paraphrases", scores, 0.7)


@pytest.mark.skipif("HUDEP_MIRROR" not in os.environ, reason="HUDEP_MIRROR is not set")
def test_unseen_forms_find_their_lemmas(pipelines):
    def read(part):
        files = sorted(
            Path(os.environ["HUDEP_MIRROR"], "NYTK-NerKor/data", part).rglob("*.conllup")
        )
        return {
            (row.form, row.lemma) for file in files for rows in read_sentences(file) for row in rows
        }

    seen = {form.lower() for form, _ in read("train")}
    pairs = sorted(
        (form, lemma)
        for form, lemma in read("devel")
        if form.lower() not in seen and form.lower() != lemma.lower() and (form + lemma).isalpha()
    )
    print(f"\n{len(pairs)} forms, {len({lemma for _, lemma in pairs})} lemmas")
    check("Inflected forms", [found_first(nlp, pairs).mean() for nlp in pipelines], 0.85)
