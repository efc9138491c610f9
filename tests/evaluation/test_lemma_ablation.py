import json

import spacy
from spacy.tokens import Doc, DocBin

from spacy_hudep.evaluation.lemma_ablation import ablate


def test_each_variant_is_trained_and_scored_on_predicted_tags(tmp_path):
    nlp = spacy.blank("hu")
    nlp.add_pipe("attribute_ruler").add([[{}]], {"POS": "NOUN"})
    nlp.to_disk(tmp_path / "tagger")
    corpora = {
        "treebank": {"kertben": "kert", "gépben": "gép"},
        "more": {"lovak": "ló"},
        "test": {"Zsebben": "zseb", "lovak": "ló"},
    }
    for name, lemmas in corpora.items():
        doc = Doc(nlp.vocab, list(lemmas), lemmas=list(lemmas.values()), pos=["NOUN"] * len(lemmas))
        DocBin(docs=[doc]).to_disk(tmp_path / f"{name}.spacy")
    treebank, more, test = (tmp_path / f"{name}.spacy" for name in corpora)
    ablate(str(tmp_path / "tagger"), treebank, test, tmp_path / "out" / "scores.json", more)

    scores = json.loads((tmp_path / "out" / "scores.json").read_text())
    assert scores["treebank"]["paper"] == {
        "all": 50,
        "no_mask_digits": 50,
        "no_lowercase_initial": 0,
        "no_most_frequent": 50,
    }
    assert scores["with_corpus"]["paper"]["all"] == 100
    assert len(scores["with_corpus"]["full"]) == 10
