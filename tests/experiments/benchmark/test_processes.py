import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark needs Linux")
processes = pytest.importorskip("experiments.benchmark.processes")


def test_a_timed_process_has_one_core_and_no_forced_kernel(monkeypatch):
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Haswell")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    code = (
        "import os; print(len(os.sched_getaffinity(0)),"
        "os.getenv('OPENBLAS_CORETYPE'), os.getenv('OPENBLAS_NUM_THREADS'))"
    )
    command = [sys.executable, "-c", code]
    assert processes.run(command)[1] == "1 None 1\n"
    assert processes.run(command, default_threads=True)[1] == "1 None None\n"


@pytest.mark.parametrize(("keep", "leaks"), [("list", True), ("any", False)])
def test_feeding_tells_a_leak_from_flat_memory(keep, leaks):
    code = f"import sys; {keep}(line * {int(leaks)} + line[:0] for line in sys.stdin)"
    portion = ("x" * 999 + "\n") * 10_000
    first, _, last = processes.peaks_while_feeding([sys.executable, "-c", code], [portion] * 3)
    assert (last - first > 15) == leaks


def test_a_command_that_dies_while_being_fed_is_reported():
    with pytest.raises(subprocess.CalledProcessError):
        processes.peaks_while_feeding([sys.executable, "-c", "exit(3)"], ["x" * 10**6])
