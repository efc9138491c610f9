import os
from pathlib import Path

import conllu
import numpy
import pytest


@pytest.fixture(scope="session")
def treebank():
    """The 1,800 trees of UD Hungarian-Szeged, as arrays of heads."""
    if "HUDEP_MIRROR" not in os.environ:
        pytest.skip("set HUDEP_MIRROR to a folder that holds the corpora")
    trees = []
    for path in sorted(Path(os.environ["HUDEP_MIRROR"], "UD_Hungarian-Szeged").glob("*.conllu")):
        for words in conllu.parse(path.read_text("utf-8"), fields=conllu.parser.DEFAULT_FIELDS[:7]):
            trees.append(numpy.array([(word["head"] or word["id"]) - 1 for word in words]))
    return trees
