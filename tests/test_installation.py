"""What only an installation or a fresh interpreter shows."""

import re
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from types import SimpleNamespace

import pytest
import spacy
from hatchling.builders.wheel import WheelBuilder
from spacy.cli.validate import get_model_pkgs

import spacy_hudep


def run(code, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(code, "utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_other_pipelines_do_not_pay_for_our_imports(tmp_path):
    code = """
import sys, spacy
spacy.blank("en")
print(sorted({"numba", "gensim"} & sys.modules.keys()))
"""
    assert run(code, tmp_path) == "[]"


def test_parsing_needs_no_training_library(tmp_path):
    code = """
import sys
sys.modules.update(torch=None, gensim=None, udtools=None, transformers=None)
import spacy
print(spacy.load("spacy_hudep")("Esik.")[0].dep_)
"""
    assert run(code, tmp_path) == "ROOT"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_give_one_processs_output(method, tmp_path):
    code = f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("{method}")
    nlp = spacy.load("spacy_hudep")
    nlp("Először itt fut.")
    texts = [f"Kovács Anna {{n}} zsombékot hozott Egerből.\\nNem adta vissza." for n in range(9)]
    two = [doc.to_json() for doc in nlp.pipe(texts, n_process=2, batch_size=2)]
    print(two == [doc.to_json() for doc in nlp.pipe(texts)])
"""
    assert run(code, tmp_path) == "True"


def test_every_registered_name_is_an_entry_point_that_loads():
    source = "".join(
        path.read_text("utf-8") for path in Path(spacy_hudep.__file__).parent.rglob("*.py")
    )
    registered = re.findall(r'^@[\w.]*(?:registry|factory)[\w.]*\(\s*"([^"]+)"', source, re.M)
    points = distribution("spacy_hudep").entry_points
    assert {point.name for point in points} == {*registered, "hudep", "spacy_hudep"}
    assert all(point.load() for point in points)


def test_spacy_info_and_validate_know_the_pipeline(monkeypatch):
    assert spacy.info("spacy_hudep")["pipeline"][-1] in spacy.load("spacy_hudep").pipe_names
    answer = SimpleNamespace(status_code=200, json=lambda: {"spacy": {}})
    monkeypatch.setattr("requests.get", lambda url: answer)
    assert get_model_pkgs(silent=True)[0]["spacy_hudep"]["compat"]


def test_the_wheel_has_what_the_commands_read(tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parents[1])).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        assert len(names) == len(set(names)) and "spacy_hudep/training/configs/ner.cfg" in names
        assert archive.read("spacy_hudep/meta.json") == archive.read(
            "spacy_hudep/trained/meta.json"
        )
        (top_level,) = (name for name in names if name.endswith(".dist-info/top_level.txt"))
        assert archive.read(top_level).split() == [b"spacy_hudep"]
