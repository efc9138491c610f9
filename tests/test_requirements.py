"""The declared dependencies are the ones that the code needs, in versions that can work."""

import ast
import sys
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PACKAGE = Path(__file__).parents[1] / "spacy_hudep"
PROJECT = WheelBuilder(str(PACKAGE.parent)).metadata.core
# What only the `train` and `transformer` extras can run.
OPTIONAL = (
    "corpora/",
    "evaluation/",
    "layers/transformer.py",
    "models/spanning_tree.py",
    "vectors/word2vec.py",
)


def required(lines, **environment):
    listed = map(Requirement, lines)
    return [r for r in listed if not r.marker or r.marker.evaluate({"extra": "", **environment})]


def names(requirements):
    return {canonicalize_name(requirement.name) for requirement in requirements}


def imported_libraries(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def test_every_library_that_is_imported_is_required_by_us_or_by_spacy():
    plain = names(required(PROJECT.dependencies + requires("spacy")))
    optional = PROJECT.optional_dependencies
    extras = names(required(optional["train"] + optional["transformer"]))
    providers, undeclared = packages_distributions(), set()
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE).as_posix()
        allowed = plain | extras if name.startswith(OPTIONAL) else plain
        for library in set(imported_libraries(path)) & providers.keys() - sys.stdlib_module_names:
            if allowed.isdisjoint(map(canonicalize_name, providers[library])):
                undeclared.add((name, library))
    assert not undeclared


@pytest.mark.parametrize(
    ("library", "version", "system", "processor", "is_allowed"),
    [
        ("typer", "0.17.4", "linux", "x86_64", False),
        ("numba", "0.63.0", "darwin", "x86_64", False),
        ("numba", "0.62.1", "darwin", "x86_64", True),
        ("numba", "0.63.0", "darwin", "arm64", True),
        ("numba", "0.63.0", "linux", "x86_64", True),
    ],
)
def test_versions_that_cannot_work_are_ruled_out(library, version, system, processor, is_allowed):
    listed = required(PROJECT.dependencies, sys_platform=system, platform_machine=processor)
    assert all(version in r.specifier for r in listed if r.name == library) == is_allowed
