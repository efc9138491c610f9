import pickle
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import numpy
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_hudep.lemmas.words import Word
from spacy_hudep.pipeline import lemma_cache
from spacy_hudep.pipeline.lemma_tokens import INITIAL, mark_unaccented, read_tokens, read_words
from tests.lemma_corpus import ROWS
from tests.toy_lexicon import toy_lexicon


def gold_doc(vocab, rows):
    words, pos, morphs, lemmas = map(list, zip(*rows, strict=True))
    return Doc(vocab, words=words, pos=pos, morphs=morphs, lemmas=lemmas)


def nouns(vocab, *words, **annotation):
    morphs = ["Case=Ine"] * len(words)
    return Doc(vocab, words=list(words), pos=["NOUN"] * len(words), morphs=morphs, **annotation)


def trained(rows=ROWS, initialize=None, **config):
    nlp = spacy.blank("hu")
    component = nlp.add_pipe("hudep_lemmatizer", name="lemmatizer", config=config)
    gold = gold_doc(nlp.vocab, rows)
    component.initialize(lambda: [Example(gold.copy(), gold)], nlp=nlp, **(initialize or {}))
    return nlp


def lemmas(doc):
    return [token.lemma_ for token in doc]


@pytest.fixture(scope="module")
def nlp():
    nlp = trained()
    tagger = nlp.add_pipe("attribute_ruler", first=True)
    tagger.add([[{}]], {"POS": "NOUN", "MORPH": "Case=Ine"})
    return nlp


@pytest.fixture(scope="module")
def with_lexicon(tmp_path_factory):
    file = tmp_path_factory.mktemp("lexicon") / "lexicon"
    file.write_bytes(toy_lexicon().to_bytes())
    nlp = trained(initialize={"lexicon": file})
    nlp.add_pipe("sentencizer", first=True)
    nlp.add_pipe("attribute_ruler", first=True).add([[{}]], {"POS": "NOUN", "MORPH": "Case=Ine"})
    return nlp


def test_whitespace_keeps_its_text_and_spelling_is_cleaned(nlp):
    words = ["\n", normalize("NFD", "hajóban"), "\u2000", "er\xaddõben", "\u200b", "\xad "]
    assert lemmas(nlp(nouns(nlp.vocab, *words))) == [words[0], "hajó", words[2], "erdő", *words[4:]]
    assert [lemmas(doc) for doc in nlp.pipe(["", " ", "hajóban"])] == [[], [" "], ["hajó"]]


def test_the_initial_word_may_follow_dashes_quotes_and_bullets():
    vocab = spacy.blank("hu").vocab
    words = ["–", "„", "Egy", "Kettő", ".", "\n", "►", "Három", "Négy"]
    pos = ["X", "PUNCT", "NUM", "NUM", "PUNCT", "", "SYM", "NUM", "NUM"]
    starts = [place in (0, 5) for place in range(len(words))]
    docs = [Doc(vocab, words=words, pos=pos, sent_starts=s) for s in (starts, None)]
    tokens, _ = read_tokens([Doc(vocab, words=["!"]), *docs])
    assert tokens[1:, INITIAL].nonzero()[0].tolist() == [2, 7, len(words) + 2]


def test_only_a_whole_text_of_one_word_is_a_query():
    nlp = spacy.blank("hu")
    tokens, _ = read_tokens([nlp(text) for text in ("kert", " kert\n", "Kert!", "a kert")])
    forms, contexts = read_words(tokens.T, nlp.vocab)
    words = [Word(form, *context) for form, context in zip(forms, contexts, strict=True)]
    assert [place for place, word in enumerate(words) if word.alone] == [0, 2]


def test_only_sentences_without_any_accent_are_read_as_having_lost_them(with_lexicon):
    texts = ["tukorben. Hajóban tukorben.", "kertben", "kertben tukorben", "hajóban tukorben"]
    component, seen = with_lexicon.get_pipe("lemmatizer"), []
    analyse = component.lemmatizer.analyse

    def record(forms, contexts):
        seen.extend(Word(form, *context) for form, context in zip(forms, contexts, strict=True))
        return analyse(forms, contexts)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(component.lemmatizer, "analyse", record)
        found = list(map(lemmas, with_lexicon.pipe(texts)))
    assert found[2] == ["kert", "tükör"]
    assert {word.form for word in seen if word.unaccented} == {"tukorben", ".", "kertben"}
    assert not any(word.alone and word.unaccented for word in seen)


def test_the_lexicon_is_saved_beside_the_rules_and_missed_when_gone(with_lexicon, tmp_path):
    with_lexicon.to_disk(tmp_path)
    blank = spacy.util.load_model_from_config(with_lexicon.config)
    copies = spacy.load(tmp_path), blank.from_bytes(with_lexicon.to_bytes())
    for copy in (*copies, pickle.loads(pickle.dumps(with_lexicon))):
        assert lemmas(copy("tornyomra ittunk")) == ["torony", "iszik"]
    (tmp_path / "lemmatizer" / "lexicon").unlink()
    with pytest.raises(ValueError, match="lexicon that it was trained with"):
        spacy.load(tmp_path)


def test_preset_lemmas_are_kept_unless_overwritten(nlp):
    for pipeline, first in ((nlp, "saját"), (trained(overwrite=True), "hajó")):
        doc = nouns(pipeline.vocab, "hajóban", "hajóban", lemmas=["saját", ""])
        assert lemmas(pipeline(doc)) == [first, "hajó"]


def test_missing_tags_training_or_data_give_clear_errors(nlp, tmp_path):
    with pytest.raises(ValueError, match="needs parts of speech"):
        nlp("hajóban", disable=["attribute_ruler"])
    with pytest.raises(ValueError, match="needs parts of speech"):
        list(nlp.pipe([nouns(nlp.vocab, "hajóban"), "hajóban"], disable=["attribute_ruler"]))
    blank = spacy.blank("hu")
    with pytest.raises(ValueError, match="Unknown refinements"):
        blank.add_pipe("hudep_lemmatizer", config={"refinements": ["speed"]})
    blank.add_pipe("hudep_lemmatizer")
    blank.to_disk(tmp_path / "untrained")
    with pytest.raises(ValueError, match="not trained"):
        spacy.load(tmp_path / "untrained")("hajóban")
    with pytest.raises(ValueError, match="no word with a lemma"):
        blank.initialize()
    with pytest.raises(FileNotFoundError, match="nowhere"):
        trained(initialize={"treebank": tmp_path / "nowhere"})


def test_the_treebank_outranks_other_text_and_missing_lemmas_are_skipped(tmp_path):
    def row(lemma):
        return ("benne", "NOUN", "Case=Ine", lemma)

    DocBin(docs=[gold_doc(Vocab(), [row("ő")])]).to_disk(tmp_path / "treebank.spacy")
    rows = [row("benn")] * 5 + [row(""), row("_")] * 9
    for initialize, lemma in (
        ({}, "benn"),
        ({"treebank": tmp_path / "treebank.spacy"}, "ő"),
        ({"corpus": tmp_path}, "ő"),
        ({"corpus": [tmp_path / "treebank.spacy", tmp_path]}, "ő"),
    ):
        nlp = trained(rows, initialize)
        assert lemmas(nlp(nouns(nlp.vocab, "benne"))) == [lemma]


def test_scoring(nlp):
    gold = nouns(nlp.vocab, "hajóban", "kertben", lemmas=["hajó", "más"])
    assert nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])["lemma_acc"] == 0.5


def test_cached_lemmas_resolve_in_and_after_memory_zones_and_in_other_vocabs(nlp):
    for _ in range(2):
        with nlp.memory_zone():
            assert lemmas(nlp("zsombékban")) == ["zsombék"]
        assert "zsombék" not in nlp.vocab.strings
    docs = [nouns(vocab, "zsombékban") for vocab in (nlp.vocab, Vocab())]
    assert list(map(lemmas, nlp.get_pipe("lemmatizer").pipe(docs))) == [["zsombék"]] * 2


def test_a_full_cache_threads_and_processes_change_nothing(nlp, monkeypatch):
    monkeypatch.setattr(lemma_cache, "CAPACITY", 20)
    monkeypatch.setattr(lemma_cache, "_TOKENS_AT_A_TIME", 3)
    component = nlp.get_pipe("lemmatizer")
    monkeypatch.setattr(component, "_cache", pickle.loads(pickle.dumps(component._cache)))
    stems = [[f"{a}{b}nyó" for b in "aáou"] for a in "bcdfghjklmnprstvz"]
    texts = [" ".join(stem + "ban" for stem in row) for row in stems]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(lemmas, pool.map(nlp, texts))) == stems
    assert list(map(lemmas, nlp.pipe(texts))) == stems
    assert component._cache._count <= 20
    assert list(map(lemmas, nlp.pipe(texts, n_process=2, batch_size=4))) == stems


def test_saving_and_pickling(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert lemmas(copy("vödörben bokrokban")) == lemmas(nlp("vödörben bokrokban"))
    file = tmp_path / "lemmatizer" / "rules.npz"
    file.write_bytes(file.read_bytes()[:500])
    with pytest.raises(ValueError, match="rules.npz is truncated"):
        spacy.load(tmp_path)


def test_compound_numerals_emphatic_superlatives_and_days_without_accents(nlp):
    accusative = "Case=Acc|NumType=Card|Number=Sing"
    rows = [
        ("hatszázhetvenötöt", "NUM", accusative, "hatszázhetvenöt"),
        ("ezerharminchetet", "NUM", accusative, "ezerharminchét"),
        ("7-en", "NOUN", "Case=Sup", "7."),
        ("legeslegtágasabb", "ADJ", "Degree=Sup", "tágas"),
    ]
    doc = gold_doc(nlp.vocab, [(*row[:3], "") for row in rows])
    assert lemmas(nlp.get_pipe("lemmatizer")(doc)) == [row[3] for row in rows]


def test_an_accent_before_a_docs_first_word_says_nothing_of_the_doc_before(with_lexicon):
    rows = [("kertben", "NOUN", "Case=Ine", ""), ("tukorben", "NOUN", "Case=Ine", "")]
    docs = [gold_doc(with_lexicon.vocab, own) for own in (rows, [("www.példa.hu", "SYM", "", "")])]
    tokens, offsets = read_tokens(docs)
    assert mark_unaccented(tokens, offsets, numpy.array([False, True, False]), with_lexicon.vocab)
