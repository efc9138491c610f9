"""The workflows of `project.yml`, as spaCy runs them, on toy corpora and for a few steps.

This also trains each of `configs/` that no experiment's test does.
"""

import gc
import json
import runpy
import shutil
import signal
import subprocess
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
import spacy
import srsly
import weasel.cli.run
from spacy.cli.debug_data import debug_data
from spacy.cli.init_config import fill_config
from weasel.util import load_project_config

from spacy_hudep import SHIPPED_PIPELINE
from spacy_hudep.annotations.docbins import read_docbins
from spacy_hudep.corpora import dictionary, download, name_lists
from tests.corpora.toy_downloads import write_downloads, write_labels
from tests.toy import analysis, write_transformer
from tests.toy_lexicon import write_hunspell

ROOT = Path(__file__).parents[1]
STEPS = 3
DOCUMENT = """\
=== letter
Kedves {PER Nagy Éva}!
Holnap {LOC Egerbe} utazom. ¦A számom {PHONE 06 30 111 2222}.
"""
TEXT = "Nagy Éva asztalokra írt. Anna Egerben lakik."


def write_project(folder):
    """The repository, with toy files in `data`, and a mirror of toy corpora."""
    shutil.copy(ROOT / "project.yml", folder)
    for name in ("configs", "spacy_hudep"):
        (folder / name).symlink_to(ROOT / name)
    mirror, data = folder / "mirror", folder / "data"
    write_downloads(mirror)
    write_hunspell(mirror / dictionary.PATH)
    write_labels(data)
    shutil.copy(ROOT / "data/meta.json", data)
    for part in ("train", "web", "dev", "test"):
        (data / "documents" / part).mkdir(parents=True)
        (data / "documents" / part / "letters.txt").write_text(DOCUMENT, "utf-8")
    (data / "names").mkdir()
    for path in (ROOT / "data/names").glob("*.txt"):
        (data / "names" / path.name).write_bytes(b"\n".join(path.read_bytes().split(b"\n")[:20]))
    corpora = filter(Path.is_dir, mirror.iterdir())
    (data / "corpora.json").write_text(json.dumps(list(map(manifest_entry, corpora))))


def manifest_entry(corpus):
    files = filter(Path.is_file, corpus.rglob("*"))
    contents = {path.relative_to(corpus).as_posix(): path.read_bytes() for path in files}
    return {
        "repository": f"toy/{corpus.name}",
        "commit": "",
        "sha256": download.checksum(contents),
        "files": {"": " ".join(contents)},
    }


def run_in_this_process(command, capture):
    """`python -m MODULE ...`, without the seconds that a new process spends on imports."""
    assert command[:2] == [sys.executable, "-m"]
    module, *arguments = command[2:]
    # The project has no variable for the length of these two.
    if "configs/treebank.cfg" in arguments:
        arguments.append(f"--training.max_steps={STEPS}")
    if "configs/transformer.cfg" in arguments:
        arguments += ["--set", f"training.max_steps={STEPS}"]
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        patch.setattr(sys, "argv", [module, *arguments])
        patch.setattr(signal, "signal", lambda *_: None)
        patch.setattr(gc, "disable", lambda: None)
        warnings.filterwarnings("ignore", ".* found in sys.modules")
        with pytest.raises(SystemExit) as ending:
            runpy.run_module(module, run_name="__main__")
    assert not ending.value.code, command


def build_offline(command, **options):
    return subprocess.run([*command, "--no-isolation"], check=True, **options)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    write_project(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weasel.cli.run, "run_command", run_in_this_process)
        offline = SimpleNamespace(run=build_offline)
        patch.setattr(import_module("spacy.cli.package"), "subprocess", offline)
        for name in ("_geonames", "_faker"):
            some = list(islice(getattr(name_lists, name)(), 100))
            patch.setattr(name_lists, name, some.copy)
        yield folder


def run(project, name, **variables):
    """Run a workflow or a command, and check that it makes the outputs that it declares."""
    variables |= {"mirror": "mirror", "steps": STEPS, "senter_steps": STEPS}
    overrides = {f"vars.{key}": value for key, value in variables.items()}
    weasel.cli.run.project_run(project, name, overrides=overrides)
    config = load_project_config(project, overrides=overrides)
    for command in config["commands"]:
        if command["name"] in config["workflows"].get(name, [name]):
            assert [
                path for path in command.get("outputs", []) if not (project / path).exists()
            ] == []


@pytest.fixture(scope="module")
def labelled(project):
    """With `data/labels` for the toy corpora. The shipped pipeline stands in for the teacher."""
    teacher = project / "training/teacher/model-last"
    teacher.parent.mkdir(parents=True, exist_ok=True)
    teacher.symlink_to(SHIPPED_PIPELINE)
    for name in ("download", "convert", "label-corpora", "pack-labels"):
        run(project, name)
    teacher.unlink()
    return project


def assert_analyses(nlp, *more):
    doc = nlp(TEXT)
    for attribute in ("SENT_START", "POS", "DEP", "ENT_IOB", *more):
        assert doc.has_annotation(attribute, require_complete=True), attribute


def test_filling_in_the_variables_keeps_the_commands_apart(project):
    """spaCy joins a line that ends with a variable to a next one that begins with a variable."""
    written, read = srsly.read_yaml(project / "project.yml"), load_project_config(project)
    for before, after in zip(written["commands"], read["commands"], strict=True):
        assert len(before["script"]) == len(after["script"]), before["name"]


def test_all_builds_a_scored_pipeline_and_its_wheel(labelled, tmp_path):
    run(labelled, "all")
    (wheel,) = labelled.glob("packages/*/dist/hu_hudep-*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    (metadata,) = tmp_path.glob("*.dist-info/METADATA")
    assert "Requires-Dist: spacy_hudep" in metadata.read_text("utf-8").replace("y-h", "y_h")
    nlp = spacy.load(next(tmp_path.glob("hu_hudep/hu_hudep-*")))
    assert_analyses(nlp, "LEMMA")
    assert nlp.disabled == ["ontonotes"] and "DATE" in nlp.get_pipe("ontonotes").labels
    assert nlp.get_pipe("parser").cfg["calibration"]
    lexicon = nlp.get_pipe("lemmatizer").lemmatizer.known_words.lexicon
    assert lexicon.readings("asztalokra")[0].lemma == "asztal"
    scores = json.loads((labelled / "metrics/pipeline.json").read_bytes())
    assert nlp.meta["performance"]["ud_test_LAS"] == pytest.approx(scores["ud"]["LAS"]["score"])


def test_treebank_fine_tunes_the_shipped_pipeline(labelled):
    run(labelled, "treebank")
    tuned, shipped = map(spacy.load, [labelled / "training/fine-tuned/model-last", "spacy_hudep"])
    assert_analyses(tuned, "LEMMA")
    for name, learns in {"senter": False, "tok2vec": True, "parser": True}.items():
        assert (tuned.get_pipe(name).to_bytes() != shipped.get_pipe(name).to_bytes()) == learns
    scores = json.loads((labelled / "metrics/fine-tuned.json").read_bytes())
    assert scores["ud"]["UPOS"]["score"] > 50


def test_the_teacher_trains_and_labels_ones_own_text(labelled):
    pytest.importorskip("transformers")
    write_transformer(labelled / "transformer")
    (labelled / "my-text.txt").write_text(TEXT, "utf-8")
    for name in ("train-senter", "train-teacher", "label-text"):
        run(labelled, name, transformer="transformer")
    teacher = spacy.load(labelled / "training/teacher/model-last")
    assert_analyses(teacher)
    (doc,) = read_docbins(labelled / "corpus/labelled/text/own", teacher.vocab)
    assert analysis(doc) == analysis(teacher(TEXT))


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("senter", {}),
        ("pipeline", {"paths.lexicon": "training/lexicon"}),
        ("treebank", {"corpora.train.sources.entities.repeats": 1}),
    ],
)
def test_spacy_can_inspect_a_config_and_its_data(name, overrides, labelled, monkeypatch, capsys):
    for command in ("build-lexicon", "unpack-labels"):
        run(labelled, command)
    monkeypatch.chdir(labelled)
    fill_config(filled := Path("filled.cfg"), Path(f"configs/{name}.cfg"))
    with suppress(SystemExit):  # It rightly finds the data too small.
        debug_data(filled, config_overrides=overrides, silent=False)
    report = capsys.readouterr().out
    assert "Pipeline can be initialized with data" in report and "Summary" in report
