import pytest

from spacy_hudep.corpora.lemma_conventions import lemma_by_tag, treebank_lemma


@pytest.mark.parametrize(
    ("form", "lemma", "upos", "xpos", "wanted"),
    [
        ("bokrok", "bokor", "NOUN", "[/N][Pl][Nom]", "bokor"),
        ("ihatunk", "iszik", "VERB", "[/V][_Mod/V][Prs.NDef.1Pl]", "iszik"),
        ("cselekedtek", "cselekszik", "VERB", "[/V][Pst.NDef.3Pl]", "cselekedik"),
        ("cselekszem", "cselekszik", "VERB", "[/V][Prs.NDef.1Sg]", "cselekszik"),
        ("lehetne", "van", "VERB", "[/V][_Mod/V][Cond.NDef.3Sg]", "lesz"),
        ("Nevetve", "Nevetve", "ADV", "[/V][_AdvPtcp/Adv]", "nevetve"),
        ("látván", "lát", "ADV", "[/V][_AdvPerfPtcp/Adv]", "látván"),
        ("falubeli", "falu", "ADJ", "[/N][_Adjz_Loc:beli/Adj][Nom]", "falubeli"),
        ("kisebbet", "kicsi", "ADJ", "[/Adj][_Comp/Adj][Acc]", "kis"),
        ("többel", "sok", "NUM", "[/Num][_Comp/Num][Ins]", "több"),
        ("magadat", "te", "PRON", "[/N|Pro][2Sg][Acc]", "maga"),
        ("1867.", "1867", "ADJ", "[/Num|Digit][_Ord/Adj][Nom][]", "1867."),
        ("XIV.", "XIV", "ADJ", "[/Num|Roman][_Ord/Adj][Nom][]", "14."),
        ("9-én", "9", "NOUN", "[/Num|Digit][_OrdDate/N][Supe]", "9."),
        ("8%-ot", "8", "NOUN", "[/N][Acc]", "8%"),
        ("Alma-", "alma", "NOUN", "[/N][Nom][Hyph:Hyph]", "alma-"),
        ("—", "–", "PUNCT", "[Hyph:Dash]", "—"),
        ("Annával", "Anna", "PROPN", "[/N][Ins]", "Anna"),
        ("Patak", "patak", "PROPN", "[/N][Nom]", "Patak"),
        ("Hegyek", "Hegy", "PROPN", "[/N]", None),
        ("kertjében", "kertjében", "NOUN", "[/N]", None),
        ("hüvös", "hűvös", "ADJ", "[/Adj][Nom]", None),
        ("javára", "javára", "ADP", "[/Post|(Poss)]", None),
        ("elvileg", "elvileg", "ADV", "[/Adv]", None),
    ],
)
def test_treebank_lemma(form, lemma, upos, xpos, wanted):
    assert treebank_lemma(form, lemma, upos, xpos, lemma) == wanted


@pytest.mark.parametrize(
    ("form", "upos", "feats", "wanted"),
    [
        ("Tegnap", "ADV", "_", "tegnap"),
        ("hatvanszor", "ADV", "_", "hatvan"),
        ("legkorábban", "ADV", "Degree=Sup", "korán"),
        ("írott", "ADJ", "Case=Nom|Number=Sing|VerbForm=PartPast", "írott"),
        ("írottat", "ADJ", "Case=Acc|Number=Sing|VerbForm=PartPast", None),
        ("kertben", "NOUN", "Case=Ine|Number=Sing", None),
    ],
)
def test_lemmas_that_the_tag_decides(form, upos, feats, wanted):
    assert lemma_by_tag(form, upos, feats) == wanted
