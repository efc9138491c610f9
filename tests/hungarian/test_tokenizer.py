import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unicodedata import normalize

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.training import Example

from spacy_hudep.hungarian.spelling import clean_spelling, is_blank

LINES = Path(__file__).with_name("token_cases.txt").read_text("utf-8").splitlines()
CASES = [line.replace("↵", "\n") for line in LINES if not line.startswith("##")]
TEXTS = [case.replace("|", "") for case in CASES]

PIECES = [*"aáAÁe1.,-–:/@(!'%§ \n", "kb", "Kft", "XII", "2019", "www.", ".hu", "😀", "\u0301"]
PIECES += ["\xad", "\u200d", "\ufe0f", "\xa0", "õ", "-\n", "\xad\n", "ab", "(k)", "\\", "ﬁ"]
any_text = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
seeded = settings(max_examples=600, derandomize=True, deadline=None, database=None)


def words(doc):
    return [token.text for token in doc if not token.is_space]


def clean_words(doc):
    return [clean_spelling(word) for word in words(doc)]


@pytest.mark.parametrize("case", CASES)
def test_cases(blank, case):
    assert words(blank(case.replace("|", ""))) == case.replace("|", " ").split()


RESPELLINGS = {
    "decomposed": lambda text: normalize("NFD", text),
    "legacy": lambda text: text.translate(str.maketrans("őűŐŰ", "õûÕÛ")),
    "no-break hyphens": lambda text: text.replace("-", "\u2011"),
    "soft hyphens": lambda text: re.sub(r"(?<=\w)(?=\w)", "\xad", text),
    "marks around words": lambda text: "\ufeff" + re.sub(r"\b(?=[ .,-])|(?<= )", "\u200e", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "windows line ends": lambda text: text.replace("\n", "\r\n"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "wrapped": lambda text: text.replace(" ", "\n"),
}


@pytest.mark.parametrize("kind", RESPELLINGS)
def test_respelled_text_splits_as_the_clean_text(blank, kind):
    for text in TEXTS:
        if kind == "wrapped" and ": 12." in text:
            continue  # on a line of its own this is a list item
        assert clean_words(blank(RESPELLINGS[kind](text))) == clean_words(blank(text))


@pytest.mark.parametrize("gap", ["\n", "\r\n", " \n  ", "\n\f"])
@pytest.mark.parametrize("hyphen", ["-", "\u2010", "\xad"])
@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("önkor|mány|zatok", "önkormányzatok"),
        ("Deb|recenben", "Debrecenben"),
        ("SZERZŐ|DÉS", "SZERZŐDÉS"),
        ("szak|ﬁzetés", "szakfizetés"),
        ("hosz|szú meny|nyi", "hosszú mennyi"),
        ("jegy|gyűrű", "jegygyűrű"),
        ("NATO|ban 1956|os 12%|kal", "NATO-ban 1956-os 12%-kal"),
        ("e|mail Kiss|sel Chrome|t", "e-mail Kiss-sel Chrome-t"),
        ("Nagy|Britannia dél|afrikai", "Nagy-Britannia dél-afrikai"),
        ("tudod|e", "tudod -e"),
    ],
)
def test_a_word_broken_over_a_line_is_one_token(blank, broken, whole, hyphen, gap):
    text = f"a {broken.replace('|', hyphen + gap)}."
    doc = blank(text)
    assert doc.text == text
    assert [clean_spelling(token.text) for token in doc] == ["a", *whole.split(), "."]


def test_a_hyphen_that_is_repeated_on_the_next_line_stays(blank):
    assert clean_words(blank("narancs-\n-fekete")) == ["narancs-fekete"]


@pytest.mark.parametrize(
    "text",
    ["ki-\nés be", "KI-\nVAGY BE", "víz-\nill. gáz", "alma-\n\nkörte", "jó -\nmondta", "ár-\nNév:"],
)
def test_other_hyphens_join_no_lines(blank, text):
    assert words(blank(text)) == text.replace(":", " :").split()


def test_invisible_characters_at_the_edge_of_a_word_are_whitespace(blank):
    doc = blank("\ufeffAlma \u200b kör\xadte\u200e.")
    assert [token.text for token in doc] == [
        "\ufeff",
        "Alma",
        "\u200b ",
        "kör\xadte",
        "\u200e",
        ".",
    ]
    assert words(doc) == ["Alma", "kör\xadte", "."]


@pytest.mark.parametrize("text", ["", " ", "  a  b ", "a\n b \n\n", "\ta\xa0b  "])
def test_whitespace_tokens_are_spacys(blank, text):
    stock = spacy.blank("xx")
    assert [t.text_with_ws for t in blank(text)] == [t.text_with_ws for t in stock(text)]


@seeded
@given(any_text)
def test_any_text_is_kept_and_tokens_are_blank_or_visible(blank, text):
    doc = blank(text)
    assert doc.text == text
    for token in doc:
        assert text[token.idx : token.idx + len(token)] == token.text
        assert token.is_space == is_blank(token.text)
        assert token.is_space or clean_spelling(token.text).split() == [clean_spelling(token.text)]


@seeded
@given(any_text)
def test_any_text_splits_the_same_when_decomposed(blank, text):
    assert clean_words(blank(normalize("NFD", text))) == clean_words(blank(normalize("NFC", text)))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("!" * 50_000, 1),
        ("(" * 20_000 + "a" + ")" * 20_000, 3),
        ("a" * 150_000, 1),
        ("a" + "\u0301\u0323" * 50_000, 1),
        ("http://" + "a:" * 50_000 + ".b", 1),
        ("1." * 50_000 + "1", 1),
        ("a-" * 50_000, 1),
        ("ab-\n" * 30_000 + "ab", 1),
        ("ab(k)" * 30_000, 1),
        ("õ" * 50_000, 1),
        ("/a" * 50_000, 1),
        ("kb." * 20_000, 20_000),
        ("([" * 10_000, 20_000),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_huge_junk(blank, text, count):
    assert len(blank(text)) == count


def test_lone_surrogate_is_named(blank):
    with pytest.raises(ValueError, match=r"surrogate \(U\+DC80\) at offset 3"):
        blank("abc\udc80")


def test_special_cases(fresh_blank):
    add = fresh_blank.tokenizer.add_special_case
    add("nemtom", [{"ORTH": "nem"}, {"ORTH": "tom", "NORM": "tudom"}])
    add("Yahoo!", [{"ORTH": "Yahoo!"}])
    add("New York", [{"ORTH": "New York"}])
    doc = fresh_blank("(nemtom), a Yahoo! New York nemtomka.")
    assert words(doc) == ["(", "nem", "tom", ")", ",", "a", "Yahoo!", "New York", "nemtomka", "."]
    assert doc[2].norm_ == "tudom"
    for text in TEXTS:
        assert fresh_blank(text).text == text
    with pytest.raises(ValueError, match="E997"):
        add("abc", [{"ORTH": "ab"}])


def test_users_patterns_apply_on_top(fresh_blank):
    fresh_blank.tokenizer.infix_finditer = re.compile("/").finditer
    fresh_blank.tokenizer.token_match = re.compile(r"\[\w+\]").fullmatch
    assert words(fresh_blank("és/vagy kb. [NÉV].")) == ["és", "/", "vagy", "kb.", "[NÉV]", "."]


def test_saving_and_pickling_keep_the_rules(fresh_blank, tmp_path):
    fresh_blank.tokenizer.add_special_case("Yahoo!", [{"ORTH": "Yahoo!"}])
    fresh_blank.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(fresh_blank)):
        doc = copy("Yahoo! hetvenhat út. Kbt.")
        assert words(doc) == ["Yahoo!", "hetvenhat", "út", ".", "Kbt."]
        assert doc[1].like_num and doc[1].lang_ == "hu"


def test_unpickling_equips_a_new_process_without_numba(blank):
    script = (
        "import pickle, sys; doc = pickle.load(sys.stdin.buffer)('jó');"
        "assert doc[0]._.full_lemma == '' and doc.noun_chunks_iterator;"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(blank), check=True)


def test_threads_agree(blank, fresh_blank):
    with ThreadPoolExecutor(4) as pool:
        docs = list(pool.map(fresh_blank, TEXTS * 4))
    assert [words(doc) for doc in docs] == [words(blank(text)) for text in TEXTS * 4]


def test_memory_zone_leaves_no_strings(fresh_blank):
    size = len(fresh_blank.vocab.strings)
    for text in TEXTS * 2:
        with fresh_blank.memory_zone():
            assert fresh_blank(text).text == text
    assert len(fresh_blank.vocab.strings) == size


def test_treebank_tokens(blank, treebank):
    examples = [Example(blank(doc.text), doc) for doc in treebank]
    assert blank.tokenizer.score(examples)["token_f"] > 0.999
