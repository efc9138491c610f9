import pickle
import random

import pytest

from spacy_hudep.lexicon import lexicon as module
from spacy_hudep.lexicon import recent
from spacy_hudep.lexicon.lexicon import Lexicon
from tests.toy_lexicon import toy_lexicon


def flags(word):
    lexicon = toy_lexicon()
    row = lexicon.describe([word])[0]
    return {name for name, flag in zip(lexicon.feature_names, row, strict=True) if flag}


@pytest.mark.parametrize(
    ("word", "lemmas"),
    [
        ("almában", {"alma"}),
        ("tornyomra", {"torony"}),
        ("megittunk", {"megiszik"}),
        ("megkérőnek", {"megkérő"}),
        ("leggyorsabbra", {"gyors"}),
        ("RÓZSABOKROKBAN", {"rózsabokor"}),
        ("zrínyibokrok", {"zrínyibokor"}),
        ("rozsaban", {"rózsa"}),
        ("korban", {"kor", "kór"}),
        ("kórban", {"kór"}),
        ("QWX-ben", {"qwx"}),
        ("QWX-gépet", {"qwx-gép"}),
        ("kvarkokra", {"kvark"}),
        *((word, set()) for word in ("kertban", "legkar", "megkép", "rozsában", "kertkértem")),
    ],
)
def test_lemmas(word, lemmas):
    found = {reading.lemma for reading in toy_lexicon().readings(word)}
    assert found == lemmas


def test_flags_of_common_words():
    assert flags("bokromra") == {
        *("common word", "POS=NOUN", "Case=Sbl", "Number=Sing"),
        *("Number[psor]=Sing", "Person[psor]=1"),
    }
    assert flags("TUKORBEN") == flags("tükörben") | {"lacks accents"}
    assert {"POS=NOUN", "uninflected word", "POS=VERB with accents"} <= flags("kert")
    assert "POS=VERB" not in flags("kert")
    assert {"Degree=Sup", "Case=Dat"} <= flags("legokosabbnak")
    assert "compound" in flags("kertajtó")
    assert flags("2017-ben") == {"unknown", "hyphenated", "Case=Ine", "Number=Sing"}


def test_a_name_keeps_its_lists_in_any_ending_and_case():
    for word in ("Zorka", "Zorkának", "ZORKÁTÓL", "zorkara", "Zorka-ban"):
        assert {"people", "people, later word"} <= flags(word)
    assert {"places", "inflected name", "Case=Abl"} <= flags("Szegedtől")
    assert {"places", "derived from a name", "POS=ADJ"} <= flags("tarnóci")
    assert "people, first word" in flags("Bak") and "people" not in flags("Bak")


def test_any_text_is_described_as_it_would_be_alone(monkeypatch):
    generator = random.Random(0)
    parts = ["leg", "kor", "ok", "ban", "-", "İ", "ß", "\0", "😍", "a", "kert" * 8, "\ud800"]
    words = ["".join(generator.choices(parts, k=generator.randrange(7))) for _ in range(300)]
    alone = [toy_lexicon().describe([word])[0].tolist() for word in words]
    monkeypatch.setattr(module, "USUAL_READINGS", 1)
    monkeypatch.setattr(recent, "CAPACITY", 0)
    monkeypatch.setattr(toy_lexicon(), "_recent", None)
    assert toy_lexicon().describe(words + ["korok"] * 900)[:300].tolist() == alone
    assert toy_lexicon().describe([]).shape == (0, len(alone[0]))


@pytest.mark.parametrize(("capacity", "room"), [(4096, 3), (12, 3), (12, 0)])
def test_recent_words_are_recalled_as_they_would_be_read(monkeypatch, capacity, room):
    words = ["korban", "Korban", "bak", "Bak", "kertajtó", "rozsaban", "xq", "", "Zorkának"]
    lexicon = Lexicon(toy_lexicon().to_bytes())
    alone = {word: Lexicon(lexicon.to_bytes()).describe([word])[0].tolist() for word in words}
    monkeypatch.setattr(recent, "CAPACITY", capacity)
    monkeypatch.setattr(recent, "USUAL_READINGS", room)
    generator = random.Random(0)
    for _ in range(60):
        batch = generator.choices(words, k=generator.randrange(14))
        assert lexicon.describe(batch).tolist() == [alone[word] for word in batch]


def test_an_interrupted_search_leaves_nothing_behind(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    lexicon = Lexicon(toy_lexicon().to_bytes())
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(recent, "find_readings", interrupt)
        lexicon.describe(["almában"])
    assert (lexicon.describe(["almában"]) == toy_lexicon().describe(["almában"])).all()


def test_bytes_give_one_shared_object_and_damage_is_named():
    lexicon = toy_lexicon()
    data = lexicon.to_bytes()
    assert Lexicon.from_bytes(data) is lexicon is pickle.loads(pickle.dumps(lexicon))
    assert Lexicon(data).readings("bokromra") == lexicon.readings("bokromra")
    for damaged in (b"", data[:-9], data[:50] + bytes(9) + data[59:]):
        with pytest.raises(ValueError, match="my-file is truncated"):
            Lexicon.from_bytes(damaged, "my-file")
