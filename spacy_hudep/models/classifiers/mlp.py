"""The multi-layer perceptron of Csépányi-Fürjes and Kovács (2021)."""

from spacy.util import registry
from thinc.api import chain

from ...layers.cube import Cube
from ...layers.xavier import XavierDense
from ...transitions.systems import N_MOVES
from ..attachment import Classifier
from .template import build_template_classifier_v1


@registry.architectures("spacy_hudep.MLPClassifier.v1")
def build_mlp_classifier_v1(hidden_width: int = 200) -> Classifier:
    """One hidden layer of cube units, with the training dropout, over the template's vectors."""
    scorer = chain(XavierDense(hidden_width), Cube(), XavierDense(N_MOVES))
    return build_template_classifier_v1(scorer)
