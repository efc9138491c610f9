"""Fresh processes with known cores, instructions and BLAS settings. This needs Linux."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from tempfile import NamedTemporaryFile, TemporaryFile
from time import perf_counter
from typing import Any

import numpy

from . import worker

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
# Some hosts set these, which forces a slower kernel than OpenBLAS would choose.
_KERNEL_OVERRIDES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def environment(default_threads: bool = False) -> dict[str, str]:
    """This process's variables, with BLAS on one thread or left to its defaults."""
    unset = _THREAD_LIMITS + _KERNEL_OVERRIDES
    kept = {name: value for name, value in os.environ.items() if name not in unset}
    return kept if default_threads else kept | dict.fromkeys(_THREAD_LIMITS, "1")


def avx2_variables() -> dict[str, str]:
    """What holds Numba, and so our byte products, and OpenBLAS, NumPy and libc to AVX2 and FMA."""
    extensions = numpy.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    wider = [name for name in extensions if name.startswith(("AVX512", "X86_V4"))]
    return {
        "NUMBA_CPU_NAME": "haswell",
        "NUMBA_CPU_FEATURES": "+avx2,+fma",
        "OPENBLAS_CORETYPE": "Haswell",
        "NPY_DISABLE_CPU_FEATURES": " ".join(wider),
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX512F,-AVX512VL",
    }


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
    command: Sequence[str],
    *,
    cores: int = 1,
    default_threads: bool = False,
    variables: dict[str, str] | None = None,
) -> tuple[float, str]:
    """Run a command to its end, writing to a file; return its seconds and its output."""
    variables = environment(default_threads) | (variables or {})
    with _pinned(cores), TemporaryFile("w+", encoding="utf-8") as output:
        start = perf_counter()
        subprocess.run(
            command, stdout=output, stderr=subprocess.PIPE, text=True, env=variables, check=True
        )
        seconds = perf_counter() - start
        output.seek(0)
        return seconds, output.read()


def python(code: str) -> list[str]:
    """The command that runs `code` as in a plain install, which has no PyTorch or SciPy.

    Thinc and Numba import them wherever they find them, which adds to start-up and memory.
    The current folder leaves the path, or its `spacy_hudep` would pass for release 0.1.0.
    """
    hide = "sys.modules.update(torch=None, scipy=None); sys.path = list(filter(None, sys.path))"
    return [sys.executable, "-c", f"import sys; {hide}; {code}"]


@contextmanager
def job_command(job: str, **arguments: Any) -> Iterator[list[str]]:
    """The command that runs one of the worker's jobs."""
    with NamedTemporaryFile("w", suffix=".json", encoding="utf-8") as file:
        json.dump({"job": job, **arguments}, file)
        file.flush()
        yield python(f"import runpy; runpy.run_path({worker.__file__!r})['main']({file.name!r})")


def run_job(
    job: str,
    *,
    cores: int = 1,
    default_threads: bool = False,
    variables: dict[str, str] | None = None,
    **arguments: Any,
) -> Any:
    """The result of one of the worker's jobs."""
    with job_command(job, **arguments) as command:
        _, output = run(command, cores=cores, default_threads=default_threads, variables=variables)
    return json.loads(output.splitlines()[-1])


def peaks_while_feeding(
    command: Sequence[str], portions: Sequence[str], variables: dict[str, str] | None = None
) -> list[float]:
    """A command's peak megabytes after each portion of its standard input.

    A pipe holds little, so when a write returns the command has read nearly all of the portion.
    """
    peaks, variables = [], environment() | (variables or {})
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=variables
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
