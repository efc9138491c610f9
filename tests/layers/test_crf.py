from itertools import pairwise, product

import numpy
import pytest

from spacy_hudep.annotations.entities import legal_pairs
from spacy_hudep.layers.crf import FORBIDDEN, crf_loss, viterbi

LEGAL = legal_pairs(2)
STARTS = numpy.array([0, 4])


def case(seed):
    random = numpy.random.default_rng(seed)
    transitions = numpy.where(LEGAL, random.normal(size=LEGAL.shape), 10 * FORBIDDEN)
    given = numpy.where(random.random(4) < 0.3, 0, -1)
    return random.normal(0, 2, (4, 9)).astype("float32"), transitions.astype("float32"), given


def all_paths(scores, transitions, given):
    totals = {}
    for path in product(*(range(9) if tag < 0 else [tag] for tag in given)):
        pairs = list(pairwise((0, *path, 0)))
        if all(LEGAL[pair] for pair in pairs):
            totals[path] = sum(transitions[pair] for pair in pairs) + scores[range(4), path].sum()
    return totals


@pytest.mark.parametrize("seed", range(10))
def test_decoding_and_loss_agree_with_enumeration(seed):
    scores, transitions, given = case(seed)
    right, everything = (all_paths(scores, transitions, tags) for tags in (given, [-1] * 4))
    assert tuple(viterbi(scores, transitions, STARTS, given)) == max(right, key=right.get)
    totals = [numpy.logaddexp.reduce(list(paths.values())) for paths in (everything, right)]
    loss = crf_loss(scores, transitions, STARTS, given)[0]
    assert loss == pytest.approx(totals[0] - totals[1], abs=1e-4)


def test_nan_scores_still_give_a_legal_path():
    scores, transitions, _ = case(0)
    path = viterbi(scores * numpy.nan, transitions, STARTS, numpy.full(4, -1))
    assert all(LEGAL[pair] for pair in pairwise((0, *path, 0)))
