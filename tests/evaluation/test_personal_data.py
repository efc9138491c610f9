import spacy

from spacy_hudep.corpora.documents import read_documents
from spacy_hudep.evaluation.personal_data import score_personal_data


def test_scores(tmp_path):
    text = "Itt {PER Pirx Xaver} és {PER Zubor} járt ma, TAJ: {TAJ 123 456 789}."
    (tmp_path / "a.txt").write_text(f"=== note\n{text}\n", "utf-8")
    nlp = spacy.blank("hu")
    patterns = [{"label": "PER", "pattern": word} for word in ("Pirx", "Zubor", "járt")]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("hudep_personal_data")
    assert score_personal_data(nlp, read_documents(tmp_path)) == {
        "Covered: ID": (100, 1),
        "Covered: ID, TAJ": (100, 1),
        "Covered: PER": (50, 2),
        "Other words left alone": (80, 5),
        "People, exact F1 of entities": (40, 2),
        "People, exact F1 of personal spans": (40, 2),
    }
