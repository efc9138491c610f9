import numpy
import pytest

from spacy_hudep.corpora import stem_table
from spacy_hudep.corpora.stem_inventory import learn_splitter
from spacy_hudep.vectors.subwords import Subwords

NOUNS = ["asztal", "kalap", "ablak", "kapu"]
LEMMA_OF = {noun + ending: noun for noun in NOUNS for ending in ("", "ban", "ot", "ok", "ról")} | {
    "bokrot": "bokor",
    "kutya": "kutya",
    "volt": "van",
}
LEMMAS = sorted(set(LEMMA_OF.values()))


@pytest.mark.parametrize(
    ("word", "lemmas"),
    [
        ("bokrokról", ["bokor"]),
        ("kutyában", ["kutya"]),
        ("kutyarol", ["kutya"]),
        ("kutyakalapban", ["kutya", "kalap"]),
        ("volt", ["van"]),
        ("zsiráfban", [None]),
    ],
)
def test_the_learned_splitter_reads_unseen_forms(word, lemmas):
    parts = learn_splitter(LEMMA_OF, LEMMAS)(word)
    assert [None if row is None else LEMMAS[row] for row, _, _ in parts] == lemmas


def test_a_given_lemma_outvotes_predicted_ones():
    words = [("Várat", "Vára", False)] * 3 + [("várat", "vár", True), ("Pécsen", "Pécs", False)]
    corpus = stem_table.choose_lemmas(words)
    assert corpus.text == ["vár"] * 4 + ["pécs"] and corpus.spellings["pécs"] == "Pécs"


def test_words_with_the_same_neighbours_get_like_contexts():
    rows = numpy.array([2, 2, 0, 3, 3, 2, 1, 3, 2] * 9 + [5, 5, 4, 6, 6] * 9)
    contexts = stem_table.context_vectors(rows, numpy.eye(7, dtype="float32"))
    assert contexts[0] @ contexts[1] > 0 > contexts[0] @ contexts[4]


def test_a_built_table_keeps_the_encoders_meanings_and_weighs_common_words_less(monkeypatch):
    random = numpy.random.default_rng(0)
    rare = [first + second + "ka" for first in "bdfgh" for second in "aeiou"]
    meanings = {word: random.standard_normal(32) for word in ["és", *rare]}
    meanings["baka"] = meanings["huka"]
    monkeypatch.setattr(
        stem_table,
        "encode",
        lambda texts: numpy.array([meanings[t.split()[-1][:-1]] for t in texts]),
    )
    corpus = stem_table.choose_lemmas((word, word, True) for word in rare + ["és"] * 2000)
    pieces = random.integers(-9, 9, (3, 4), "int8")
    subwords = Subwords("▁\nka\na", numpy.zeros(3, "float32"), pieces, 1.0)
    stems = stem_table.build_stems(corpus, subwords, n_lemmas=100, width=16)
    vectors = {word: stems.vector(word, subwords) for word in meanings}
    assert max(rare[1:], key=lambda word: vectors[word] @ vectors["baka"]) == "huka"
    assert numpy.linalg.norm(vectors["és"]) < 0.01 < 0.5 < numpy.linalg.norm(vectors["baka"])
