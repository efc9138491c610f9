"""Take measurements in interleaved rounds, and summarize them."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from statistics import median
from subprocess import CalledProcessError
from time import perf_counter

from .measurements import Bench
from .rows import Measurement


def schedule(measurements: Mapping[str, Measurement], rounds: int) -> list[str]:
    """Every round takes each measurement in turn, so a slow spell touches all alike."""
    repeated = [name for name, measurement in measurements.items() if not measurement.once]
    return repeated * rounds + [name for name in measurements if name not in repeated]


class Results:
    """The figures so far. `failed` has the last words of each measurement that failed."""

    def __init__(self) -> None:
        self._samples: dict[str, list[float]] = defaultdict(list)
        self.failed: dict[str, str] = {}

    def take(self, name: str, measurement: Measurement, bench: Bench) -> str:
        """Run a measurement once more, and return a line about it."""
        start, kernels = perf_counter(), bench.count_kernels()
        try:
            result = measurement.take(bench)
            if bench.count_kernels() != kernels:  # It had to compile, which costs time and memory.
                result = measurement.take(bench)
        except CalledProcessError as error:  # Running out of memory is a result too.
            words = (error.stderr or "").strip()
            print(words, file=sys.stderr)
            self.failed[name] = words.rpartition("\n")[2] or f"exit status {error.returncode}"
            return f"{name} failed"
        parts = result if isinstance(result, dict) else {"": result}
        for key, value in parts.items():
            self._samples[f"{name}/{key}" if key else name].append(value)
        values = ",".join(f" {key} {value:,.2f}" for key, value in parts.items())
        return f"{name} ({perf_counter() - start:.1f} s){values}"

    def figures(self) -> dict[str, dict[str, float]]:
        """Each figure's median and range. A measurement that ever failed has none."""
        return {
            name: {"median": median(runs), "min": min(runs), "max": max(runs), "runs": len(runs)}
            for name, runs in self._samples.items()
            if name.partition("/")[0] not in self.failed
        }

    def medians(self) -> dict[str, float]:
        return {name: figure["median"] for name, figure in self.figures().items()}
