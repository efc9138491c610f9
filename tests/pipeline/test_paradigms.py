import numpy
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_hudep.hungarian import tagset
from spacy_hudep.pipeline.tag_choices import TagChoices
from tests.hungarian.frames import labels_of
from tests.toy import EMBED, train

# A made-up language, in which a word's beginning tells the possessor and its end the case.
CASES = {"nonono": "Nom", "banban": "Ine", "naknak": "Dat", "rarara": "Sbl"}
OWNERS = {
    "kertek": "",
    "lábamm": "|Number[psor]=Sing|Person[psor]=1",
    "várunk": "|Number[psor]=Plur|Person[psor]=1",
}


def test_every_label_of_every_frame_has_its_own_code():
    frames = [*tagset.OPEN_FRAMES[::4], "POS=ADV"]
    tags = TagChoices(frames, paradigms=True)
    labels = [label for frame in frames for label in labels_of(frame)]
    codes = tags.codes(numpy.array([tags.choices(label) for label in labels]))
    assert sorted(codes) == list(range(tags.n_codes))
    assert [tags.label(code) for code in codes.tolist()] == labels


def test_a_combination_that_training_lacked_is_given_and_survives_saving(tmp_path):
    nlp = spacy.blank("hu")
    embed = {**EMBED, "hash_rows": 8192, "feature_dropout": 0.3}
    model = {"@architectures": "spacy_hudep.Tagger.v1", "tok2vec": embed}
    nlp.add_pipe("hudep_morphologizer", config={"model": model, "paradigms": True})
    cells = [(o, c) for o in OWNERS for c in CASES if (o, c) != ("lábamm", "rarara")]
    docs = [
        Doc(
            nlp.vocab,
            [owner + case for owner, case in cells],
            pos=["NOUN"] * len(cells),
            morphs=[f"Case={CASES[case]}|Number=Sing{OWNERS[owner]}" for owner, case in cells],
        )
        for _ in range(3)
    ]
    train(nlp, [Example(nlp.make_doc(doc.text), doc) for doc in docs]).to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    expected = "Case=Sbl|Number=Sing|Number[psor]=Sing|Person[psor]=1"
    for _ in range(2):
        with loaded.memory_zone():
            assert str(loaded("lábammrarara")[0].morph) == expected
    assert loaded.get_pipe("hudep_morphologizer").labels == ("POS=NOUN +case +number +owned",)
