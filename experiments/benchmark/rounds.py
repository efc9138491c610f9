"""Take measurements in interleaved rounds, and summarize them."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import median
from subprocess import CalledProcessError

from tqdm import tqdm

from .measurements import Bench
from .rows import Measurement


def measure(
    bench: Bench, measurements: Mapping[str, Measurement], rounds: int
) -> tuple[dict[str, dict[str, float]], list[str]]:
    """Each figure's median and range, and the names of the measurements that failed.

    Every round takes each measurement in turn, so a slow spell of the machine touches all alike.
    """
    schedule = [
        name
        for number in range(rounds)
        for name, measurement in measurements.items()
        if number == 0 or not measurement.once
    ]
    samples, failed = defaultdict(list), set()
    for name in (progress := tqdm(schedule, unit="run", disable=None)):
        progress.set_description(name)
        try:
            result = measurements[name].take(bench)
        except CalledProcessError:
            # Running out of memory is a result too. The process has already printed its error.
            failed.add(name)
            continue
        if isinstance(result, dict):
            for key, value in result.items():
                samples[f"{name}/{key}"].append(value)
        else:
            samples[name].append(result)
    figures = {
        name: {
            "median": median(values),
            "min": min(values),
            "max": max(values),
            "runs": len(values),
        }
        for name, values in samples.items()
        if name.partition("/")[0] not in failed
    }
    return figures, sorted(failed)
