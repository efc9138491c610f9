import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_hudep.hungarian.spelling import clean_spelling, is_blank


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("tu\u030bzolto\u0301", "tűzoltó"),
        ("\ufeffKép\xadvi\u200bselő\u200f", "Képviselő"),
        ("e\xad\u0301g", "ég"),
        ("al\u200dma\ufe0f", "alma"),
        ("2017\u2011ben", "2017-ben"),
        ("gyûrûbõl", "gyűrűből"),
        ("ÕSZ", "ŐSZ"),
        ("Fõutca", "Főutca"),
        ("Kõbánya", "Kőbánya"),
        ("elõeste", "előeste"),
        ("elo\u0303tt", "előtt"),
        ("hangûr", "hangűr"),
        ("Camõesrõl", "Camõesről"),
        ("Händeltõl", "Händeltől"),
        ("Tõnu-féle-mû", "Tõnu-féle-mű"),
        ("mezõõrrõl", "mezőőrről"),
        ("Mõcsény", "Mőcsény"),
        ("ﬁatal-konﬂiktus", "fiatal-konfliktus"),
        ("vevő(ke)t", "vevőt"),
        ("A(z)", "A"),
        ("\u200b", ""),
    ],
)
def test_cleaning(text, clean):
    assert clean_spelling(text) == clean


@pytest.mark.parametrize(
    "text",
    [
        "São",
        "Camões",
        "Simõesnek",
        "Tõnu",
        "Võru",
        "Jõgeva",
        "Magalhões",
        "Põltsamaa",
        "pelda.hu/a(b)",
        "Kiss\nAnna",
        "août",
        "brûlée",
        "👨‍👩‍👧",
        "❤️",
        "1️⃣",
        "🏳️‍🌈",
    ],
)
def test_foreign_words_and_emoji_stay(text):
    assert clean_spelling(text) == text


def test_blank():
    assert all(map(is_blank, [" ", "\n\xa0", "\u200b", "\ufeff \xad", "\x00"]))
    assert not any(map(is_blank, ["", "a", "\u200b.", "❤️"]))


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.text(min_size=1) | st.text("aoõû-\u0303\u0301\u200d\ufe0f❤ ", min_size=1))
def test_only_blank_text_vanishes(text):
    assert is_blank(text) == (not clean_spelling(text).strip())
