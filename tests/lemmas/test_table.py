import numpy

from spacy_hudep.lemmas.table import EMPTY_TEXT, build_table, look_up, mix


def test_the_table_holds_its_entries_and_no_others():
    entries = {(n % 3 - 1, f"szó{n}"): n + 1 for n in range(2000)}
    table = build_table(entries)

    def value(kind, text):
        key = EMPTY_TEXT
        for letter in reversed(text):
            key = numpy.uint64(mix(key, ord(letter)))
        return look_up(table, key, kind)

    assert all(value(*key) == number for key, number in entries.items())
    assert not any(value(kind + 1, text) or value(kind, text + "x") for kind, text in entries)
