import spacy

from spacy_hudep.annotations.batch import Batch
from spacy_hudep.annotations.layout import N_KINDS, read_layout

nlp = spacy.blank("hu", config={"nlp.tokenizer": {"@tokenizers": "spacy_hudep.Tokenizer.v1"}})
AFTER_RECORD, BEFORE_RECORD, WRAPPED, TAB, RUNS_ON = 1, 2, 4, 8, 16


def layouts(text):
    doc = nlp(text)
    words = [token.text for token in doc if not token.is_space]
    return dict(zip(words, read_layout(Batch([doc]))[0].tolist(), strict=True))


def test_records_and_tabs_are_hinted_at():
    found = layouts("Egy jó hosszú bevezető sor\nNév: Anna\nKor\t12\nVége\nItt")
    assert {word: layout // N_KINDS for word, layout in found.items() if layout >= N_KINDS} == {
        "Név": BEFORE_RECORD,
        "Kor": AFTER_RECORD + BEFORE_RECORD,
        "12": TAB,
        "Vége": AFTER_RECORD,
    }


def test_a_broken_word_ends_a_line_too():
    rest = "\nmind egy szálig ott\nvoltak"
    broken = layouts("a tegnapi nagy tanács-\nülésen a megyéből" + rest)
    whole = layouts("a tegnapi nagy tanácsi\nüléseken a megyéből" + rest)
    assert (broken["mind"], broken["voltak"]) == (whole["mind"], whole["voltak"])
    assert broken["mind"] // N_KINDS == WRAPPED + RUNS_ON
