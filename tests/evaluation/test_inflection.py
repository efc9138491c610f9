import json

import spacy

from spacy_hudep.corpora.nerkor import Row
from spacy_hudep.corpora.paradigm_items import ParadigmTest
from spacy_hudep.corpora.paradigms import Paradigms
from spacy_hudep.evaluation.inflection import score_paradigms, score_persons
from tests.corpora.toy_dictionary import PARADIGMS, ToyDictionary

YOUR = "Number=Sing|Number[psor]=Sing|Person[psor]=2"


def pipeline(answers):
    nlp = spacy.blank("xx")
    ruler = nlp.add_pipe("attribute_ruler")
    for form, (lemma, features) in answers.items():
        ruler.add([[{"LOWER": form}]], {"LEMMA": lemma, "MORPH": features})
    return nlp


def test_a_form_counts_only_with_its_lemma_and_all_its_features(tmp_path):
    (tmp_path / "words.json").write_text(json.dumps(PARADIGMS))
    items = list(ParadigmTest(tmp_path / "words.json").items("dev", Paradigms(ToyDictionary())))
    assert (items[0].text, items[0].start) == ("Az ablak Nom.", 3)
    answers = {
        "ablakodban": ("ablak", f"Case=Ine|{YOUR}"),
        "ablakodról": ("ablakod", f"Case=Del|{YOUR}"),
        "ablakodnak": ("ablak", f"Case=Gen|{YOUR}"),
        "ablakod": ("ablak", "Case=Nom|Number=Sing"),
    }
    scores = score_paradigms(pipeline(answers), items)["NOUN back"]
    assert scores == {"lemma": 16.67, "features": 12.5, "both": 8.33, "words": 24}


def test_persons_are_scored_by_nerkors_analyses():
    words = {
        "anyádnak": "[/N][Poss.2Sg][Dat]",
        "házadban": "[/N][Poss.2Sg][Ine]",
        "háza": "[/N][Poss.3Sg][Nom]",
        "futsz": "[/V][Prs.NDef.2Sg]",
        "látlak": "[/V][Prs.1Sg›2]",
    }
    rows = [Row(form, form, "X", xpos, "_", "O", form) for form, xpos in words.items()]
    answers = {"anyádnak": ("", f"Case=Gen|{YOUR}"), "házadban": ("", f"Case=Ill|{YOUR}")}
    assert score_persons(pipeline(answers), [rows]) == {
        "possessors": {"person": 100, "features": 50, "words": 2},
        "verbs": {"person": 0, "features": 0, "words": 1},
    }
