import random

import pytest
from spacy.vocab import Vocab

from spacy_hudep.hungarian.tagset import OPEN_FRAMES, SLOTS, join, slots_of, split
from tests.hungarian.frames import labels_of


def test_a_label_splits_into_its_frame_and_values():
    label = "Case=Ade|Number=Plur|Number[psor]=Sing|Person[psor]=1|POS=NOUN"
    values = {"case": "Case=Ade", "number": "Number=Plur|Number[psor]=Sing|Person[psor]=1"}
    assert split(label) == ("POS=NOUN +case +number +owned", {**values, "owned": ""})
    assert split("|".join(reversed(label.split("|")))) == split(label)


@pytest.mark.parametrize("frame", OPEN_FRAMES)
def test_every_label_of_a_frame_comes_back_to_it_in_spacys_order(frame):
    labels = labels_of(frame)
    assert len(set(labels)) == len(labels) > 1
    vocab = Vocab()
    for label in random.Random(0).choices(labels, k=40):
        found, values = split(label)
        assert found == frame and join(found, values) == label
        assert all(values[slot] in SLOTS[slot] for slot in slots_of(frame))
        features = label.rpartition("|POS=")[0]
        assert vocab.strings[vocab.morphology.add(features)] == features


@pytest.mark.parametrize(
    "label",
    [
        "",
        "POS=NOUN",
        "PronType=Neg|POS=ADV",
        "Case=Nom|Gender=Fem|Number=Sing|POS=NOUN",
        "Case=Nom|Number=Sing|Person[psor]=1|POS=NOUN",
        "Case=Dis|Number=Sing|POS=NOUN",
        "Case=Tem|Number=Sing|Person=1|PronType=Prs|POS=PRON",
        "Definite=2|Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin|Voice=Act|POS=VERB",
        "Definite=Ind|Mood=Imp|Number=Sing|Person=3|Tense=Past|VerbForm=Fin|Voice=Act|POS=VERB",
    ],
)
def test_a_label_outside_the_paradigms_is_a_frame_by_itself(label):
    assert split(label) == (label, {})
    assert labels_of(label) == [label]
