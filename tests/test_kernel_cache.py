"""Compiled kernels on disk, in a small package whose kernel has parts in three files."""

import errno
import importlib
import subprocess
import sys
from pathlib import Path

import numba
import pytest

from spacy_hudep import kernel_cache

SOURCES = {
    "__init__": "",
    "constants": "STEP = 1\n",
    "unrelated": "",
    "inner": """
from spacy_hudep.compiled import inline_kernel
from . import constants

@inline_kernel
def step(number):
    return number + constants.STEP
""",
    "outer": """
from spacy_hudep.compiled import kernel
from .inner import (
    step,
)

@kernel
def run(number):
    return step(number)

def times(factor):
    return kernel(lambda number: number * factor)
""",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "toy_kernels"
    folder.mkdir()
    for name, source in SOURCES.items():
        (folder / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(kernel_cache, "user_cache_dir", lambda *_, **__: tmp_path / "home")
    return folder


def start():
    """Import the package as a new process would."""
    for name in [name for name in sys.modules if name.startswith("toy_kernels")]:
        del sys.modules[name]
    kernel_cache._stamp_sources.cache_clear()
    kernel_cache._read_source.cache_clear()
    return importlib.import_module("toy_kernels.outer")


def run():
    kernel = start().run
    return kernel(1), "loaded" if kernel.stats.cache_hits else "compiled"


def saved(folder):
    return list(folder.rglob("outer.run-*"))


def test_a_change_in_any_source_of_a_kernel_compiles_it_again_and_no_other_does(package):
    assert run() == (2, "compiled")
    (package / "unrelated.py").write_text("STEP = 9\n")
    assert run() == (2, "loaded")
    (package / "constants.py").write_text("STEP = 5\n")
    assert run() == (6, "compiled")
    (package / "inner.py").write_text(SOURCES["inner"].replace("+", "-"))
    assert run() == (-4, "compiled")
    assert len(saved(package)) == 1


def test_a_process_that_outlives_an_upgrade_does_not_pass_on_its_old_code(package):
    old = start()
    (package / "constants.py").write_text("STEP = 5\n")
    assert old.run(1) == 2
    assert run() == (6, "compiled")


def test_what_numbas_own_cache_left_behind_is_not_run(package):
    """Release 0.1.0 used that cache, and pip does not remove its files."""
    compiled = package / "compiled.py"
    compiled.write_text("import numba\nkernel = numba.njit(cache=True)\n")
    (package / "outer.py").write_text(SOURCES["outer"].replace("spacy_hudep.", "."))
    assert run() == (2, "compiled")
    (package / "constants.py").write_text("STEP = 5\n")
    assert run() == (2, "loaded")
    compiled.write_text("from spacy_hudep.compiled import kernel\n")
    assert run() == (6, "compiled")


def test_variants_of_a_kernel_are_kept_apart(package):
    for n_loaded in (0, 2):
        module = start()
        for factor in (2, 3):
            kernel = module.times(factor)
            assert (kernel(1), kernel(0.25)) == (factor, factor / 4)
            assert len(kernel.stats.cache_hits) == n_loaded


def test_a_damaged_file_is_replaced(package):
    run()
    [file] = saved(package)
    data = file.read_bytes()
    for damaged in (b"", data[:-9], data[:999] + bytes(999) + data[1998:]):
        file.write_bytes(damaged)
        assert run() == (2, "compiled")
    assert run() == (2, "loaded")


def fail_to_write(monkeypatch, folder, code):
    write = Path.write_bytes

    def write_or_fail(file, data):
        if file.is_relative_to(folder):
            write(file, data[:9])
            raise OSError(code, "cannot write")
        return write(file, data)

    monkeypatch.setattr(Path, "write_bytes", write_or_fail)


def test_a_full_disk_means_compiling_each_time(package, monkeypatch):
    fail_to_write(monkeypatch, package.parent, errno.ENOSPC)
    assert run() == run() == (2, "compiled")
    assert not list((package / "__pycache__").iterdir())


def test_a_warm_folder_serves_those_who_cannot_write_to_it(package, monkeypatch):
    run()
    assert saved(package)[0].stat().st_mode == (package / "outer.py").stat().st_mode
    fail_to_write(monkeypatch, package.parent, errno.EACCES)
    assert run() == (2, "loaded")


def test_a_read_only_package_uses_the_users_cache(package, monkeypatch):
    fail_to_write(monkeypatch, package, errno.EROFS)
    assert [run(), run()] == [(2, "compiled"), (2, "loaded")]


def test_numbas_setting_moves_the_cache(package, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(package.parent / "chosen"))
    run()
    assert saved(package.parent / "chosen") and not saved(package)


def test_a_new_process_runs_a_saved_kernel_without_setting_up_the_compiler(package):
    (package / "arrays.py").write_text(
        "import numpy\nfrom spacy_hudep.compiled import kernel\n"
        "count = kernel(lambda array: numpy.arange(len(array))[1:])\n"
    )
    code = (
        "import sys; sys.modules.update(scipy=None); from toy_kernels.arrays import count, numpy;"
        "from numba.core.runtime import rtsys; print(count(numpy.zeros(3)), rtsys._init)"
    )
    command = [sys.executable, "-c", code]
    runs = [subprocess.check_output(command, cwd=package.parent, text=True) for _ in range(2)]
    assert [output.strip() for output in runs] == ["[1 2] True", "[1 2] False"]
