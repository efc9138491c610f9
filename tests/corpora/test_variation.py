"""Looking words up, and putting them into other forms."""

import json
import os
from pathlib import Path

import pytest

from spacy_hudep.corpora import nerkor
from spacy_hudep.corpora.lookup import Lookup
from spacy_hudep.corpora.nerkor import Row
from spacy_hudep.corpora.paradigms import Paradigms
from spacy_hudep.corpora.places import Arc, places_without_tree
from spacy_hudep.corpora.readings import Reader
from spacy_hudep.corpora.sentences import Sentence
from spacy_hudep.corpora.tag_conventions import possible_tags
from spacy_hudep.corpora.variation import Variation
from spacy_hudep.hungarian import tagset
from tests.corpora.toy_dictionary import ToyDictionary

SEEN = [
    *[Row(form, "a", "DET", "[/Det|Art.Def]", "_", "O", "a") for form in ("a", "az")] * 9,
    Row("az", "az", "DET", "[/Det|Pro][Nom]", "_", "O", "az"),
    *[Row("várod", "vár", "VERB", "[/V][Prs.Def.2Sg]", "_", "O", "vár")] * 30,
]


def analyse(text, tree=""):
    words, lookup = text.split(), Lookup(SEEN, ToyDictionary().analyses, Reader({}))
    arcs = [Arc(int(head), label) for head, label in (arc.split("|") for arc in tree.split())]
    return Sentence("", "", words, [True] * len(words), lookup(words, arcs), arcs)


@pytest.mark.parametrize(
    ("text", "tree", "expected"),
    [
        ("vár", "", ["NOUN", "VERB"]),
        ("vár kell", "2|nsubj 0|root", ["NOUN"]),
        ("vár kalapat", "0|root 1|obj", ["VERB"]),
        ("várod", "", ["VERB"]),
        ("várod kell", "2|nsubj 0|root", ["NOUN"]),
        ("ismeretlen", "0|root", []),
    ],
)
def test_the_tree_and_then_the_counts_choose_among_analyses(text, tree, expected):
    assert [reading.tag.upos for reading in analyse(text, tree).readings[0]] == expected


def test_az_is_an_article_unless_one_follows():
    first, second, _ = analyse("az az ablak", "3|det 3|det 0|root").readings
    assert [tag.feats[-3:] for tag, _ in first + second] == ["Dem", "Art"]


def varied(text, tree, excluded=(), seed=0):
    variation = Variation(Paradigms(ToyDictionary()), excluded, seed)
    return list(variation([analyse(text, tree)], 300))


@pytest.mark.parametrize(
    ("text", "tree", "position", "forms"),
    [
        # A subject keeps its number and case, and its verb keeps its person.
        ("a kalap tol", "2|det 3|nsubj 0|root", 1, "kalap kalapom kalapod"),
        ("a kalap tol", "2|det 3|nsubj 0|root", 2, "tol tolna"),
        ("az a kalap tol", "3|det 3|det 4|nsubj 0|root", 2, "kalap"),
        ("tol", "0|root", 0, "tolsz tolna tolnál"),
        # Only an unspoken object can become "you", and a bare one never becomes definite.
        ("Tolja", "0|root", 0, "Tolod Toltam Tollak"),
        ("tolja a kalapat", "0|root 3|det 1|obj", 0, "tolja tolod toltam"),
        ("tol kalapat", "0|root 1|obj", 1, "kalapat"),
        ("kell várni", "0|root 1|xcomp", 1, "várnod"),
    ],
)
def test_words_move_to_the_cells_that_fit_their_place(text, tree, position, forms):
    assert {sentence.words[position] for sentence in varied(text, tree)} == set(forms.split())


def test_an_oblique_takes_other_oblique_cases_with_their_tags():
    arguments = ("kell a kalapban", "0|root 3|det 1|obl")
    sentences = varied(*arguments)
    found = {s.words[2]: s.readings[2][0] for s in sentences}
    assert {reading.tag.feats[5:8] for reading in found.values()} == {"Ine", "Del", "Dat"}
    assert found["kalapokról"] == (("NOUN", "Case=Del|Number=Plur"), "kalap")
    assert sentences == varied(*arguments) != varied(*arguments, seed=1)
    assert not varied(*arguments, excluded={"kalap"})


def test_the_halves_of_the_paradigm_test_share_no_word_or_carrier():
    halves = json.loads((Path(__file__).parents[2] / "data/paradigms.json").read_bytes())
    dev, test = (
        {word for classes in half["words"].values() for word in " ".join(classes.values()).split()}
        | {carrier for carriers in half["carriers"].values() for carrier in carriers}
        for half in halves.values()
    )
    assert len(dev) > 100 and not dev & test


@pytest.mark.skipif(not os.environ.get("HUDEP_MIRROR"), reason="needs the corpora")
def test_converted_tags_round_trip_and_inflected_ones_belong_to_a_paradigm():
    files = nerkor.read_part(Path(os.environ["HUDEP_MIRROR"]), "dev").values()
    words = {w for file in files for s in file for w in zip(s, places_without_tree(s), strict=True)}
    tags = {tag for word in words for tag in possible_tags(*word)}
    assert len(tags) > 500
    for upos, feats in tags:
        features = [*feats.split("|"), f"POS={upos}"]
        frame, values = tagset.split("|".join(features))
        assert set(tagset.join(frame, values).split("|")) == set(features)
        is_single = {"Case=Dis", "Case=Loc", "NumType=Dist", "Poss=Yes"} & set(features)
        is_single = is_single or {"Definite=2", "POS=AUX"} <= set(features)
        assert values or is_single or "Number" not in feats, (upos, feats)
