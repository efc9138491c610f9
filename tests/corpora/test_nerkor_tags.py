import pytest

from spacy_hudep.corpora.nerkor import Row, Tag
from spacy_hudep.corpora.nerkor_tags import TagConverter
from spacy_hudep.formats import conllu_reader

FINITE = "Definite=Ind|Mood=Ind|Number=Sing|Person={}|Tense=Pres|VerbForm=Fin|Voice=Act"
POSSESSED = "Number=Sing|Number[psor]=Sing|Person[psor]=3"
TREEBANK = [
    ("is", "CCONJ", "_"),
    ("is", "ADV", "_"),
    ("ugyancsak", "CCONJ", "_"),
    ("meg", "PART", "_"),
    ("meg", "CCONJ", "_"),
    ("mára", "ADV", "_"),
]


@pytest.fixture
def convert():
    words = [
        conllu_reader.Row("1", form, form, upos, "_", feats, "0", "root", "_", "_")
        for form, upos, feats in TREEBANK
    ]
    return TagConverter([words])


def rows(text):
    """Words written as `form[analysis]`, or `lemma:form[analysis]`."""
    sentence = []
    for word in text.split():
        spelling, bracket, xpos = word.partition("[")
        lemma, _, form = spelling.rpartition(":")
        lemma = lemma or form
        sentence.append(Row(form, lemma, "X", bracket + xpos, "_", "O", lemma))
    return sentence


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (
            "házaidból[/N][Pl.Poss.2Sg][Ela]",
            "NOUN Case=Ela|Number=Plur|Number[psor]=Sing|Person[psor]=2",
        ),
        ("tanárként[/N][EssFor:ként]", "NOUN Case=Abs|Number=Sing"),
        ("futsz[/V][Prs.NDef.2Sg]", "VERB " + FINITE.format(2)),
        (
            "futhatnál[/V][_Mod/V][Cond.NDef.2Sg]",
            "VERB " + FINITE.format(2).replace("Mood=Ind", "Mood=Cnd,Pot"),
        ),
        ("gyors:gyorsan[/Adj][_Manner/Adv]", "ADJ Case=Ess|Degree=Pos|Number=Sing"),
        ("2,5[/Num|Digit][Nom]", "NUM Case=Nom|Number=Sing|NumType=Frac"),
        ("3-án[/Num|Digit][_OrdDate/N][Supe]", "NOUN Case=Sup|" + POSSESSED),
        ("minket[/N|Pro][1][Acc]", "PRON Case=Acc|Number=Plur|Person=1|PronType=Prs"),
        ("melletted[/Post][2Sg]", "PRON Case=Nom|Number=Sing|Person=2|PronType=Prs"),
        ("ahová[/Adv|Pro|Rel]", "ADV PronType=Rel"),
        ("–[Hyph:Dash]", "PUNCT _"),
        ("ugyancsak[/Adv]", "CCONJ _"),
        ("meg[/Prev]", "PART _"),
        ("meg[/Cnj]", "CCONJ _"),
    ],
)
def test_words_get_the_treebanks_tags(convert, word, expected):
    assert convert(rows(word)) == [Tag(*expected.split())]


@pytest.mark.parametrize(
    "word",
    [
        "is[/Adv]",
        "mára[/N][Subl]",
        "van:volt[/V][Pst.NDef.3Sg]",
        "futó[/V][_ImpfPtcp/Adj][Nom]",
        "elmúlt[/Adj][Nom]",
        "sok[/Num][Nom]",
        "oktat[/V][Prs.NDef.3Sg]",
        "ház[/N][Nm]",
    ],
)
def test_doubtful_words_get_none(convert, word):
    assert convert(rows(word)) == [None]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("fiúnak[/N][Dat] ad[/V][Prs.NDef.3Sg]", "Case=Dat|Number=Sing"),
        ("fiúnak[/N][Dat] a[/Det|Art.Def] háza[/N][Poss.3Sg][Nom]", "Case=Gen|Number=Sing"),
        ("fiúnak[/N][Dat] kell[/V][Prs.NDef.3Sg] háza[/N][Poss.3Sg][Nom]", None),
    ],
)
def test_dative_and_genitive_are_told_apart_only_when_clear(convert, sentence, expected):
    assert convert(rows(sentence))[0] == (expected and Tag("NOUN", expected))


@pytest.mark.parametrize(("before", "upos"), [("éhes[/Adj][Nom]", "AUX"), ("itt[/Adv]", "VERB")])
def test_the_copula_is_found_outside_the_third_person(convert, before, upos):
    tags = convert(rows(f"{before} van:vagy[/V][Prs.NDef.2Sg]"))
    assert tags[1] == Tag(upos, FINITE.format(2))


@pytest.mark.parametrize(("before", "upos"), [("március", None), ("a", "ADJ")])
def test_an_ordinal_is_an_adjective_unless_it_is_a_day(convert, before, upos):
    tag = convert(rows(f"{before}[/X] 15.[/Num|Digit][_Ord/Adj][Nom][]"))[1]
    assert (tag and tag.upos) == upos


def test_a_name_is_tagged_only_if_both_layers_agree(convert):
    name = Row("Egerben", "Eger", "PROPN", "[/N][Ine]", "Case=Ine|Number=Sing", "B-LOC", "Eger")
    disputed = name._replace(feats="Case=Sup|Number=Sing")
    assert convert([name, disputed]) == [Tag("PROPN", "Case=Ine|Number=Sing"), None]


def test_rare_tags_are_dropped_unless_the_treebank_has_them(convert):
    sentence = rows("ház[/N][Nom] fa[/N][Nom] házig[/N][Ter] ugyancsak[/Adv]")
    convert.drop_rare_tags([sentence], minimum=2)
    assert [tag and tag.upos for tag in convert(sentence)] == ["NOUN", "NOUN", None, "CCONJ"]
