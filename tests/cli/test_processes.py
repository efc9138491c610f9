"""What only real processes show: pipes, signals, workers and imports."""

import multiprocessing
import os
import subprocess
import sys
from contextlib import contextmanager
from threading import Timer

import pytest

from tests import stand_in

METHODS = [name for name in ("fork", "spawn") if name in multiprocessing.get_all_start_methods()]
# Long words make several batches out of few tokens.
LONG_TEXT = "".join(f"{number} {'hosszú' * 50}.\n\n" for number in range(600))


@contextmanager
def running(model, *arguments, method=METHODS[0]):
    command = [sys.executable, stand_in.__file__, method, "parse", "--model", model, *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as child:
        watchdog = Timer(120, child.kill)  # Turns a hang into a failure.
        watchdog.start()
        try:
            yield child
        finally:
            watchdog.cancel()
            child.kill()


@pytest.mark.parametrize("method", METHODS)
def test_workers_give_the_output_of_one_process(hudep, model, tmp_path, method):
    (tmp_path / "a.txt").write_text(LONG_TEXT, "utf-8")
    with running(model, "--processes", "2", method=method) as child:
        assert child.communicate(LONG_TEXT) == (hudep("parse", "a.txt"), "")
        assert child.returncode == 0


@pytest.mark.parametrize(
    ("word", "message"), [("KIVÉTEL", "the component failed"), ("LEÁLLÁS", "a worker process died")]
)
def test_a_failing_worker_ends_the_run(model, tmp_path, word, message):
    with running(model, "-p", "2", "-o", str(tmp_path / "out")) as child:
        _, errors = child.communicate(f"{word}\n\n{LONG_TEXT}")
        assert child.returncode == 1 and message in errors
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("processes", ["1", "2"])
def test_slow_input_is_answered_and_a_closed_pipe_is_quiet(model, processes):
    with running(model, "--from", "lines", "--to", "jsonl", "-p", processes) as child:
        for line in ("Első sor.", "Második sor."):
            print(line, file=child.stdin, flush=True)
            assert line in child.stdout.readline()
        child.stdout.close()
        print("Harmadik sor.", file=child.stdin, flush=True)
        assert (child.wait(), child.stderr.read()) == (0, "")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_termination_keeps_the_finished_part(model, tmp_path):
    with running(model, "-o", str(tmp_path / "out")) as child:
        child.stdin.write(LONG_TEXT)  # Several batches more than a pipe holds.
        child.terminate()
        assert child.wait() == 143 and "out.partial" in child.stderr.read()
    assert os.listdir(tmp_path) == ["out.partial"]
    assert (tmp_path / "out.partial").read_text("utf-8").endswith("\n\n")


def test_help_does_not_import_spacy():
    command = [sys.executable, "-X", "importtime", "-m", "spacy_hudep", "parse", "--help"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "--processes" in result.stdout
    assert "typer" in imported and not imported & {"spacy", "numpy"}
