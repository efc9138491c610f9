"""The shipped pipeline, as users call it."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

from spacy_hudep import SHIPPED_PIPELINE
from spacy_hudep.annotations.sentences import MAX_SENTENCE_WORDS
from tests.toy import analysis, arcs

TEXT = "Kovács Anna tegnap Budapestre utazott. A vonat két órát késett."
TEXTS = [TEXT, "", " \n ", "Esik.", "A kutya  ugat.\n\nA macska az ablakban alszik.\n", TEXT * 60]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_hudep")


def visible(doc):
    return [
        (t.lemma_, t.pos_, str(t.morph), t.head.text, t.dep_, t.ent_iob_, t.ent_type_)
        for t in doc
        if not t.is_space
    ]


def check_invariants(doc):
    for sentence in doc.sents:
        assert [token.dep_ for token in sentence].count("ROOT") == 1
        assert all(sentence.start <= token.head.i < sentence.end for token in sentence)
        assert all(token.dep_ and token.lemma_ and token.pos_ for token in sentence)
    assert not any(token.head.is_space and token.head != token for token in doc)
    for entity in doc.ents:
        assert not entity[0].is_space and not entity[-1].is_space
        assert entity[0].sent == entity[-1].sent


def test_a_plain_text(nlp):
    doc = nlp(TEXT)
    assert [sentence.root.lemma_ for sentence in doc.sents] == ["utazik", "késik"]
    assert [(e.text, e.label_) for e in doc.ents] == [("Kovács Anna", "PER"), ("Budapestre", "LOC")]
    assert (doc[3].pos_, doc[3].tag_, doc[3].dep_) == ("PROPN", "PROPN", "obl")
    assert doc[3].morph.get("Case") == ["Sbl"]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(
        st.text(max_size=8) | st.sampled_from([*TEXT.split(), " ", "\n", "\n\n", "\u200b", ". "])
    ).map("".join)
)
def test_any_text_gets_a_valid_analysis(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    check_invariants(doc)


def test_the_batch_does_not_matter(nlp):
    alone = [analysis(nlp(text)) for text in TEXTS]
    assert [analysis(doc) for doc in nlp.pipe(TEXTS)] == alone


@pytest.mark.parametrize("gap", ["\n", "   ", "\r\n", "\n\f", "\t", "\u00a0"])
def test_whitespace_inside_a_sentence_changes_nothing(nlp, gap):
    text = "A tegnapi ülésen Kovács Anna a városi könyvtár felújításáról beszélt."
    spaced = text.replace("a városi", f"a{gap}városi").replace("Kovács ", f"Kovács{gap}")
    assert visible(nlp(spaced)) == visible(nlp(text))


def test_a_blank_line_ends_a_sentence(nlp):
    assert [s.text for s in nlp("A kutya és a\r\n \r\nmacska").sents][1:] == ["macska"]


def test_preset_boundaries_are_kept(nlp):
    doc = nlp.make_doc(TEXT)
    doc[2].is_sent_start, doc[6].is_sent_start = True, False
    assert [sentence.start for sentence in nlp(doc).sents] == [0, 2]


def test_a_sentence_may_be_preset_to_start_with_whitespace(nlp):
    doc = nlp(Doc(nlp.vocab, ["Esik", ".", "\n", "Fúj", "."], sent_starts=[1, -1, 1, -1, -1]))
    assert [sentence.start for sentence in doc.sents] == [0, 2]
    check_invariants(doc)


def test_preset_entities_and_blocked_tokens_are_kept(nlp):
    doc = nlp.make_doc(TEXT)
    doc.set_ents([Span(doc, 4, 8, "EVENT")], blocked=[doc[3:4]])
    doc = nlp(doc)
    assert [(e.start, e.end, e.label_) for e in doc.ents] == [(0, 2, "PER"), (4, 8, "EVENT")]
    check_invariants(doc)


def test_an_endless_sentence_is_split_even_against_presets(nlp):
    words = ["a", "kutya", "és"] * MAX_SENTENCE_WORDS
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1)))
    assert max(map(len, doc.sents)) <= MAX_SENTENCE_WORDS
    check_invariants(doc)


@pytest.mark.parametrize(
    ("excluded", "columns"),
    [
        (["senter"], range(7)),
        (["ner", "parser"], range(3)),
        (["lemmatizer", "morphologizer"], range(3, 7)),
    ],
)
def test_excluding_components_leaves_the_rest_unchanged(nlp, excluded, columns):
    with nlp.select_pipes(disable=excluded):
        rest = visible(nlp(TEXT))
    for row, whole in zip(rest, visible(nlp(TEXT)), strict=True):
        assert [row[column] for column in columns] == [whole[column] for column in columns]


@pytest.mark.parametrize(("name", "cause"), [("tok2vec", "encoder"), ("morphologizer", "speech")])
def test_excluding_what_others_need_is_an_error(name, cause):
    with pytest.raises(ValueError, match=cause):
        spacy.load("spacy_hudep", exclude=[name])(TEXT)


def test_the_bare_parser_is_the_shipped_one_and_is_saved_whole(nlp, tmp_path):
    bare = spacy.blank("hu")
    bare.add_pipe("hudep_parser")
    assert bare.get_pipe("hudep_parser").labels == nlp.get_pipe("parser").labels
    copy = pickle.loads(pickle.dumps(bare))
    bare.to_disk(tmp_path)
    copy.initialize()
    for other in (bare, copy, spacy.load(tmp_path)):
        assert arcs(other(TEXT)) == arcs(nlp(TEXT))
    assert [chunk.text for chunk in bare(TEXT).noun_chunks][0] == "Kovács Anna"


def test_the_bare_parser_replaces_another_and_may_start_in_a_memory_zone(nlp):
    other = spacy.load("spacy_hudep", exclude=["parser"])
    other.add_pipe("hudep_parser", before="ner")
    with other.memory_zone():
        other("nmod:att amod:att flat:name")
    assert analysis(other(TEXT)) == analysis(nlp(TEXT))


def test_round_trips_change_no_annotation(nlp, tmp_path):
    expected = [analysis(doc) for doc in nlp.pipe(TEXTS)]
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert [analysis(doc) for doc in copy.pipe(TEXTS)] == expected
    stored = DocBin().from_bytes(DocBin(docs=nlp.pipe(TEXTS)).to_bytes())
    assert [analysis(doc) for doc in stored.get_docs(spacy.blank("hu").vocab)] == expected


def test_memory_zones_forget_words_but_not_labels():
    nlp = spacy.load("spacy_hudep")
    with nlp.memory_zone():
        expected = analysis(nlp(TEXT))
    assert "Budapestre" not in nlp.vocab.strings
    assert analysis(nlp(TEXT)) == expected


def test_four_threads_give_one_threads_output(nlp):
    texts = [f"{TEXT} A szomszéd {n}-szor ugatta meg a{'b' * n}ot." for n in range(100)]
    fresh = spacy.load("spacy_hudep")
    with ThreadPoolExecutor(4) as pool:
        docs = list(pool.map(fresh, texts))
    assert list(map(analysis, docs)) == list(map(analysis, nlp.pipe(texts)))


@pytest.mark.parametrize(
    "file", ["tok2vec/model", "parser/model", "ner/cfg", "senter/model", "vocab/subwords"]
)
def test_a_truncated_file_is_named(file, tmp_path):
    folder = shutil.copytree(SHIPPED_PIPELINE, tmp_path / "copy")
    (folder / file).write_bytes((folder / file).read_bytes()[:-9])
    with pytest.raises(ValueError, match=f"copy.{file.split('/')[0]}.*truncated"):
        spacy.load(folder)


@pytest.mark.parametrize(
    ("setting", "value"),
    [("tok2vec.model.depth", 2), ("parser.system", "arc_eager"), ("ner.model.hidden_width", 8)],
)
def test_weights_that_do_not_match_the_config_are_refused(setting, value):
    with pytest.raises(ValueError, match="do not match the pipeline's config"):
        spacy.load("spacy_hudep", config={f"components.{setting}": value})


def test_a_query_ignores_guessed_tags_and_follows_corrected_ones(nlp):
    assert [nlp(word)[0].lemma_ for word in ("ittunk", "vese", "török")] == [
        "iszik",
        "vese",
        "török",
    ]
    doc = nlp("török")
    doc[0].pos_, doc[0].lemma = "VERB", 0
    doc[0].set_morph("Definite=Ind|Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin|Voice=Act")
    assert nlp.get_pipe("lemmatizer")(doc)[0].lemma_ == "tör"
