"""A table of vectors for the values of one token attribute."""

from collections.abc import Callable

import numpy
from thinc.api import Model

MISSING_ROW = 0


def ValueEmbed(width: int, *, spare_rows: int, frozen: bool = False) -> Model:
    """Map spaCy's 64-bit attribute values, shape (tokens,), to vectors, shape (tokens, width).

    Row 0 stands for missing annotation. The next `spare_rows` rows are shared, by hashing, among
    all values outside the vocabulary, and each value inside it has a row of its own after those.
    Initializing with a sample of values puts those that occur twice or more into the vocabulary.
    The rarer ones use the spare rows, which are thereby trained for unseen values.
    """
    return Model(
        "value_embed",
        forward,
        init=init,
        dims={"nO": width},
        params={"E": None},
        attrs={"values": numpy.zeros(1, numpy.uint64), "spare_rows": spare_rows, "frozen": frozen},
    )


def find_rows(model: Model, values: numpy.ndarray) -> numpy.ndarray:
    """The row of the table for each value."""
    # `known` is sorted and starts with 0, which is spaCy's value for missing annotation.
    known, spare_rows = model.attrs["values"], model.attrs["spare_rows"]
    places = numpy.searchsorted(known, values, side="right") - 1
    spare = 1 + (values % numpy.uint64(spare_rows)).astype(numpy.intp)
    rows = numpy.where(known[places] == values, places + spare_rows, spare)
    rows[values == 0] = MISSING_ROW
    return rows


def forward(model: Model, X: numpy.ndarray, is_train: bool) -> tuple[numpy.ndarray, Callable]:
    E = numpy.asarray(model.get_param("E"))
    rows = find_rows(model, X)

    def backprop(dY: numpy.ndarray) -> None:
        if not model.attrs["frozen"]:
            dE = numpy.zeros_like(E)
            numpy.add.at(dE, rows, dY)
            model.inc_grad("E", dE)

    return E[rows], backprop


def init(model: Model, X: numpy.ndarray | None = None, Y: numpy.ndarray | None = None) -> None:
    if X is not None:
        values, counts = numpy.unique(X, return_counts=True)
        model.attrs["values"] = numpy.union1d(numpy.zeros(1, numpy.uint64), values[counts > 1])
    shape = (len(model.attrs["values"]) + model.attrs["spare_rows"], model.get_dim("nO"))
    E = numpy.random.uniform(-0.1, 0.1, shape).astype(numpy.float32)
    # If training never meets missing annotation, this row stays neutral.
    E[MISSING_ROW] = 0
    model.set_param("E", E)
