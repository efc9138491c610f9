import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_hudep.formats.lines import InputError
from spacy_hudep.formats.passages import read_sheet
from spacy_hudep.formats.spreadsheets import read_rows


def numbered(text):
    return enumerate(io.StringIO(text, newline=""), 1)


def read(text):
    return [(passage.text, passage.fields) for passage in read_sheet(numbered(text), "a", "text")]


@pytest.mark.parametrize(
    "text",
    [
        'ár,text\n"1,5","Ő, a ""fiú""\nalszik."\n2,\n',
        'ár;text\n1,5;"Ő, a ""fiú""\nalszik."\n\n2;\n;\n',
        'sep=;\na\u0301r ;Text;\n1,5;"Ő, a ""fiú""\nalszik.";\n2;;\n',
        'text\tár\n"Ő, a ""fiú""\nalszik."\t1,5\n\t2',
        '"ár", "text"\n"1,5", "Ő, a ""fiú""\nalszik."\n"2", ""\n',
    ],
)
def test_tables_as_spreadsheets_save_them(text):
    assert read(text) == [('Ő, a "fiú"\nalszik.', {"ár": "1,5"}), ("", {"ár": "2"})]


def test_one_column_has_no_separator():
    assert read('text\nJó, de drága\n"Jó; olcsó"\n') == [("Jó, de drága", {}), ("Jó; olcsó", {})]


def test_quotes_in_unquoted_tsv_are_text():
    texts = ['"Nyitva maradt', "Semmi", '"Jó" – mondta']
    assert [text for text, _ in read("n\ttext\n" + "".join(f"1\t{t}\n" for t in texts))] == texts


def test_repeated_and_missing_names_lose_no_column():
    assert read("a,a,,text\n1,2,3,x") == [("x", {"a": "1", "a_2": "2", "column_3": "3"})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id;body\n", r"a:1: no 'text' column among \['id', 'body'\].*--text-field"),
        ("id,text\n1,Jó, de drága\n", "a:2: 3 cells"),
        ("id,text\n1,Jó\nde drága\n", "a:3: 1 cells"),
        ('id,text\n1,"Jó\n2,Rossz\n', "a:2: badly quoted CSV"),
    ],
)
def test_faults_are_located(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(
    st.lists(st.tuples(*[st.text('a",;\t\r\n ').map("x".__add__)] * 2), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
@settings(derandomize=True, deadline=None)
def test_cells_are_found_in_the_raw_text(cells, separator, quoting):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting).writerows([("a", "b"), *cells])
    rows = list(read_rows(numbered("\ufeff" + file.getvalue()), "a"))
    assert "".join(row.raw for row in rows) == "\ufeff" + file.getvalue()
    assert [
        tuple(row.raw[start:end].replace('""', '"') for start, end, _ in row.locate_cells())
        for row in rows
    ] == [("a", "b"), *cells]
