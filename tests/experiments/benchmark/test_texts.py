import pytest
import spacy
from spacy.tokens import Doc, DocBin

from experiments.benchmark.texts import Text, Texts, take


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    corpus = tmp_path_factory.mktemp("corpus")
    for folder in ("parlamint", "nerkor/dev"):
        (corpus / folder).mkdir(parents=True)
    lines = "Köszönöm a szót.\nKöszönöm a szót.\nAz ülést  megnyitom, kérem.\n"
    (corpus / "parlamint/unseen.txt").write_text(lines, encoding="utf-8")
    words = ["Esik", ".", "A", "kutya", "nem", "ugat", "."]
    doc = Doc(spacy.blank("hu").vocab, words, sent_starts=[True, False, True] + [False] * 4)
    DocBin(docs=[doc]).to_disk(corpus / "nerkor/dev/news.spacy")
    return Texts(corpus)


def test_paragraphs_do_not_repeat_and_whitespace_is_not_counted(texts):
    assert sorted(tokens for _, tokens in texts.paragraphs) == [4, 6, 7]


def test_sentences(texts):
    assert texts.short_sentences == [Text("A kutya nem ugat .", 5)]
    assert sorted(tokens for _, tokens in texts.tokenized_sentences) == [2, 5]


def test_the_endless_text_keeps_bringing_new_words(texts):
    stream, seen = texts.ever_new(), set()
    for _ in range(20):
        words = {word for text, _ in take(stream, 30) for word in text.split()}
        assert words - seen
        seen |= words


def test_take_stops_when_it_has_enough():
    assert take([Text("a", 3), Text("b", 3), Text("c", 3)], 4) == [Text("a", 3), Text("b", 3)]
