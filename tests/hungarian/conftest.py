import os
from pathlib import Path

import pytest
import spacy

from spacy_hudep.formats.conllu_reader import read_docs


def make_blank():
    tokenizer = {"@tokenizers": "spacy_hudep.Tokenizer.v1"}
    return spacy.blank("hu", config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="session")
def blank():
    """A blank pipeline with our tokenizer, for tests that leave it as it is."""
    return make_blank()


@pytest.fixture
def fresh_blank():
    return make_blank()


@pytest.fixture(scope="session")
def treebank(blank):
    """The development set of UD Hungarian-Szeged, ten sentences a document."""
    if "HUDEP_MIRROR" not in os.environ:
        pytest.skip("HUDEP_MIRROR is not set")
    path = Path(os.environ["HUDEP_MIRROR"], "UD_Hungarian-Szeged", "hu_szeged-ud-dev.conllu")
    return list(read_docs(path, blank.vocab))
