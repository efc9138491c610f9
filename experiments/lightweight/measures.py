"""Scoring a parser in the paper's setting: gold tokens, sentences and tags."""

import time
from pathlib import Path
from typing import Any

import numpy
from spacy.language import Language
from spacy.training import Example

from spacy_hudep.annotations.gold import Gold
from spacy_hudep.annotations.trees import read_heads
from spacy_hudep.models.adapters import as_word_model
from spacy_hudep.models.attachment import Sentences
from spacy_hudep.models.classifiers.stepwise import gold_states
from spacy_hudep.training.tagged import read_tagged, tagged_copy
from spacy_hudep.transitions.gold import is_nonprojective
from spacy_hudep.transitions.oracles import first_move
from spacy_hudep.transitions.systems import best_move

_TIMED_PASSES = 3


def measure(nlp: Language, path: Path) -> dict[str, float]:
    """The scores on a fully annotated `.spacy` file in percent, and the speed in tokens/ms."""
    examples = list(read_tagged(nlp, path=path))
    scores = _score_moves(nlp.get_pipe("parser"), examples)
    fastest = numpy.inf
    for _ in range(_TIMED_PASSES):
        docs = [tagged_copy(example.reference) for example in examples]
        start = time.process_time()
        docs = list(nlp.pipe(docs))
        fastest = min(fastest, time.process_time() - start)
    parsed = [Example(doc, example.reference) for doc, example in zip(docs, examples, strict=True)]
    return {**scores, **score_trees(parsed), "speed": sum(map(len, docs)) / fastest / 1000}


def score_trees(examples: list[Example]) -> dict[str, float]:
    """UAS and LAS as in CoNLL 2018, which counts punctuation and ignores label subtypes."""
    rows = []
    for example in examples:
        heads = numpy.array([token.head.i for token in example.reference], numpy.int64)
        for token, gold in zip(example.predicted, example.reference, strict=True):
            same_label = token.dep_.split(":")[0] == gold.dep_.split(":")[0]
            rows.append((token.head.i == gold.head.i, same_label, is_nonprojective(heads, gold.i)))
    attached, labelled, nonprojective = numpy.array(rows).T
    return {
        "uas": 100 * float(attached.mean()),
        "las": 100 * float((attached & labelled).mean()),
        "nonprojective": 100 * float(attached[nonprojective].sum() / max(nonprojective.sum(), 1)),
    }


def score_classes(gold: numpy.ndarray, predicted: numpy.ndarray) -> dict[str, float]:
    """Accuracy, and the means of precision, recall and F1 over the classes in `gold`."""
    per_class = []
    for label in numpy.unique(gold):
        hits = ((gold == label) & (predicted == label)).sum()
        n_predicted, n_gold = (predicted == label).sum(), (gold == label).sum()
        per_class.append(
            [hits / max(n_predicted, 1), hits / n_gold, 2 * hits / (n_predicted + n_gold)]
        )
    values = [(gold == predicted).mean(), *numpy.mean(per_class, axis=0)]
    names = ("accuracy", "precision", "recall", "f1")
    return {name: 100 * float(value) for name, value in zip(names, values, strict=True)}


def _score_moves(parser: Any, examples: list[Example]) -> dict[str, float]:
    """How well the best legal move matches the static oracle's, in the oracle's own states."""
    classifier = parser.model.get_ref("head").layers[0]
    if classifier.name != "stepwise_classifier":  # its states never leave the compiled code
        return {}
    gold_moves: list[int] = []
    predicted_moves: list[int] = []
    for example in examples:
        gold = Gold([example])
        vectors = as_word_model(parser.model.get_ref("tok2vec")).predict(gold.batch)
        starts, heads = gold.batch.starts, read_heads(gold)
        paths, states = gold_states(Sentences(vectors, starts, parser.system, gold.batch, heads))
        gold_moves += map(first_move, paths.correct)
        predicted_moves += map(best_move, classifier.layers[0].predict(states), paths.legal)
    return score_classes(numpy.array(gold_moves), numpy.array(predicted_moves))
