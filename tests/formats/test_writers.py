import json
from html.parser import HTMLParser

import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_hudep.formats.annotate import annotate
from spacy_hudep.formats.passages import Passage, read_conllu
from spacy_hudep.formats.writers import WRITERS
from spacy_hudep.hungarian.spelling import is_blank
from tests import stand_in
from tests.stand_in import table, validation_errors

AWKWARD = [*" \n\t\r\x00\x1c\x85\xa0\u2028\u200b\ufeff\ufffd\u0301\u0338\u1100\u1161#_|=.!(e", "Ő"]
TEXTS = st.lists(
    st.sampled_from([*AWKWARD, "Kiss Anna", "meg-\nvan"]) | st.characters(), max_size=20
).map("".join)
GIVEN = table(
    "# newpar",
    "# szabad megjegyzés",
    "1-2 Ottvan _ _ _ _ _ _ _ Forrás=x",
    "1 Ott ott ADV Hat PronType=Dem 7 advmod 2:advmod NE=B-ORG|Gloss=there",
    "2 van _ _ _ _ _ _ _ _",
    "3 Szegeden Szeged PROPN _ _ _ _ _ SpaceAfter=No",
    "4 ! _ _ _ _ _ _ _ _",
    "5 Ugye _ _ _ _ _ _ _ _",
)


@pytest.fixture(scope="module")
def nlp():
    return stand_in.build()


@pytest.fixture(scope="module")
def shipped():
    return spacy.load("spacy_hudep")


def write(nlp, name, passages, **options):
    return WRITERS[name].formatter(annotate(nlp, passages, **options), passages)


def given_passages():
    return list(read_conllu(enumerate(GIVEN.split("\n"), 1), "given.conllu"))


def test_conllu(nlp):
    passage = Passage("Kiss Anna\n 3 e\u0301ves.Szegeden", True, fields={"év": 1}, number=7)
    assert write(nlp, "conllu", [passage]) == table(
        "# newdoc",
        '# meta = {"év": 1}',
        "# sent_id = 7-1",
        "# text = Kiss Anna 3 éves.",
        "1 Kiss kiss PROPN _ _ 0 root _ NE=B-PER",
        "2 Anna anna PROPN _ _ 1 nmod:att _ NE=I-PER",
        "3 3 3 NOUN _ Number=Sing|NumType=Card 2 nmod:att _ _",
        "4 éves éves NOUN _ _ 3 nmod:att _ SpaceAfter=No",
        "5 . . PUNCT _ _ 4 nmod:att _ SpaceAfter=No",
        "",
        "# sent_id = 7-2",
        "# text = Szegeden",
        "1 Szegeden szegeden PROPN _ _ 0 root _ NE=B-LOC",
        "",
    )


def test_a_broken_word_is_one_row_on_one_line(shipped):
    output = write(shipped, "conllu", [Passage("Új szerző-\r\n dést kötött.", True)])
    assert "# text = Új szerző-dést kötött.\n" in output
    assert "\n2\tszerző-dést\tszerződés\t" in output


@pytest.mark.parametrize("is_shipped", [False, True])
@given(inputs=st.lists(st.tuples(TEXTS, st.booleans()), min_size=1, max_size=4))
@example(
    inputs=[("e.\u0301 (\u0301 =\u0338", False), ("", False), (" \n", True), ("\n a. \n b", False)]
)
@settings(derandomize=True, deadline=None, max_examples=150)
def test_any_text_gives_valid_output(nlp, shipped, is_shipped, inputs):
    nlp = shipped if is_shipped else nlp
    passages = [
        Passage(text, True, is_sentence, {"copy": text}, number=number)
        for number, (text, is_sentence) in enumerate(inputs)
    ]
    assert validation_errors(write(nlp, "conllu", passages)) == ""
    records = list(map(json.loads, write(nlp, "jsonl", passages).splitlines()))
    for record, (text, is_sentence) in zip(records, inputs, strict=True):
        assert record["text"] == record["copy"] == text
        assert len(record["sentences"]) <= 1 or not is_sentence
        tokens = [token for sentence in record["sentences"] for token in sentence["tokens"]]
        spelled = "".join(text[token["start"] : token["end"]] for token in tokens)
        assert [c for c in spelled if not is_blank(c)] == [c for c in text if not is_blank(c)]
    assert write(nlp, "table", passages).replace("\n", "").isprintable()
    assert write(nlp, "html", passages).count("<svg") == sum(len(r["sentences"]) for r in records)


def test_conllu_input_keeps_all_but_the_analysis(nlp):
    output = write(nlp, "conllu", given_passages())
    assert output == table(
        "# newpar",
        "# szabad megjegyzés",
        "# sent_id = 1-1",
        "# text = Ottvan Szegeden! Ugye",
        "1-2 Ottvan _ _ _ _ _ _ _ Forrás=x",
        "1 Ott ott PROPN Hat _ 0 root _ Gloss=there",
        "2 van van NOUN _ _ 1 nmod:att _ _",
        "3 Szegeden szegeden PROPN _ _ 2 nmod:att _ NE=B-LOC|SpaceAfter=No",
        "4 ! ! PUNCT _ _ 3 nmod:att _ _",
        "5 Ugye ugye PROPN _ _ 4 nmod:att _ _",
        "",
    )
    assert validation_errors(output) == ""


def test_given_tags_are_kept_and_gaps_filled(nlp):
    rows = write(nlp, "conllu", given_passages(), keep_tags=True).splitlines()[5:8]
    assert [row.split("\t")[2:6] for row in rows] == [
        ["ott", "ADV", "Hat", "PronType=Dem"],
        ["van", "NOUN", "_", "_"],
        ["Szeged", "PROPN", "_", "_"],
    ]


def test_the_shipped_lemmatizer_follows_given_tags(shipped):
    def lemma(columns):
        passages = list(read_conllu([(1, table(f"1 török _ {columns} _ _ _ _"))], ""))
        return annotate(shipped, passages, keep_tags=True)[0][0].lemma_

    assert lemma("ADJ _ Case=Nom|Degree=Pos|Number=Sing") == "török"
    first_person = "Definite=Ind|Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin|Voice=Act"
    assert lemma(f"VERB _ {first_person}") == "tör"
    assert shipped.get_pipe("morphologizer").cfg["overwrite"]


def test_trees_are_mended(nlp):
    """A whitespace root, and a sentence that the pipeline split, still give one tree."""
    doc = Doc(
        nlp.vocab,
        words=["\n", "a", "b", "c", "d"],
        heads=[0, 0, 0, 4, 4],
        deps=["ROOT", "det", "obj", "det", "ROOT"],
        ents=["B-PER", "I-PER", "B-PER", "O", "O"],
    )
    rows = WRITERS["conllu"].formatter([doc], [Passage(doc.text, is_sentence=True)]).split("\n")
    assert [row.split("\t")[6:] for row in rows[2:-2]] == [
        ["0", "root", "_", "NE=B-PER"],
        ["1", "dep", "_", "NE=B-PER"],
        ["4", "det", "_", "_"],
        ["1", "dep", "_", "_"],
    ]


def test_an_invisible_token_is_not_a_space():
    vocab = spacy.Vocab()
    doc = Doc(vocab, ["a", "\u200b", ",", "\u200b\n", "b"], [False] * 5)
    vocab["\u200b"].is_space = vocab["\u200b\n"].is_space = True
    assert "# text = a, b\n" in WRITERS["conllu"].formatter([doc], [Passage(doc.text)])


def test_a_pipeline_without_components():
    rows = write(spacy.blank("xx"), "conllu", [Passage("jó")]).splitlines()
    assert rows[2] == "1\tjó" + "\t_" * 8


def test_a_record_past_max_length_stays_one_record(nlp, monkeypatch):
    monkeypatch.setattr(nlp, "max_length", 70)
    text = "Kiss Anna Szegeden lakik. " * 20
    fields = {"id": 2**70, "entities": "mine", "input_entities": "also mine"}
    record = json.loads(write(nlp, "jsonl", [Passage(text, fields=fields)]))
    assert len(record["sentences"]) == 20
    assert record["entities"][-1] == {"text": "Szegeden", "start": 504, "end": 512, "label": "LOC"}
    kept = [record[name] for name in ("id", "input_input_entities", "input_entities")]
    assert kept == [2**70, "mine", "also mine"]


def test_docbin_round_trip(nlp):
    passages = [Passage("Kiss Anna  alszik.", fields={"id": 2**70}), Passage("")]
    docs = list(DocBin().from_bytes(write(nlp, "docbin", passages)).get_docs(spacy.Vocab()))
    assert [doc.to_json() for doc in docs[:1]] == [nlp(passages[0].text).to_json()]
    assert json.loads(docs[0].user_data["meta"]) == {"id": 2**70}
    assert len(docs[1]) == 0


def test_html_keeps_text_as_text(nlp):
    attack = "<script>alert('&amp;')</script>"
    doc = Doc(
        nlp.vocab,
        words=[attack, "b"],
        lemmas=[attack, "b"],
        heads=[1, 1],
        deps=[attack, "ROOT"],
        ents=[f"B-{attack}", "O"],
    )
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = lambda data: texts.append(data.strip())
    parser.feed(WRITERS["html"].formatter([doc], [Passage(doc.text)]))
    assert "script" not in tags
    assert texts.count(attack) == 5  # Entity, its label, word, lemma and relation.


def test_table(nlp):
    assert write(nlp, "table", [Passage("Szegeden \x1b中")]).splitlines() == [
        "#  Word      Lemma     POS    Head  Relation  Entity  Features",
        "1  Szegeden  szegeden  PROPN  0     ROOT      B-LOC",
        "2  \\x1b中    \\x1b中    NOUN   1     nmod:att",
        "",
    ]
