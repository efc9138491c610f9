import pickle

import pytest
import spacy
from spacy.util import registry

from spacy_hudep.formats.conllu_reader import read_docs, read_sentences
from spacy_hudep.formats.lines import InputError
from tests.stand_in import table

CLEAN = table(
    "# sent_id = 1",
    "1 Anna Anna PROPN _ Case=Nom 2 nsubj _ _",
    "2 alszik alszik VERB V _ 0 root _ SpaceAfter=No",
    "3 . _ PUNCT _ _ 2 punct _ _",
    "",
    "1-2 Ottvan _ _ _ _ _ _ _ SpaceAfter=No",
    "1 Ott ott ADV _ _ 2 advmod:locy _ _",
    "2 van van VERB _ _ 0 root _ _",
    "2.1 ő ő PRON _ _ _ _ 2:nsubj _",
    "3 _ _ _ _ _ _ _ _ _",
    "",
)


def annotation(path, **settings):
    return [
        [
            (t.text_with_ws, t.lemma_, t.pos_, t.tag_, t.has_morph() and str(t.morph))
            + (t.head.i, t.dep_, t.is_sent_start)
            for t in doc
        ]
        for doc in read_docs(path, spacy.blank("xx").vocab, **settings)
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "\n\n" + CLEAN.replace("\n\n", "\n \n\t\n\n"),
        CLEAN.rstrip(),
    ],
    ids=["clean", "mark", "crlf", "blank lines", "no last line"],
)
def test_gold_annotation(tmp_path, text):
    (path := tmp_path / "gold.conllu").write_bytes(text.encode())
    assert annotation(path) == [
        [
            ("Anna ", "Anna", "PROPN", "PROPN", "Case=Nom", 1, "nsubj", True),
            ("alszik", "alszik", "VERB", "V", "", 1, "ROOT", False),
            (". ", "", "PUNCT", "PUNCT", "", 1, "punct", False),
            ("Ott", "ott", "ADV", "ADV", "", 4, "advmod:locy", True),
            ("van", "van", "VERB", "VERB", "", 4, "ROOT", False),
            ("_ ", "_", "", "", False, 5, "", False),
        ]
    ]
    assert [len(doc) for doc in annotation(path, sentences_per_doc=1)] == [3, 3]
    assert [sentence.text for sentence in read_sentences(path)] == ["Anna alszik.", "Ottvan_"]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("2\tnsubj\t_\t_", "2\tnsubj", ":2: expected 10 tab-separated columns, found 8"),
        ("2\tnsubj", "4\tnsubj", ":2: head 4 is outside"),
        ("2\tnsubj", "-1\tnsubj", ":2: head -1 is outside"),
        ("2\tnsubj", "két\tnsubj", ":2: the head 'két' is not a number"),
        ("2\tnsubj", "1\tnsubj", ":2: word 1 is part of a cycle"),
        ("V\t_\t0", "V\t_\t3", ":3: word 2 is part of a cycle"),
        ("2\tpunct", "0\troot", ":4: a second root"),
        ("3\t.", "4\t.", ":4: expected word ID 3, found 4"),
        ("PROPN", "FN", ":2: 'FN' in the UPOS column"),
        ("Case=Nom", "Nom", ":2: 'Nom' in the FEATS column"),
        ("1-2", "1-4", ":6: the sentence ends before"),
        ("1\tAnna", "1\t", ":2: the FORM column is empty"),
        ("2.1\tő", "2.1\t\udcf5", ":9: byte 0xf5 is not valid utf-8"),
    ],
)
def test_faults_are_located(tmp_path, good, bad, message):
    path = tmp_path / "bad.conllu"
    path.write_bytes(CLEAN.replace(good, bad).encode("utf-8", "surrogateescape"))
    with pytest.raises(InputError) as caught:
        annotation(path)
    assert str(pickle.loads(pickle.dumps(caught.value))).startswith(f"{path}{message}")


def test_training_reader(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.conllu").write_text(CLEAN, "utf-8")
    create = registry.readers.get("spacy_hudep.ConlluCorpus.v1")
    nlp = spacy.blank("hu")
    (example,) = create(tmp_path / "a.conllu")(nlp)
    assert example.predicted.text == example.reference.text
    assert example.get_aligned("DEP", as_string=True)[:3] == ["nsubj", "ROOT", "punct"]
    assert not example.predicted.has_annotation("POS")
    assert len(list(create(tmp_path, sentences_per_doc=1)(nlp))) == 4
    assert len(list(create(tmp_path, sentences_per_doc=1, limit=3)(nlp))) == 3
