"""The package's folders import one way, in the order of the architecture page."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "spacy_hudep"
ORDER = re.findall(r"^\| `(\w+)/`", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)


def imported_modules(path):
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_the_package_imports_itself_relatively_and_numpy_by_its_name():
    other_style = re.compile(r"^ *((from|import) spacy_hudep|import numpy as)", re.M).search
    assert not [path for path in PACKAGE.rglob("*.py") if other_style(path.read_text("utf-8"))]


def test_the_architecture_page_lists_every_folder():
    folders = {path.name for path in PACKAGE.iterdir() if path.is_dir()}
    assert set(ORDER) == folders - {"__pycache__"}


def test_no_folder_imports_from_a_later_one():
    for position, folder in enumerate(ORDER):
        later = tuple(f"spacy_hudep.{name}" for name in ORDER[position + 1 :])
        for path in (PACKAGE / folder).rglob("*.py"):
            assert not [name for name in imported_modules(path) if name.startswith(later)], path
