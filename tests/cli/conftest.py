import signal
import sys

import pytest

from spacy_hudep.cli import main
from tests import stand_in


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand_in")
    stand_in.build().to_disk(folder)
    return str(folder)


@pytest.fixture
def hudep(model, tmp_path, monkeypatch, capfd):
    """Run a command in this process and in an empty folder; return its output or its complaint."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(command, *arguments):
        pipeline = [model] if command == "label" else ["--model", model]
        monkeypatch.setattr(sys, "argv", ["hudep", command, *pipeline, *arguments])
        with pytest.raises(SystemExit) as ending:
            main()
        output, run.errors = capfd.readouterr()
        return ending.value.code or output

    return run
