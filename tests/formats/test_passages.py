import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_hudep.formats import passages
from spacy_hudep.formats.lines import InputError, read_lines


def read_text(tmp_path, text):
    (path := tmp_path / "input.txt").write_bytes(text.encode())
    lines = read_lines(path, max_length=passages.LONGEST_PASSAGE)
    return [(passage.text, passage.opens_document) for passage in passages.read_text(lines)]


def test_blank_lines_separate_documents(tmp_path):
    text = "\ufeff\r\nEgy\r\nsor.\r\n \t\r\n\r\nMásik."
    assert read_text(tmp_path, text) == [("Egy\nsor.", True), ("Másik.", True)]


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_long_document_is_cut_between_sentences(tmp_path, monkeypatch, separator):
    monkeypatch.setattr(passages, "LONGEST_PASSAGE", 90)
    sentence = "Ma dr. Kiss a XX. Kerületben dolgozik."
    pieces = read_text(tmp_path, separator.join([sentence] * 50))
    assert [piece.replace(sentence, "").strip() for piece, _ in pieces] == [""] * len(pieces)
    assert sum(piece.count(sentence) for piece, _ in pieces) == 50
    assert [opens for _, opens in pieces] == [True] + [False] * (len(pieces) - 1)
    assert max(len(piece) for piece, _ in pieces) <= 90


def test_the_break_after_a_long_line_is_no_blank_line(tmp_path, monkeypatch):
    monkeypatch.setattr(passages, "LONGEST_PASSAGE", 8)
    assert sum(opens for _, opens in read_text(tmp_path, "alma fák\nkörte")) == 1


@given(st.text("aáÁ\u0301.! \n"), st.integers(1, 12))
@settings(derandomize=True, deadline=None)
def test_cutting_loses_nothing(text, limit):
    pieces = passages.cut_text(text, limit)
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= limit


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            '{"text": "a',
            "expected one JSON object a line: Unterminated string starting at column 10",
        ),
        ('["a"]', "expected one JSON object"),
        ('{"body": "a"}', r"no 'text' field among \['body'\]"),
        ('{"text": [1]}', "the 'text' field is not a string"),
        ("[" * 100_000, "unreadable JSON"),
    ],
    ids=range(5),
)
def test_bad_records(line, cause):
    lines = enumerate(['{"text": "jó"}', "", line], 1)
    with pytest.raises(InputError, match=f"^a.jsonl:3: {cause}"):
        list(passages.read_records(lines, "a.jsonl", "text"))
