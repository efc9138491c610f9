"""The learning rate of our configs."""

from collections.abc import Iterable
from itertools import islice, repeat

from thinc.api import registry, warmup_linear

FINE_TUNING_SHARE = 0.1
_WARMUP_AGAIN = 30


@registry.schedules("spacy_hudep.WarmupLinear.v1")
def build_warmup_linear_v1(
    initial_rate: float, warmup_steps: int, total_steps: int | str, first_step: int = 0
) -> Iterable[float]:
    """Thinc's `warmup_linear.v1`, for a config with `total_steps = ${training.max_steps}`.

    Only `spacy train` fills that variable in and steps the schedule. A loop around `nlp.update`
    does neither, so there the rate is constant: a tenth of the peak, which suits fine-tuning.

    first_step: where a resumed run goes on. It warms up again, to the rate that is due.
    """
    if isinstance(total_steps, str):
        return repeat(initial_rate * FINE_TUNING_SHARE)
    rates = islice(warmup_linear(initial_rate, warmup_steps, total_steps), first_step, None)
    ramp = _WARMUP_AGAIN if first_step else 1
    return (rate * min(1, step / ramp) for step, rate in enumerate(rates, 1))
