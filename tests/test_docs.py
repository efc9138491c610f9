"""Run the examples in README.md, docs/ and the experiments' reports, and check their links.

The `python` blocks of a page share a namespace. Of an `sh` block, what runs is each command that
pipes `echo` or `printf` into `hudep`. A `text` block right after either is the expected output, in
which `...` stands for anything and the amount of whitespace does not matter.
"""

import doctest
import inspect
import os
import re
import subprocess
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(
    r"^```(?P<language>python|sh|bash)\n(?P<code>.*?)^```\n(?:\s*```text\n(?P<output>.*?)^```)?",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"\b(?:echo|printf) .*\| hudep .*")
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
PATTERNS = ["*.md", "docs/*.md", "experiments/*/README.md", "data/*/*.md", "assets/README.md"]
PAGES = sorted(page for pattern in PATTERNS for page in ROOT.glob(pattern))


def name(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    matches = EXAMPLE.finditer(page.read_text("utf-8"))
    return [m for m in matches if m["language"] == "python" or COMMAND.search(m["code"])]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name)
def test_examples(page, tmp_path, monkeypatch, capfd):
    (tmp_path / "configs").symlink_to(ROOT / "configs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    namespace = {"__name__": "__main__"}
    for example in examples(page):
        line = example.string.count("\n", 0, example.start("code"))
        if example["language"] == "python":
            # The padding makes tracebacks point at the page's own lines.
            exec(compile("\n" * line + example["code"], str(page), "exec"), namespace)
        else:
            for command in COMMAND.findall(example["code"]):
                subprocess.run(command, shell=True, check=True)
        printed = capfd.readouterr().out
        if example["output"] is not None:
            options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            agrees = doctest.OutputChecker().check_output(example["output"], printed, options)
            assert agrees, f"{name(page)}:{line} printed:\n{printed}"


def leads_somewhere(target, anchor):
    if not (anchor and target.exists()):
        return target.exists()
    headings = HEADING.findall(target.read_text("utf-8"))
    return anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_links_lead_somewhere():
    broken = [
        (name(page), file, anchor)
        for page in PAGES
        for file, anchor in LINK.findall(page.read_text("utf-8"))
        if not leads_somewhere(page.parent / file if file else page, anchor)
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / file for file, _ in LINK.findall((ROOT / "README.md").read_text("utf-8"))}
    assert {*ROOT.glob("docs/*.md"), *ROOT.glob("experiments/*/README.md")} <= linked


def test_every_registered_function_is_listed_with_its_settings():
    listed = set(re.findall(r"`([\w.]+)`", (ROOT / "docs/components.md").read_text("utf-8")))
    missing = []
    for entry in distribution("spacy_hudep").entry_points:
        if entry.group not in ("console_scripts", "spacy_models"):
            short = entry.name.removeprefix("spacy_hudep.").removesuffix(".v1")
            needed = {short, *inspect.signature(entry.load()).parameters} - {"nlp"}
            missing += [(short, word) for word in needed - listed]
    assert missing == []
