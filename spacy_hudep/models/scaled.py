"""A token representation multiplied by a constant."""

from collections.abc import Callable

from numpy import float32, ndarray
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from .adapters import Tok2Vec


@registry.architectures("spacy_hudep.Scaled.v1")
def build_scaled_v1(tok2vec: Tok2Vec, factor: float) -> Tok2Vec:
    """Shrink an encoder's vectors before `spacy_hudep.SentenceLSTM.v1` reads them.

    The LSTM layers add values between -1 and 1 to their input. The values of spaCy's residual CNN
    have a standard deviation of about 3, beside which the layers would hardly count.
    """
    return Model(
        "scaled",
        forward,
        init=init,
        layers=[tok2vec],
        dims={"nO": tok2vec.maybe_get_dim("nO")},
        attrs={"factor": factor},
    )


def forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[ndarray], Callable]:
    factor = float32(model.attrs["factor"])
    Ys, backprop = model.layers[0](docs, is_train)
    return [Y * factor for Y in Ys], lambda dYs: backprop([dY * factor for dY in dYs])


def init(model: Model, X: list[Doc] | None = None, Y: list[ndarray] | None = None) -> None:
    model.layers[0].initialize(X=X)
