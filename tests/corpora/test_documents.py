from pathlib import Path

import pytest
import spacy

from spacy_hudep.corpora.documents import read_docs, read_documents
from spacy_hudep.formats.lines import InputError

SAMPLE = """\
=== form
Név: dr. {PER Halmos↵Rita}
Lakcím: {ADDRESS 5000 {LOC Szolnok}, {LOC Nyár utca} 3.}

Itt járt @{PER Ottó}. ¦A száma {TAJ 123 456 788}.
=== results
{ORG Vác}–{ORG Paks} döntetlen
"""


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank(
        "hu", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_hudep.Tokenizer.v1"}}}
    )


def test_docs_have_sentences_entities_and_personal_spans(nlp, tmp_path):
    (tmp_path / "a.txt").write_text(SAMPLE, "utf-8")
    form, results = read_docs(tmp_path, nlp)
    assert [sentence.text.strip() for sentence in form.sents] == [
        "Név: dr. Halmos\nRita",
        "Lakcím: 5000 Szolnok, Nyár utca 3.",
        "Itt járt @Ottó.",
        "A száma 123 456 788.",
    ]
    assert [entity.label_ for entity in form.ents] == ["PER", "LOC", "LOC", "PER"]
    assert [(span.label_, span.id_) for span in form.spans["personal"]] == [
        *[("PER", "PER"), ("ADDRESS", "ADDRESS"), ("PER", "PER"), ("ID", "TAJ")]
    ]
    assert (results[0].text, [token.ent_iob_ for token in results]) == ("Vác–Paks", ["", "O"])


@pytest.mark.parametrize("line", ["{PER Ottó", "Ottó}", "{WHO Ottó}"])
def test_bad_markup_is_reported_with_its_line(tmp_path, line):
    (tmp_path / "a.txt").write_text(f"=== note\nEgy sor.\n{line}\nMég egy.\n", "utf-8")
    with pytest.raises(InputError, match=r"a\.txt:3: "):
        list(read_documents(tmp_path))


@pytest.mark.parametrize("part", ["train", "web", "dev"])
def test_the_committed_documents_are_sound(nlp, part):
    docs = list(read_docs(Path(__file__).parents[2] / "data/documents" / part, nlp))
    assert docs and not any(set(doc.text) & set("{}¦↵") for doc in docs)
