import os
import random
from pathlib import Path

import pytest

from spacy_hudep.corpora.dictionary import Dictionary
from spacy_hudep.hungarian.tagset import split

pytestmark = pytest.mark.skipif("HUDEP_MIRROR" not in os.environ, reason="needs the dictionary")


@pytest.fixture(scope="module")
def dictionary():
    return Dictionary(Path(os.environ["HUDEP_MIRROR"]))


@pytest.mark.parametrize(
    ("form", "lemma", "upos", "values"),
    [
        ("tavaidon", "tó", "NOUN", "Sup Plur Sing 2"),
        ("hidat", "híd", "NOUN", "Acc Sing"),
        ("kertetekéi", "kert", "NOUN", "Nom Sing Plur Plur 2"),
        ("unokáidéknál", "unoka", "NOUN", "Ade Plur Sing 2"),
        ("szomszédodék", "szomszéd", "NOUN", "Nom Plur Sing 2"),
        ("málnabokrokon", "málnabokor", "NOUN", "Sup Plur"),
        ("Scott-tal", "Scott", "PROPN", "Ins Sing"),
        ("legolvashatóbban", "olvasható", "ADJ", "Ess Sup Sing"),
        ("kiásandó", "kiásandó", "ADJ", "Nom Sing PartFut"),
        ("megehetnétek", "megeszik", "VERB", "Def Cnd,Pot Plur 2 Pres Fin Act"),
        ("vártalak", "vár", "VERB", "2 Ind Sing 1 Past Fin Act"),
        ("aludnod", "alszik", "VERB", "Sing 2 Inf Act"),
        ("ötszázhuszonhárommal", "ötszázhuszonhárom", "NUM", "Ins Sing Card"),
        ("tőletek", "tőle", "PRON", "Abl Plur 2 Prs"),
        ("arról", "az", "PRON", "Del Sing 3 Dem"),
    ],
)
def test_analyses(dictionary, form, lemma, upos, values):
    found = [
        (one.lemma, one.upos, " ".join(f.partition("=")[2] for f in one.feats.split("|")))
        for one in dictionary.analyses(form)
    ]
    assert (lemma, upos, values) in found


def test_misspelled_and_unknown_words_have_no_analysis(dictionary):
    assert not any(
        map(dictionary.analyses, ["asztalben", "tukorben", "miskolcra", "xyzházban", ""])
    )


def test_paradigms_are_whole(dictionary):
    def forms(lemma, upos):
        return {one.form for one in dictionary.paradigm(lemma, upos)}

    assert {"kezem", "kézzel", "kezeitekéivel"} <= forms("kéz", "NOUN")
    assert {"futásunkból", "legszebben", "OTP-nél", "elvinnélek"} <= (
        forms("futás", "NOUN") | forms("szép", "ADJ") | forms("OTP", "PROPN")
    ) | forms("elvisz", "VERB")
    assert "kezemék" not in forms("kéz", "NOUN")
    assert "húgomék" in {one.form for one in dictionary.paradigm("húg", "NOUN", rare=True)}
    finite = {one.feats for one in dictionary.paradigm("kér", "VERB") if "=Fin" in one.feats}
    assert len(finite) == 8 * 13
    assert all(split(feats + "|POS=VERB")[1] for feats in finite)


@pytest.mark.parametrize("upos", ["NOUN", "VERB", "ADJ"])
def test_generated_forms_are_analysed_as_they_were_made(dictionary, upos):
    generator = random.Random(0)
    for lemma in generator.sample([*filter(str.islower, dictionary.lemmas(upos))], 20):
        paradigm = dictionary.paradigm(lemma, upos)
        for one in generator.sample(paradigm, min(len(paradigm), 20)):
            assert one in dictionary.analyses(one.form)
