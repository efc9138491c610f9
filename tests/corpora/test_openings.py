from spacy_hudep.corpora.openings import cut_openings
from spacy_hudep.corpora.sentences import Sentence, Stretch

WORDS = ["Tegnap", "felhívtam", "Kis", "Pétert", "a", "Malom", "udvarán", ",", "de", "hiába", "."]
NAMES = [Stretch(2, 4, "PER"), Stretch(5, 6, "LOC")]
SENTENCE = Sentence("", "", WORDS, [True] * len(WORDS), entities=NAMES)


def test_the_word_before_a_name_opens_a_sentence_and_names_stay_whole():
    openings = list(cut_openings([SENTENCE] * 300))
    firsts = [opening.words[0] for opening in openings]
    assert firsts.count("Felhívtam") == 300
    assert set(firsts) == {"Felhívtam", "Udvarán", "De", "Hiába"}
    for opening in openings:
        names = [" ".join(opening.words[start:end]) for start, end, _ in opening.entities]
        assert names == [name for name in ("Kis Pétert", "Malom") if name in opening.text]
        assert "Kis Pétert" in names or opening.words[0] != "Felhívtam"
        assert opening.text[-1] in ".!?" and "," not in opening.words and opening.tree is None
    assert openings == list(cut_openings([SENTENCE] * 300))
