import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_hudep.formats.conllu_reader import read_docs
from spacy_hudep.lemmas import storage
from spacy_hudep.lemmas.training import train_lemmatizer
from spacy_hudep.lemmas.words import REFINEMENTS, Settings, Word, without_preverb_marker
from spacy_hudep.pipeline.lemma_counts import count_lemmas
from tests.lemma_corpus import ROWS, lemma_counts

RULES_ALONE = Settings(**dict.fromkeys(REFINEMENTS, False))


@pytest.fixture(scope="module")
def lemmatizer():
    return train_lemmatizer(lemma_counts(), Settings())


def lemma_of(word, settings, counts=None):
    return train_lemmatizer(counts or lemma_counts(), settings)([word])[0]


def test_training_words_get_their_lemmas_without_preverb_markers(lemmatizer):
    found = lemmatizer([Word(*row[:3]) for row in ROWS])
    assert found == [row[3].replace("meg+", "meg") for row in ROWS]


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        (Word("hajóban", "NOUN", "Case=Ine"), "hajó"),
        (Word("lámpától", "NOUN", "Case=Abl"), "lámpa"),
        (Word("legtágasabb", "ADJ", "Degree=Sup"), "tágas"),
        (Word("bokrokban", "NOUN", "Case=Ine|Number=Plur"), "bokor"),
        (Word("rózsabokrokban", "NOUN", "Case=Ine|Number=Plur"), "rózsabokor"),
        (Word("hetvenhat", "NUM", "Case=Nom"), "hetvenhat"),
        (Word("2031-ban", "NUM", "Case=Ine"), "2031"),
        (Word("Annának", "PROPN", "Case=Dat", initial=True), "Anna"),
        (Word("MÁV-ban", "PROPN", "Case=Ine"), "MÁV"),
        (Word("K+F-ben", "PROPN", "Case=Ine"), "K+F"),
        (Word("SZEGEDNEK", "PROPN", "Case=Dat"), "Szeged"),
        (Word("BOKROK", "NOUN", "Case=Nom|Number=Plur"), "bokor"),
        (Word("Nekem", "PRON", "Case=Dat", initial=True), "én"),
        (Word("Nobel-díjra", "NOUN", "Case=Sbl", initial=True), "Nobel-díj"),
        (Word("NATO-tagnak", "NOUN", "Case=Dat", initial=True), "NATO-tag"),
        (Word("kertben", "ADJ", "Case=Ine|Degree=Pos"), "kert"),
    ],
)
def test_unseen_words(lemmatizer, word, lemma):
    assert lemmatizer([word]) == [lemma]


@pytest.mark.parametrize(
    "form",
    ["https://pelda.example/kertben", "www.pelda.example-ban", "anna@kertben", "#kertben", "¤"]
    + ["ab" * 75_000 + "ban"],
    ids=lambda form: form[:12],
)
def test_what_is_no_word_stays_whole(lemmatizer, form):
    assert lemmatizer([Word(form, "NOUN", "Case=Ine")]) == [form]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(["leg", "abb", "ban", "ok", "-", "İ", "ß", "Á"]) | st.characters()),
    st.sampled_from(ROWS),
    st.booleans(),
)
def test_no_lemma_is_empty(lemmatizer, pieces, row, initial):
    form = "".join(pieces)
    assert bool(lemmatizer([Word(form, row[1], row[2], initial)])[0]) == bool(form)


def test_masked_digits_carry_a_rule_to_other_numbers():
    counts = {(Word(f, "NOUN"), lemma): 1 for f, lemma in [("5-én", "5."), ("Z-én", "Z")]}
    counts[Word("X-én", "NOUN"), "X"] = 1
    word = Word("7-én", "NOUN")
    assert lemma_of(word, RULES_ALONE, counts) == "7."
    assert lemma_of(word, replace(RULES_ALONE, mask_digits=False), counts) == "7"


def test_initial_words_are_lower_cased_unless_they_are_names():
    word = Word("Hajóban", "NOUN", initial=True)
    assert lemma_of(word, RULES_ALONE) == "hajó"
    assert lemma_of(word._replace(initial=False), RULES_ALONE) == "Hajó"
    assert lemma_of(Word("Gergelynek", "PROPN", initial=True), RULES_ALONE) == "Gergely"
    assert lemma_of(word, replace(RULES_ALONE, lowercase_initial=False)) == "Hajó"


def test_the_most_frequent_lemma_wins():
    word = Word("várt", "VERB")
    counts = {(word, "várik"): 1, (word, "vár"): 2}
    assert lemma_of(word, Settings(), counts) == "vár"
    assert lemma_of(word, Settings(most_frequent=False), counts) == "várik"


def test_features_tell_two_readings_apart():
    plain, owned = Word("kara", "NOUN", "Case=Nom"), Word("kara", "NOUN", "Person[psor]=3")
    counts = {(plain, "kara"): 1, (owned, "kar"): 2}
    assert train_lemmatizer(counts, Settings())([plain, owned]) == ["kara", "kar"]
    assert lemma_of(plain, Settings(morphology=False), counts) == "kar"


def test_training_repeats_and_survives_saving(lemmatizer):
    data = storage.to_bytes(lemmatizer)
    assert storage.to_bytes(train_lemmatizer(lemma_counts(), Settings())) == data
    loaded = storage.from_bytes(data, "rules")
    assert (loaded.tables.weights == lemmatizer.tables.weights).all()
    words = [Word("Ki" + row[0], *row[1:3]) for row in ROWS]
    assert loaded(words) == lemmatizer(words)


def test_damaged_or_newer_data_is_named(lemmatizer, monkeypatch):
    data = storage.to_bytes(lemmatizer)
    for damaged in (b"", data[: len(data) // 2], data[:-1], data[:99] + bytes(50) + data[149:]):
        with pytest.raises(ValueError, match="my-file is truncated"):
            storage.from_bytes(damaged, "my-file")
    monkeypatch.setattr(storage, "FORMAT_VERSION", 0)
    with pytest.raises(ValueError, match="reads format 0"):
        storage.from_bytes(data, "my-file")


@pytest.mark.skipif("HUDEP_MIRROR" not in os.environ, reason="needs the treebank")
def test_accuracy_on_the_treebank_with_gold_tags():
    folder = Path(os.environ["HUDEP_MIRROR"], "UD_Hungarian-Szeged")
    train, dev = (
        count_lemmas(read_docs(folder / f"hu_szeged-ud-{part}.conllu", Vocab()))
        for part in ("train", "dev")
    )
    found = train_lemmatizer(train, Settings())([word for word, _ in dev])
    right = sum(
        count * (lemma == without_preverb_marker(word.form, gold))
        for ((word, gold), count), lemma in zip(dev.items(), found, strict=True)
    )
    assert right / dev.total() > 0.975
