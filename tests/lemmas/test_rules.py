from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_hudep.layers.spellings import fold
from spacy_hudep.lemmas.edits import Edit, apply_edit, edit_between
from spacy_hudep.lemmas.rules import WORD_START, learn_rules

WORDS = st.text("abé", min_size=1, max_size=6)


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS)
def test_an_edit_rebuilds_its_lemma(form, lemma):
    replacements = {"": 0}
    number = edit_between(form, lemma, ["ab", "a"]).number(replacements)
    assert apply_edit(form, number, list(replacements)) == lemma


def test_a_prefix_is_removed_only_where_that_keeps_more():
    assert edit_between("legszebb", "szép", ["leg"]) == Edit("leg", "ebb", "ép")
    assert edit_between("legények", "legény", ["leg"]) == Edit("", "ek", "")


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_folding_goes_letter_by_letter(text):
    text += "İΑΣ"
    assert list(fold(text)) == [fold(letter) for letter in text]


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(WORDS, WORDS))
def test_the_longest_matching_suffix_gives_every_training_lemma(lemmas):
    edits = {form: edit_between(form, lemma) for form, lemma in lemmas.items()}
    rules = learn_rules(edits.items())
    for form, edit in edits.items():
        longest = max(filter((WORD_START + form).endswith, rules), key=len)
        assert rules[longest][0] == edit


def test_suffixes_grow_only_as_far_as_needed():
    lemmas = {"botok": "bot", "partok": "part", "bokrok": "bokor"}
    rules = learn_rules((form, edit_between(form, lemma)) for form, lemma in lemmas.items())
    assert rules == {"ok": [Edit("", "ok", "")], "rok": [Edit("", "rok", "or")]}
