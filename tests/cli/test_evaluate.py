import json
from pathlib import Path

from tests.stand_in import table

GOLD = table(
    "1 Anna Anna PROPN _ _ 2 nsubj _ _",
    "2 megnéz meg+néz VERB _ _ 0 root _ SpaceAfter=No",
    "3 ? ? PUNCT _ _ 2 punct _ _",
    "4 Mit mi PRON _ _ 3 nmod:obl _ _",
)


def test_scores_from_gold_tokens(hudep):
    Path("gold.conllu").write_text(GOLD, "utf-8")
    report = json.loads(hudep("evaluate", "gold.conllu", "--gold-tokens", "--json"))
    assert {name: row["f1"] for name, row in report["scores"].items()} == {
        **dict.fromkeys(["Tokens", "Sentences", "Words", "UFeats"], 100),
        **{"UPOS": 50, "Lemmas": 25, "Lemmas without +": 50, "UAS": 50, "LAS": 25},
    }


def test_the_table_names_the_metric_and_what_is_missing(hudep):
    Path("gold.conllu").write_text(GOLD.replace("2\tpunct", "_\t_"), "utf-8")
    lines = hudep("evaluate", "gold.conllu").splitlines()
    assert lines[0].startswith("CoNLL 2018 metrics on 4 words, from raw text")
    assert lines[4].split() == ["Sentences", "0.00", "0.00", "0.00"]
    assert lines[-1].endswith("UAS, LAS")


def test_bad_files(hudep):
    Path("gold.conllu").write_text(GOLD.replace("0\troot", "1\troot"), "utf-8")
    assert hudep("evaluate", "gold.conllu").startswith("hudep: gold.conllu:1: word 1 is part of")
    Path("gold.conllu").write_text("\n")
    assert hudep("evaluate", "gold.conllu") == "hudep: gold.conllu: has no sentences"
