"""The non-neural baseline of Csépányi-Fürjes and Kovács (2021): one matrix, features by moves."""

from collections.abc import Callable

import numpy
from spacy.util import registry
from thinc.api import Model, SparseLinear_v2, chain

from ...transitions.systems import N_MOVES
from ..attachment import Classifier
from .stepwise import States, Stepwise

# Odd constants that spread the parts of a feature over a 64-bit key.
_POSITION_FACTOR, _PAIR_FACTOR = numpy.uint64(0x9E3779B97F4A7C15), numpy.uint64(0xC2B2AE3D27D4EB4F)


@registry.architectures("spacy_hudep.DecisionMatrixClassifier.v1")
def build_decision_matrix_classifier_v1(rows: int = 2**16, tag_pairs: bool = False) -> Classifier:
    """Score the moves by adding up a matrix row for each form and tag at each template position.

    The bag of words stays sparse: a state is the list of its features, which are hashed to rows.
    Neither its time nor the matrix grows with the vocabulary. Word vectors are not used.

    rows: the height of the matrix.
    tag_pairs: also pair each position's tag with those of `i` and `j`. A linear model cannot
        otherwise learn that two words suit each other.
    """
    bag: Model = Model("bag_of_words", forward, attrs={"tag_pairs": tag_pairs})
    return Stepwise(chain(bag, SparseLinear_v2(N_MOVES, length=rows)))


def forward(model: Model, X: States, is_train: bool) -> tuple[tuple, Callable]:
    """Return the features' keys, their values, and how many each state has."""
    if "forms" not in X.memory:
        forms, fine, universal = map(X.source.batch.attribute, ("LOWER", "TAG", "POS"))
        # The appended zero is what an empty position (-1) picks.
        X.memory["forms"] = numpy.append(forms, numpy.uint64(0))
        X.memory["tags"] = numpy.append(numpy.where(fine, fine, universal), numpy.uint64(0))
    tags = X.memory["tags"][X.positions]
    columns = [X.memory["forms"][X.positions], tags]
    if model.attrs["tag_pairs"]:
        focus = (tags[:, :1] * _PAIR_FACTOR + tags[:, 1:2]) * _PAIR_FACTOR
        columns += [focus, focus + tags[:, 2:]]
    keys = numpy.hstack(columns)
    n_states, n_features = keys.shape
    keys += numpy.arange(n_features, dtype=numpy.uint64) * _POSITION_FACTOR
    bag = (
        keys.ravel(),
        numpy.ones(keys.size, numpy.float32),
        numpy.full(n_states, n_features, numpy.int32),
    )
    return bag, lambda d_bag: numpy.zeros_like(X.source.vectors)
