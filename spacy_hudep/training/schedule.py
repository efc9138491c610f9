"""The learning rate of our configs."""

from collections.abc import Iterable
from itertools import repeat

from thinc.api import registry, warmup_linear


@registry.schedules("spacy_hudep.WarmupLinear.v1")
def build_warmup_linear_v1(
    initial_rate: float, warmup_steps: int, total_steps: int | str
) -> Iterable[float]:
    """Thinc's `warmup_linear.v1`, for a config with `total_steps = ${training.max_steps}`.

    Only `spacy train` fills that variable in and steps the schedule. A loop around `nlp.update`
    does neither, so there the rate is constant: a tenth of the peak, which suits fine-tuning.
    """
    if isinstance(total_steps, str):
        return repeat(initial_rate / 10)
    return warmup_linear(initial_rate, warmup_steps, total_steps)
