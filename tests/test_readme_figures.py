"""The shipped weights score what the README's table says."""

import os
from pathlib import Path

import pytest
import srsly

from spacy_hudep.corpora import convert
from spacy_hudep.corpora.library import Library
from spacy_hudep.evaluation import official

pytestmark = pytest.mark.skipif("HUDEP_MIRROR" not in os.environ, reason="needs the corpora")

# The table's rounding, and the few close decisions that differ between processors.
TOLERANCE = 0.15


def stated_figures():
    """The cells of the table's first row, by their headings."""
    lines = (Path(__file__).parents[1] / "README.md").read_text("utf-8").splitlines()
    rows = [[cell.strip(" *") for cell in line.split("|")] for line in lines if line[:1] == "|"]
    first = next(number for number, row in enumerate(rows) if "LAS" in row)
    assert "spacy_hudep" in rows[first + 2][1]
    return dict(zip(rows[first], rows[first + 2], strict=True))


def test_the_readme_gives_the_shipped_pipelines_scores(tmp_path, monkeypatch):
    # Entities do not depend on our trees, and joining those would read all of the corpora.
    (tmp_path / "treebank").mkdir()
    library = Library(Path(os.environ["HUDEP_MIRROR"]), tmp_path)
    monkeypatch.setattr(convert, "PARTS", ["test"])
    convert.convert_ud(library, tmp_path / "ud")
    convert.convert_nerkor(library, tmp_path / "nerkor")
    gold, nerkor = tmp_path / "ud/test.conllu", tmp_path / "nerkor/test"
    official.main("spacy_hudep", tmp_path / "scores.json", gold, nerkor=nerkor)

    report = srsly.read_json(tmp_path / "scores.json")
    scores = {**report["ud"], "Entities": report["nerkor"]["all"]["NER"]}
    stated, headings = stated_figures(), ["UPOS", "Lemmas", "LAS", "Entities"]
    measured = {name: scores[name]["score"] for name in headings}
    assert measured == pytest.approx(
        {name: float(stated[name]) for name in headings}, abs=TOLERANCE
    )
