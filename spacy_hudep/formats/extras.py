"""What the output holds only on request."""

from typing import NamedTuple

# The name of a component, and of the span group that it sets.
ONTONOTES = "ontonotes"


class Extras(NamedTuple):
    """ontonotes: the spans of that group.

    confidence: that of each arc, entity and span. Reading it runs the pipeline's models.
    """

    ontonotes: bool = False
    confidence: bool = False


NO_EXTRAS = Extras()


def format_confidence(confidence: float | None) -> str:
    return "" if confidence is None else f"{confidence:.3f}"
