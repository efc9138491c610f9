"""Our scores and the reporting step, each against the official evaluator on a whole file."""

import io
import json
import random

import pytest
from spacy.tokens import DocBin
from udtools import udeval

from spacy_hudep.evaluation import official
from spacy_hudep.evaluation.scores import Counts, count_matches
from spacy_hudep.formats.conllu_reader import parse_sentences
from tests import stand_in

SYLLABLES = [first + second for first in "bcdfghjklmnprstvz" for second in "aáeéiíoóöőuúüű"]


def random_analysis(seed, multiwords):
    """One fixed text, cut into tokens and sentences and annotated at random."""
    generator = random.Random(seed)
    choose = generator.choice
    rest, lines = list(SYLLABLES), []
    while rest:
        words = []
        for _ in range(choose([2, 3])):
            parts = [rest.pop() for _ in range(min(len(rest), choose([1, 1, 1, 2])))]
            if multiwords and len(parts) == 2 and choose([True, False]):
                lines.append(f"{len(words) + 1}-{len(words) + 2} {''.join(parts)}" + " _" * 8)
            elif parts:
                parts = ["".join(parts)]
            for form in parts:
                head = choose([1, len(words)]) if words else 0
                words.append(form)
                features = choose(["_", "Case=Nom", "Case=Nom|Number[psor]=Sing"])
                label = choose(["obj", "obj:lvc", "obl"]) if head else "root"
                tags = f"{choose([form, 'más', '_'])} {choose(['NOUN', 'ADJ'])} _ {features}"
                lines.append(f"{len(words)} {form} {tags} {head} {label} _ _")
        lines.append("")
    return stand_in.table(*lines)


def udeval_scores(gold, predicted):
    files = (udeval.load_conllu(io.StringIO(text), "", {}) for text in (gold, predicted))
    return udeval.evaluate(*files)


@pytest.mark.parametrize("seed", range(10))
def test_counts_are_those_of_udeval(seed):
    texts = random_analysis(seed, multiwords=True), random_analysis(seed + 100, multiwords=False)
    ours = count_matches(*(list(parse_sentences(enumerate(t.split("\n"), 1), "")) for t in texts))
    theirs = udeval_scores(*texts)
    assert len(ours.keys() & theirs.keys()) == 8
    for name in ours.keys() & theirs.keys():
        score = theirs[name]
        assert ours[name] == Counts(score.correct, score.system_total, score.gold_total), name
    assert 0 < ours["LAS"].correct < ours["UAS"].correct


def test_documents_add_up_to_the_whole_file():
    texts = random_analysis(1, multiwords=False), random_analysis(2, multiwords=False)
    whole = udeval_scores(*texts)
    report = official.score_treebank(*texts)
    for name, entry in report.items():
        assert entry["score"] == pytest.approx(100 * whole[name].f1, abs=0.005)
        assert entry["interval"][0] <= entry["score"] <= entry["interval"][1]
    assert report["LAS"]["interval"][0] < report["LAS"]["interval"][1]


def test_the_interval_matches_the_binomial_one():
    summary = official.summarize([Counts(1, 1, 1), Counts(0, 1, 1)] * 200)
    assert summary["score"] == 50
    assert summary["interval"] == pytest.approx([45.1, 54.9], abs=0.6)


def test_the_report(tmp_path):
    nlp = stand_in.build()
    nlp.to_disk(tmp_path / "model")
    gold = stand_in.table("1 Megnéz megnéz VERB _ _ 0 root _ _", "")
    for name, text in [("a.conllu", gold), ("b.conllu", gold.replace("meg", "meg+"))]:
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "a.txt").write_text("Megnéz", "utf-8")
    right, wrong = nlp("Kiss Anna alszik."), nlp("Szegeden")
    wrong.ents, wrong[0].lemma_ = [], "Szeged"
    DocBin(docs=[right]).to_disk(tmp_path / "news.spacy")
    DocBin(docs=[wrong]).to_disk(tmp_path / "web.spacy")

    paths = [tmp_path / name for name in ("out.json", "a.conllu", "b.conllu")]
    official.main(str(tmp_path / "model"), *paths, nerkor=tmp_path)
    report = json.loads(paths[0].read_text())
    assert [report["ud"][name]["score"] for name in ("Lemmas", "Lemmas, unedited")] == [100, 0]
    genres = report["nerkor"].items()
    assert {genre: [s["NER"]["score"], s["Lemmas"]["score"]] for genre, s in genres} == {
        "news": [100, 100],
        "web": [0, 0],
        "all": [66.67, 80],
    }
