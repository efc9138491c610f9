"""Run the examples in README.md and docs/.

The `python` blocks of a page share a namespace. Of an `sh` block, what runs is each command that
pipes `echo` or `printf` into `hudep`. A `text` block right after either is the expected output, in
which `...` stands for anything and the amount of whitespace does not matter.
"""

import doctest
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(
    r"^```(?P<language>python|sh|bash)\n(?P<code>.*?)^```\n(?:\s*```text\n(?P<output>.*?)^```)?",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"\b(?:echo|printf) .*\| hudep .*")
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)")
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])


def examples(page):
    matches = EXAMPLE.finditer(page.read_text("utf-8"))
    return [m for m in matches if m["language"] == "python" or COMMAND.search(m["code"])]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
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
            assert agrees, f"{page.name}:{line} printed:\n{printed}"


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in LINK.findall(page.read_text("utf-8"))]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
