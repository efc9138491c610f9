from spacy_hudep.corpora.drills import Drills
from spacy_hudep.corpora.paradigms import Paradigms
from tests.corpora.test_variation import analyse
from tests.corpora.toy_dictionary import ToyDictionary

SENTENCES = [
    analyse("Tolja a kalapat", "0|root 3|det 1|obj"),
    analyse("az ablak", "2|det 0|root"),
    analyse("a vár", "2|det 0|root"),
    analyse("a várban", "2|det 0|root"),
]


def drill(excluded=()):
    dictionary = ToyDictionary()
    return list(Drills(dictionary, Paradigms(dictionary), excluded)(SENTENCES, 500))


def labelled(sentences):
    return {
        word: readings[0]
        for sentence in sentences
        for word, readings in zip(sentence.words, sentence.readings, strict=True)
        if readings
    }


def test_any_word_gets_any_form_with_its_tag_and_nothing_else_is_labelled():
    sentences = drill()
    words = labelled(sentences)
    assert words["ablakokról"] == (("NOUN", "Case=Del|Number=Plur"), "ablak")
    assert {"Tollak", "kalapomban", "várodat"} <= set(words) and not {"a", "az"} & set(words)
    assert all(sentence.tree is None and sentence.entities is None for sentence in sentences)
    assert sentences == drill()


def test_forms_that_need_a_sentence_and_excluded_lemmas_are_never_taught():
    words = labelled(drill(excluded={"ablak"}))
    assert not {"vár", "várod", "kalapnak"} & set(words)
    assert {reading.lemma for reading in words.values()} == {"tol", "kalap", "vár"}
