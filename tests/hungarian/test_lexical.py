import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy import attrs
from spacy.lang.hu import STOP_WORDS, Hungarian
from spacy.lang.lex_attrs import LEX_ATTRS
from spacy.vocab import create_vocab

from spacy_hudep.hungarian.lexical import install_lexical_attributes
from spacy_hudep.hungarian.spelling import clean_spelling

NUMBERS = """
    3,5 12. 1/2 -4 XIV. I. MCMXC. nulla három Öt HETVENHAT kettő tizenkét huszonöt száztíz másfél
    ezerkilencszáznegyvennyolc kétezer-tizenkilenc hárommillió-ötszázezer két-három öt-hat milliárd
    első második harmadik tizenegyedik tizenkettedik huszadik ötvenedik századik kétezredik
    százhuszonötödik milliomodik ha\u0301rom elsõ
"""
OTHER_WORDS = "hatalom egyetem hetes század kettős tizen ötlet ezred CD MIX IIII. C. dr. - két- ."
STOCK = create_vocab("hu", spacy.util.get_lang_class("hu").Defaults).lex_attr_getters


@pytest.mark.parametrize("word", NUMBERS.split())
def test_numbers(blank, word):
    assert blank.vocab[word].like_num


@pytest.mark.parametrize("word", OTHER_WORDS.split())
def test_other_words(blank, word):
    assert not blank.vocab[word].like_num


@settings(max_examples=800, derandomize=True, deadline=None, database=None)
@given(st.text(min_size=1).map(clean_spelling).filter(bool) | st.text("azÁ.:/@(„'`$hu", min_size=1))
def test_getters_equal_spacys_on_clean_words(blank, word):
    for attribute, getter in STOCK.items():
        if attribute not in (attrs.LIKE_NUM, attrs.IS_STOP):
            assert blank.vocab.lex_attr_getters[attribute](word) == getter(word)


def test_attributes_for_search_see_the_clean_word(blank):
    for token in blank("elo\u030btt elõtt e\xadlőtt"):
        assert token.is_alpha and token.is_stop and token.norm_ == "előtt"


def test_the_stop_list_covers_the_inflected_forms_of_its_words(blank):
    forms = "Akit amelyben nekünk ezekkel önöktől magukról mellettetek rám lennénk többen téged"
    assert all(token.is_stop for token in blank(forms))
    assert not any(token.is_stop for token in blank("kint mag ezer okot amerika értem kiló"))


def test_a_word_taken_off_the_stop_list_takes_its_forms_along(fresh_blank, monkeypatch):
    monkeypatch.setattr(Hungarian.Defaults, "stop_words", STOP_WORDS - {"aki"})
    nlp = spacy.blank("hu", config=fresh_blank.config)
    assert [token.is_stop for token in nlp("akivel amivel")] == [False, True]


def test_a_shared_vocabulary_keeps_its_own_getters_and_updates_its_words():
    vocab = create_vocab("hu", spacy.util.get_lang_class("hu").Defaults)
    vocab.lex_attr_getters[attrs.IS_TITLE] = LEX_ATTRS[attrs.IS_UPPER]
    assert not vocab["három"].like_num
    install_lexical_attributes(vocab)
    assert vocab["három"].like_num and vocab["ENSZ"].is_title
