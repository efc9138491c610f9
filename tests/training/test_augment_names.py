import spacy
from spacy.tokens import Doc

from spacy_hudep.training.augment_names import NameMaker
from spacy_hudep.training.draft import Draft


def replaced(maker, doc):
    draft = Draft(doc)
    maker(draft)
    return draft.words


def test_only_names_change_and_their_endings_stay():
    words = ["Bodrogvári", "Kertvölgyi", "Tegnap", "Zsombékossal", "beszélt"]
    doc = Doc(
        spacy.blank("hu").vocab,
        words,
        pos=["PROPN", "PROPN", "ADV", "PROPN", "VERB"],
        morphs=["Case=Nom", "Case=Nom", "", "Case=Ins", ""],
        ents=["B-PER", "B-PER", "O", "B-PER", "O"],
    )
    maker = NameMaker(share=1.0, seed=0)
    variants = [replaced(maker, doc) for _ in range(20)]
    assert len({variant[1] for variant in variants}) > 10
    for variant in variants:
        assert (variant[2], variant[4]) == ("Tegnap", "beszélt")
        assert variant[3].endswith("ossal") and variant[3].startswith(("Bo", "Ke"))
    assert replaced(NameMaker(share=0.0, seed=0), doc) == words
