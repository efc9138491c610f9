"""Fresh processes with known cores and BLAS settings. This needs Linux."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from tempfile import NamedTemporaryFile, TemporaryFile
from time import perf_counter
from typing import Any

from . import worker

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
# Some hosts set these, which forces a slower kernel than OpenBLAS would choose.
_KERNEL_OVERRIDES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def environment(default_threads: bool = False) -> dict[str, str]:
    """This process's variables, with BLAS on one thread or left to its defaults."""
    unset = _THREAD_LIMITS + _KERNEL_OVERRIDES
    kept = {name: value for name, value in os.environ.items() if name not in unset}
    return kept if default_threads else kept | dict.fromkeys(_THREAD_LIMITS, "1")


@contextmanager
def _pinned(cores: int) -> Iterator[None]:
    """Child processes inherit the cores of the thread that starts them."""
    available = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(available)[-cores:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, available)


def run(
    command: Sequence[str], *, cores: int = 1, default_threads: bool = False, **variables: str
) -> tuple[float, str]:
    """Run a command to its end, writing to a file; return its seconds and its output."""
    with _pinned(cores), TemporaryFile("w+", encoding="utf-8") as output:
        start = perf_counter()
        subprocess.run(
            command, stdout=output, env=environment(default_threads) | variables, check=True
        )
        seconds = perf_counter() - start
        output.seek(0)
        return seconds, output.read()


def python(code: str) -> list[str]:
    """The command that runs `code` as in a plain install, which has no PyTorch or SciPy.

    Thinc and Numba import them wherever they find them, which adds to start-up and memory.
    """
    return [sys.executable, "-c", f"import sys; sys.modules.update(torch=None, scipy=None); {code}"]


@contextmanager
def job_command(job: str, **arguments: Any) -> Iterator[list[str]]:
    """The command that runs one of the worker's jobs."""
    with NamedTemporaryFile("w", suffix=".json", encoding="utf-8") as file:
        json.dump({"job": job, **arguments}, file)
        file.flush()
        yield python(f"from {worker.__name__} import main; main({file.name!r})")


def run_job(job: str, *, cores: int = 1, default_threads: bool = False, **arguments: Any) -> Any:
    """The result of one of the worker's jobs."""
    with job_command(job, **arguments) as command:
        _, output = run(command, cores=cores, default_threads=default_threads)
    return json.loads(output.splitlines()[-1])


def peaks_while_feeding(command: Sequence[str], portions: Sequence[str]) -> list[float]:
    """A command's peak megabytes after each portion of its standard input.

    A pipe holds little, so when a write returns the command has read nearly all of the portion.
    """
    peaks = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=environment()
    ) as process:
        assert process.stdin is not None
        # A broken pipe means that the command failed, which its exit status reports below.
        with suppress(BrokenPipeError), process.stdin:
            for portion in portions:
                process.stdin.write(portion.encode())
                peaks.append(worker.peak_megabytes(process.pid))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peaks
