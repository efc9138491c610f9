import numpy
import pytest

from spacy_hudep.vectors.subwords import Subwords

PIECES = {"▁ház": -5, "▁h": -4, "áz": -4, "ban": -3, "b": -2, "an": -2, "▁": -1, "▁házb": -7}


@pytest.fixture
def table():
    vectors = numpy.arange(len(PIECES), dtype="int8")[:, None]
    return Subwords("\n".join(PIECES), numpy.array(list(PIECES.values()), "float32"), vectors, 2.0)


def test_words_get_their_likeliest_pieces_and_unknown_letters_none(table):
    rows = map(Subwords.from_bytes(table.to_bytes()).segment, ["házban", "HÁZBAN", "ház§b"])
    pieces = [[list(PIECES)[row] for row in word] for word in rows]
    assert pieces == [["▁ház", "ban"], ["▁ház", "ban"], ["▁ház", "b"]]


def test_views_are_the_first_the_last_and_the_mean(table):
    assert table.views(["házban"]).tolist() == [[0, 6, 3]]
