import random

import pytest

from spacy_hudep.hungarian.derived_forms import derived_forms
from spacy_hudep.lemmas import storage
from spacy_hudep.lemmas.training import train_lemmatizer
from spacy_hudep.lemmas.words import Settings, Word
from tests.lemma_corpus import ROWS, lemma_counts
from tests.toy_lexicon import toy_lexicon

PAST = "Mood=Ind|Number=Sing|Person=3|Tense=Past"


@pytest.fixture(scope="module")
def lemmatizer():
    counts = lemma_counts()
    counts[Word("hűtőben", "NOUN", "Case=Ine"), "hűtő"] = 1
    counts[Word("ült", "VERB", PAST), "ül"] = 5
    counts[Word("kért", "VERB", PAST), "kér"] = 5
    counts[Word("tornyok", "NOUN", "Case=Nom|Number=Plur"), "tornyok"] = 1
    counts[Word("kórban", "ADV"), "kórban"] = 3
    return train_lemmatizer(counts, Settings(), toy_lexicon())


@pytest.mark.parametrize("pos", ["NOUN", "VERB", "ADV", ""])
@pytest.mark.parametrize(
    ("form", "lemma"), [("tornyomra", "torony"), ("megittunk", "megiszik"), ("rózsa", "rózsa")]
)
def test_a_known_word_gets_a_real_lemma_whatever_its_tag(lemmatizer, form, lemma, pos):
    words = [Word(form, pos, "Case=Acc"), Word(form, pos, initial=True, alone=True)]
    assert lemmatizer(words) == [lemma] * 2


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        (Word("Tornyomra", "NOUN", "Case=Sbl", initial=True), "torony"),
        (Word("TORNYOMRA", "NOUN", "Case=Sbl"), "torony"),
        (Word("Szegedtől", "NOUN", "Case=Abl", initial=True), "Szeged"),
        (Word("Qwxyzban", "NOUN", "Case=Ine", initial=True, alone=True), "Qwxyz"),
        (Word("hajóban", "NOUN", "Case=Ine"), "hajó"),
        (Word("9-én", "NOUN", "Case=Sup"), "9."),
        (Word("kert", "NOUN", "Case=Nom"), "kert"),
        (Word("kert", "VERB", PAST), "kert"),
        (Word("kert", "VERB", PAST, unaccented=True), "kér"),
        (Word("rozsaban", "NOUN", "Case=Ine", unaccented=True), "rózsa"),
        (Word("hutoben", "NOUN", "Case=Ine", unaccented=True), "hűtő"),
        (Word("hutoben", "NOUN", "Case=Ine"), "huto"),
    ],
)
def test_capitals_accents_and_unknown_words(lemmatizer, word, lemma):
    assert lemmatizer([word]) == [lemma]


def test_the_corpus_outvotes_the_lexicon_only_if_it_repeats_itself(lemmatizer):
    words = [Word("tornyok", "NOUN", "Case=Nom|Number=Plur"), Word("kórban", "ADV")]
    assert lemmatizer(words) == ["torony", "kórban"]


def test_any_word_gets_the_same_lemma_alone_in_a_batch_and_after_saving(lemmatizer):
    generator = random.Random(0)
    parts = ["leg", "kor", "Kert", "ok", "ban", "-", "İ", "ß", "5", "😍", "a", "BOKR", "kert" * 8]
    words = [
        Word(
            "".join(generator.choices(parts, k=generator.randrange(5))),
            *generator.choice(ROWS)[1:3],
            *(generator.random() < 0.3 for _ in range(3)),
        )
        for _ in range(500)
    ]
    found = lemmatizer(words)
    assert list(map(bool, found)) == [bool(word.form) for word in words]
    assert [lemmatizer([word])[0] for word in words] == found
    assert storage.from_bytes(storage.to_bytes(lemmatizer), "rules")(words) == found


def test_names_are_given_family_and_possession_endings_in_their_harmony():
    names = [f"{first}{rest}" for rest in ("anna", "endi") for first in "BCDFGHJKLMNPRSTVZÁÉÓ"]
    derived = derived_forms((Word(name, "PROPN"), name) for name in names)
    forms = {lemma: word.form for word, lemma in derived if word.pos == "PROPN"}
    assert [forms[name] for name in ("Banna", "Canna", "Cendi", "Nanna", "Óendi")] == [
        *("Bannáék", "Cannáéknak", "Cendiéknek", "Nannáé", "Óendiével")
    ]


def test_of_lemmas_that_differ_in_accents_the_same_one_is_restored_after_saving():
    counts = lemma_counts()
    for lemma in ("qűx", "qúx"):
        counts[Word(lemma, "NOUN", "Case=Nom"), lemma] = 1
    trained = train_lemmatizer(counts, Settings(), toy_lexicon())
    loaded = storage.from_bytes(storage.to_bytes(trained), "rules")
    words = [Word("qux", "NOUN", "Case=Nom", unaccented=True)]
    assert trained(words) == loaded(words) == ["qúx"]
