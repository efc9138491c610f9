import pytest

from spacy_hudep.corpora.nerkor import Row
from spacy_hudep.corpora.places import Arc, Place, places_in_tree, places_without_tree
from spacy_hudep.corpora.tag_conventions import possible_tags

FINITE = "Definite=Ind|Mood={}|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin|Voice={}"
POSSESSED = "Number=Sing|Number[psor]=Sing|Person[psor]=3"
PLAIN = "ADJ Case=Nom|Degree=Pos|Number=Sing"
PARTICIPLE = "ADJ Case=Nom|Number=Sing|VerbForm=PartPres"


def row(word):
    """From `form[analysis]` or `lemma:form[analysis]`."""
    spelling, bracket, xpos = word.partition("[")
    lemma, _, form = spelling.rpartition(":")
    return Row(form, lemma or form, "X", bracket + xpos, "_", "O", lemma or form)


def tags(rows, tree=""):
    """Each word's possible tags, between slashes. The tree is written as in the treebank."""
    arcs = [Arc(int(head), label) for head, label in (arc.split("|") for arc in tree.split())]
    places = places_in_tree([r.form for r in rows], arcs) if tree else places_without_tree(rows)
    return [
        " / ".join(map(" ".join, possible_tags(*pair))) for pair in zip(rows, places, strict=True)
    ]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (
            "házaidéból[/N][Pl.Poss.2Sg][AnP][Ela]",
            "NOUN Case=Ela|Number=Plur|Number[psed]=Sing|Number[psor]=Sing|Person[psor]=2",
        ),
        ("sógorék[/N][Fam.Pl][Nom]", "NOUN Case=Nom|Number=Plur"),
        ("tanárként[/N][EssFor:ként]", "NOUN Case=Abs|Number=Sing"),
        ("futhatna[/V][_Mod/V][Cond.NDef.3Sg]", "VERB " + FINITE.format("Cnd,Pot", "Act")),
        ("altat[/V][Prs.NDef.3Sg]", "VERB " + FINITE.format("Ind", "Cau")),
        ("kutat[/V][Prs.NDef.3Sg]", "VERB " + FINITE.format("Ind", "Act")),
        ("gyors:gyorsan[/Adj][_Manner/Adv]", "ADJ Case=Ess|Degree=Pos|Number=Sing"),
        ("elvileg[/Adv]", "ADJ Case=Ess|Degree=Pos|Number=Sing"),
        ("fut:futó[/V][_ImpfPtcp/Adj][Nom]", PARTICIPLE),
        ("olcsó[/Adj][Nom]", PLAIN),
        ("izgató[/Adj][Nom]", f"{PLAIN} / {PARTICIPLE}"),
        ("2,5[/Num|Digit][Nom]", "NUM Case=Nom|Number=Sing|NumType=Frac"),
        ("3-án[/Num|Digit][_OrdDate/N][Supe]", "NOUN Case=Sup|" + POSSESSED),
        ("alapján[/Post|(Poss)]", "NOUN Case=Sup|" + POSSESSED),
        ("mi:minket[/N|Pro][1][Acc]", "PRON Case=Acc|Number=Plur|Person=1|PronType=Prs"),
        ("melletted[/Post][2Sg]", "PRON Case=Nom|Number=Sing|Person=2|PronType=Prs"),
        ("számotokra[/Adv|Pro]", "PRON Case=Nom|Number=Plur|Person=2|PronType=Prs"),
        ("bárki:bárkit[/N|Pro][Acc]", "PRON Case=Acc|Number=Sing|Person=3|PronType=Ind"),
        ("ahová[/Adv|Pro|Rel]", "ADV PronType=Rel"),
        ("sehonnan[/Adv|Pro]", "ADV PronType=Neg"),
        ("–[Hyph:Dash]", "PUNCT _"),
        ("😊", "SYM _"),
        ("ugyancsak[/Adv]", "CCONJ _"),
        ("meg[/Prev]", "PART _"),
        ("meg[/Cnj]", "CCONJ _"),
        ("is[/Adv]", ""),
        ("sok[/Num][Nom]", ""),
    ],
)
def test_a_word_without_a_tree(word, expected):
    assert tags([row(word)]) == [expected]


@pytest.mark.parametrize(
    ("word", "relation", "expected"),
    [
        ("is[/Adv]", "cc", "CCONJ _"),
        ("is[/Adv]", "advmod:mode", "ADV _"),
        ("így[/Cnj]", "advmod:mode", "ADV PronType=Dem"),
        ("persze[/Adv]", "discourse", "INTJ _"),
        ("át[/Prev]", "case", "ADP _"),
        (
            "rád[/N|Pro][Subl][2Sg]",
            "compound:preverb",
            "PRON Case=Sbl|Number=Sing|Person=2|PronType=Prs",
        ),
        ("lesz[/V][Prs.NDef.3Sg]", "cop", "AUX " + FINITE.format("Ind", "Act")),
        ("lesz[/V][Prs.NDef.3Sg]", "root", "VERB " + FINITE.format("Ind", "Act")),
        ("egy[/Num][Nom]", "det", "DET Definite=Ind|PronType=Art"),
        ("egy[/Det|Art.NDef]", "nummod", "NUM Case=Nom|Number=Sing|NumType=Card"),
        ("minden[/N|Pro][Nom]", "det", "DET Definite=Ind|PronType=Tot"),
        ("minden[/Det|Q.NDef]", "nsubj", "PRON Case=Nom|Number=Sing|Person=3|PronType=Tot"),
        ("olyan[/Adj|Pro][Nom]", "amod:att", PLAIN),
        ("este[/N][Nom]", "advmod:tlocy", "ADV _"),
        ("este[/Adv]", "nsubj", "NOUN Case=Nom|Number=Sing"),
    ],
)
def test_the_relation_decides(word, relation, expected):
    assert possible_tags(row(word), Place(relation)) == (tuple(expected.split()),)


@pytest.mark.parametrize(("relation", "case"), [("nmod:att", "Gen"), ("iobj", "Dat")])
def test_a_determiner_and_a_conjunct_share_the_genitive_of_their_phrase(relation, case):
    words = "ez:Ennek[/Det|Pro][Dat] fiúnak[/N][Dat] lánynak[/N][Dat] x"
    found = tags([*map(row, words.split())], f"2|det 4|{relation} 2|conj 0|root")
    assert all(f"Case={case}" in tag and "/" not in tag for tag in found[:3])


@pytest.mark.parametrize(
    ("sentence", "cases"),
    [
        ("fiúnak[/N][Dat] ad[/V][Prs.NDef.3Sg]", ["Dat"]),
        ("fiúnak[/N][Dat] a[/Det|Art.Def] háza[/N][Poss.3Sg][Nom]", ["Gen"]),
        ("fiúnak[/N][Dat] kell[/V][Prs.NDef.3Sg] háza[/N][Poss.3Sg][Nom]", ["Dat", "Gen"]),
    ],
)
def test_without_a_tree_the_genitive_is_told_only_when_clear(sentence, cases):
    expected = " / ".join(f"NOUN Case={case}|Number=Sing" for case in cases)
    assert tags([*map(row, sentence.split())])[0] == expected


def test_an_object_makes_a_participle():
    rows = [*map(row, ["nézőt[/N][Acc]", "izgató[/Adj][Nom]", "film[/N][Nom]"])]
    assert tags(rows, "2|obj 3|amod:att 0|root")[1] == PARTICIPLE


@pytest.mark.parametrize(("before", "upos"), [("március", "NOUN"), ("a", "ADJ")])
def test_an_ordinal_is_an_adjective_unless_it_is_a_day(before, upos):
    assert tags([row(before), row("15.[/Num|Digit][_Ord/Adj][Nom][]")])[1].startswith(upos)


def test_the_words_of_a_name_are_proper_nouns_and_the_last_is_inflected():
    rows = [row("Öreg[/Adj][Nom]"), row("utca:utcában[/N][Ine]")]
    expected = ["PROPN Case=Nom|Number=Sing", "PROPN Case=Ine|Number=Sing"]
    assert tags(rows, "0|root 1|flat:name") == expected
    assert tags([rows[0]._replace(entity="B-LOC"), rows[1]._replace(entity="I-LOC")]) == expected
