import gzip
import json
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_hudep.cli.anonymiser import _choose_components
from spacy_hudep.formats import verbatim
from spacy_hudep.personal import register
from tests import stand_in


@pytest.fixture
def clean(hudep):
    def run(name, text, *arguments, encoding="utf-8"):
        Path(name).write_bytes(text.encode(encoding))
        complaint = hudep("anonymise", name, "-o", "out", "--encoding", encoding, *arguments)
        return complaint or Path("out").read_bytes().decode(encoding)

    return run


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("", "cp1250"), ("", "utf-16"), ("\ufeff", "utf-16-be")],
)
def test_all_else_stays_byte_for_byte(clean, mark, encoding):
    layout = mark + "{} \t írt.\r\n\r\n\r\nŐ  hívta {} \rvissza: {}\n \n"
    text = layout.format("Kiss Anna", "KISST", "06 30 555 0147")
    clean("a.txt", text, encoding=encoding)
    expected = layout.format("[PER-1]", "[PER-1]", "[PHONE-1]")
    assert Path("out").read_bytes() == expected.encode(encoding)


def test_a_long_file_is_one_document(clean, monkeypatch):
    monkeypatch.setattr(verbatim, "LONGEST_PASSAGE", 80)
    filler = "Ma esik az eső.\n" * 20
    rows = "".join(f"{n}\t55566677{n}\t1. 2. 3\n" for n in range(9))
    text = f"Név: Pirx Xaver\n{filler}Kiss Anna és Pirxet\nSor\tTAJ\tMás\n{rows}"
    hidden = "".join(f"{n}\t[ID-{n + 1}]\t1. 2. 3\n" for n in range(9))
    expected = f"Név: [PER-1]\n{filler}[PER-2] és [PER-1]\nSor\tTAJ\tMás\n{hidden}"
    assert clean("a.txt", text) == expected


def test_what_a_document_remembers_is_bounded(monkeypatch):
    monkeypatch.setattr(register, "_CAPACITY", 10)
    known = register.Register()
    for number in range(100):
        known.begin_piece()
        assert known.identify_value("ID", f"{number:09}") == f"ID-{number + 1}"
    assert len(known.numbers) <= 11


def test_every_json_value_is_cleaned_unless_it_is_kept(clean):
    layout = (
        '\ufeff{{"id":8123456780, "n": 1e400, "customerName": "{}", "taj":{},  "by": ["Kiss Anna"],'
        ' "log": [{{"t": "\\ud83d\\ude00\\ud83d\\n\\"{}\\" \\u00e9l", "{}": null}}]}}\r\n\r\n'
    )
    text = layout.format("pirx x\\u00e1ver", 555666771, "Pirxn\\u00e9l", "a@example.com")
    expected = layout.format("[PER-1]", '"[ID-1]"', "[PER-1]", "[EMAIL-1]")
    assert clean("a.jsonl", text * 2, "--keep", "by") == expected * 2


def test_every_cell_is_cleaned_unless_its_column_is_kept(clean):
    layout = "\ufeffsep=;\r\nNév;Kezelő;Születési dátum;Szöveg\r\n"
    layout += '{};Kiss Anna;{};"""Jó""\r\n{}; ír"\r\n;;;'
    text = layout.format("Pirx Xaver", "2020-01-02", "Pirxnek")
    expected = layout.format("[PER-1]", "[BIRTHDATE-1]", "[PER-1]")
    assert clean("a.csv", text, "--keep", "kezelő") == expected


def test_a_column_says_what_its_cells_are_whatever_their_form(clean):
    header = "irsz;város;utca;házszám;phone_2;birthYear;Név (teljes);adószám;db\n"
    cleaned = clean("a.csv", f"{header}3300;Eger;Alma;3;5550147;80;van tux;1,23457E+10;12")
    address = ";".join(f"[ADDRESS-{number}]" for number in range(1, 5))
    assert cleaned == f"{header}{address};[PHONE-1];[BIRTHDATE-1];[PER-1];[ID-1];12"


def test_an_object_or_a_pair_names_its_fields(clean):
    layout = (
        '{{"name": {{"first": "{}"}}, "address": {{"number": {}}}, "phone": [{{"home": "{}"}}],'
        ' "product": {{"name": "Gyors Porszívó"}}, "form": [{{"key": "név", "value": "{}"}}]}}'
    )
    expected = layout.format("[PER-1]", '"[ADDRESS-1]"', "[PHONE-1]", "[PER-2]")
    assert clean("a.jsonl", layout.format("pirx", 12, "5550147", "tux ug")) == expected


def test_a_kind_that_stays_shelters_no_other(clean):
    cleaned = clean("a.txt", "Lakcím: Kiss Anna, Eger, Alma 3", "--kinds", "PER")
    assert cleaned == "Lakcím: [PER-1], Eger, Alma 3"


def test_a_first_row_of_data_is_cleaned_too(clean):
    assert clean("a.tsv", "Kiss Anna\t06305550147\n") == "[PER-1]\t[PHONE-1]\n"


@given(st.text('ab"\\\né😀', max_size=8), st.text('ab"\\\né😀', max_size=8), st.booleans())
@settings(derandomize=True, deadline=None)
def test_a_replacement_finds_its_place_among_escapes(before, after, ensure_ascii):
    line = json.dumps({"a": f'{before}Ő"{after}', "b": after}, ensure_ascii=ensure_ascii)
    (record,) = verbatim.read_records([(1, line)], "", ())
    change = verbatim.Replacement(len(before), len(before) + 2, "X")
    replaced = record.replace([(record.values[1], [change])])
    assert replaced == json.dumps({"a": f"{before}X{after}", "b": after}, ensure_ascii=ensure_ascii)


def test_kinds_are_chosen_and_added(clean, tmp_path):
    text = "Kiss Anna kedden Szegeden 500 forintot kért: a@example.com"
    assert clean("a.txt", text, "--kinds", "email", "--add", "LOC") == (
        "Kiss Anna kedden [LOC-1] 500 forintot kért: [EMAIL-1]"
    )
    assert "needs a component named 'ontonotes'" in clean("a.txt", text, "--add", "DATE")
    nlp = stand_in.build()
    ruler = nlp.add_pipe("span_ruler", "ontonotes", config={"spans_key": "ontonotes"})
    patterns = {"DATE": "kedden", "MONEY": "500 forintot", "LAW": "kért"}
    ruler.add_patterns([{"label": label, "pattern": text} for label, text in patterns.items()])
    nlp.disable_pipe("ontonotes")
    nlp.to_disk("fine")
    assert clean("a.txt", text, "--add", "DATE,MONEY", "--model", str(tmp_path / "fine")) == (
        "[PER-1] [DATE-1] Szegeden [MONEY-1] kért: [EMAIL-1]"
    )


@pytest.mark.parametrize(
    ("name", "text", "arguments", "message"),
    [
        ("a.jsonl", '{"a": "Kiss Anna', [], "a.jsonl:1: expected one JSON object"),
        ("a.csv", 'a,b\n"Kiss" Anna,1', [], "a.csv:2: badly quoted"),
        ("a.csv", "a,b\n1,2,Kiss Anna", [], "a.csv:2: 3 cells"),
        ("a.csv", "Kiss Anna,b", ["--keep", "c"], "a.csv:1: the header has no column 'c'"),
        ("a.csv", "Lista;;\nNév;TAJ;Kor\nKiss;1;2", [], "a.csv:2: this looks like the header"),
        ("a.txt", '{"a": "Kiss Anna"}', [], "a.txt:1: this looks like JSON"),
        ("a.rtf", r"{\rtf1 Kiss Ann\'e1t}", [], "a.rtf: cannot read this format"),
        ("a.txt", "Kiss Anna KIVÉTEL", [], "a.txt:1: the analysis failed"),
        ("a.txt", "Kiss Anna", ["--keep", "a"], "--keep needs JSON Lines or CSV"),
        ("a.txt", "Kiss Anna", ["--kinds", "NAME"], "unknown kind 'NAME'"),
        ("a.txt", "Kiss Anna", ["--model", "blank:hu"], "the pipeline 'blank:hu' has no component"),
    ],
)
def test_a_failure_quotes_no_text(clean, hudep, name, text, arguments, message):
    complaint = clean(name, text, *arguments)
    assert complaint.startswith(f"hudep: {message}")
    assert "Kiss" not in complaint + hudep.errors and not Path("out").exists()


def test_new_words_are_forgotten_but_names_are_not(clean, monkeypatch):
    monkeypatch.setattr("spacy_hudep.cli.workers.LASTING_STRINGS", -1)
    monkeypatch.setattr("spacy_hudep.cli.anonymise.BATCH_SIZE", 50)
    monkeypatch.setattr(verbatim, "LONGEST_PASSAGE", 50)
    layout = "Név: {0}\n" + "".join(f"Ma {{1}} írta: szó{number}.\n" for number in range(20))
    assert clean("a.txt", layout.format("Pirx Xaver", "Pirx")) == layout.format(*["[PER-1]"] * 2)


def test_gzip(hudep):
    Path("a.txt.gz").write_bytes(gzip.compress(b"Kiss Anna\r\n"))
    hudep("anonymise", "a.txt.gz", "-o", "a.txt.gz")
    assert gzip.decompress(Path("a.txt.gz").read_bytes()) == b"[PER-1]\r\n"


def test_only_the_needed_components_run():
    nlp = spacy.load("spacy_hudep")
    expected = nlp(text := "Tegnap Halmos Rita Egerben járt.").ents
    _choose_components(nlp, "", needs_fine_types=False)
    assert not {"morphologizer", "lemmatizer", "parser", "ontonotes"} & set(nlp.pipe_names)
    assert list(map(str, nlp(text).ents)) == list(map(str, expected)) != []
