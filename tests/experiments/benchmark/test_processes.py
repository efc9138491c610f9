import subprocess
import sys
from pathlib import Path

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


def test_the_release_is_not_shadowed_by_the_current_folder(tmp_path, monkeypatch):
    for name in ("checkout", "release"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "spacy_hudep.py").write_text(f"print({name!r})")
    monkeypatch.chdir(tmp_path / "checkout")
    variables = {"PYTHONPATH": str(tmp_path / "release")}
    command = processes.python("import spacy_hudep")
    assert processes.run(command, variables=variables)[1] == "release\n"


def test_our_products_can_be_held_to_avx2():
    if "avx2" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("the processor has no AVX2")
    code = (
        "from spacy_hudep.layers import byte_products as b; print(b._METHOD is b.METHODS['avx2'])"
    )
    output = processes.run(processes.python(code), variables=processes.avx2_variables())[1]
    assert output == "True\n"


@pytest.mark.parametrize(("keep", "leaks"), [("list", True), ("any", False)])
def test_feeding_tells_a_leak_from_flat_memory(keep, leaks):
    code = f"import sys; {keep}(line * {int(leaks)} + line[:0] for line in sys.stdin)"
    portion = ("x" * 999 + "\n") * 10_000
    first, _, last = processes.peaks_while_feeding([sys.executable, "-c", code], [portion] * 3)
    assert (last - first > 15) == leaks


def test_a_command_that_dies_while_being_fed_is_reported():
    with pytest.raises(subprocess.CalledProcessError):
        processes.peaks_while_feeding([sys.executable, "-c", "exit(3)"], ["x" * 10**6])
