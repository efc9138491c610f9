import re

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_hudep.annotations.copies import bare_copy
from spacy_hudep.corpora.spacing import restore_spaces
from spacy_hudep.training.augment_layout import create_layout_variants

SENTENCES = [
    "Reggel a molnár bement Egerbe , és vett 3 zsák búzát .",
    "Hazaértél már ?",
    "Estére elállt az eső .",
    "Holnap folytatjuk a munkát .",
]


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("hu")


def make_example(nlp, sentences):
    split = [sentence.split() for sentence in sentences]
    doc = Doc(
        nlp.vocab,
        words=[word for words in split for word in words],
        spaces=[space for words in split for space in restore_spaces(words)],
        sent_starts=[i == 0 for words in split for i in range(len(words))],
    )
    for token in doc:
        if token.text in ("molnár", "zsák", "eső"):
            token.pos_ = "NOUN"
            token.set_morph("Case=Nom")
    return Example(bare_copy(doc), doc)


def marked(doc):
    """The text, with `|` before each sentence and `¿` before each undecided token."""
    marks = {True: "|", None: "¿", False: ""}
    return "".join(marks[token.is_sent_start] + token.text_with_ws for token in doc)


@pytest.fixture(scope="module")
def variants(nlp):
    augmenter, example = create_layout_variants(share=1.0), make_example(nlp, SENTENCES)
    return [variant for _ in range(2500) for variant in augmenter(nlp, example)]


@pytest.mark.parametrize(
    "pattern",
    [
        r"bement\nEgerbe",
        r"búzát\.\n\|Hazaértél már\?\n\|Estére",
        r"\|A molnár\n\|Reggel",
        r":\n\|• [^\n]+\n\|• ",
        r"\n\|2\. ",
        r"\n\|– Hazaértél már\? – kérdezte[^|]*\.",
        r"[😀😊🙂😉] \|Hazaértél",
        r"!!! \|",
        r"\.\[\d+\] \|",
        r" stb\. \|",
        r" stb\. [a-z]",
        r"eső\.\|Holnap",
        r"búzát\. \|hazaértél",
        r"\|A \w+\. \d+\. §-a \w+ estére",
        r"\n\|\[\d+:\d\d\] \w+: ",
        r"\n\|Tárgy: [^|]+\n\|",
        r"\|Üdvözlettel:\n\|",
        r"\t[^|]+\n\|",
        r"et al\. \(\d+\) szerint",
        r"\(\w+, [^|]+\. – \w+, [^|]+\.\)",
        r"Egerbe(\.\.+|! –) és",
        r"\|Holnap\nfolytatjuk",
        r"[a-z]-\n[a-z]",
    ],
)
def test_each_layout_occurs_with_the_right_starts(variants, pattern):
    assert any(re.search(pattern, marked(variant.y)) for variant in variants)


def test_both_docs_match_and_whitespace_starts_nothing(variants):
    for variant in variants:
        assert [t.text_with_ws for t in variant.x] == [t.text_with_ws for t in variant.y]
        assert not variant.x.to_array("SENT_START")[1:].any() and "\n\n" not in variant.text
        assert not any(token.is_space and token.is_sent_start for token in variant.y)
        # These verbs stand inside their sentences, and in no heading's first place.
        assert not re.search(r"\|(bement|elállt|folytatjuk|\W*kérdezte)", marked(variant.y))


def test_doubtful_splits_are_repaired_in_every_document(nlp):
    example = make_example(nlp, ["Hírek", "Esik ;", "fúj is .", "Jössz ?", "– kérdezte ."])
    [variant] = create_layout_variants(share=0.0)(nlp, example)
    assert re.fullmatch(r"\|Hírek\n\|Esik;( |\n¿)fúj is. \|Jössz\? – kérdezte.", marked(variant.y))


def test_a_document_with_lines_of_its_own_keeps_them(nlp):
    doc = nlp("Név:\tAnna\n\nMa jön\nmeg. Várjuk")
    for token in doc[1:]:
        token.is_sent_start = token.text in ("Ma", "Várjuk")
    [variant] = create_layout_variants(share=0.0)(nlp, Example(bare_copy(doc), doc))
    assert marked(variant.y) == "|Név:\tAnna\n|Ma jön\nmeg. |Várjuk"


def test_a_seed_repeats(nlp, variants):
    augmenter, example = create_layout_variants(share=1.0), make_example(nlp, SENTENCES)
    assert all(next(augmenter(nlp, example)).text == variant.text for variant in variants[:20])
