from functools import partial
from unicodedata import normalize

import pytest
import spacy

from spacy_hudep.annotations.batch import Batch
from spacy_hudep.annotations.gaps import read_gaps
from spacy_hudep.annotations.layout import read_layout

NLP = spacy.blank("hu", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_hudep.Tokenizer.v1"}}})
LINES = [
    "ő" * (length % 7 + 1) + " ér" * (length // 3) + "ő" * (length % 3) for length in range(90)
]
TEXTS = ["\n".join(LINES), "", "\n".join(LINES[20:50])]


def describe(texts):
    batch = Batch(map(NLP, texts))
    return read_layout(batch)[0].tolist(), read_gaps(batch).tolist()


@pytest.mark.parametrize(
    "respell", [partial(normalize, "NFD"), lambda text: text.replace("\n", "\r\n")]
)
def test_lines_are_as_long_however_they_were_saved(respell):
    layout, gaps = describe(TEXTS)
    assert describe(map(respell, TEXTS)) == (layout, gaps) and len(set(gaps)) == 4
