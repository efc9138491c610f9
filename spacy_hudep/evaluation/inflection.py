"""Scores for forms that news seldom has: whole paradigms, and the first and second persons."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, Token

from ..corpora import nerkor
from ..corpora.paradigm_items import Item
from ..corpora.places import Place
from ..corpora.spacing import restore_spaces
from ..corpora.tag_conventions import possible_tags
from ..formats.lines import read_lines

Report = dict[str, dict[str, float]]

# Which words belong to each group by their emMorph analysis, and the features that define it.
_GROUPS = {
    "possessors": (re.compile(r"\[/N\].*Poss\.[12]"), ("Person[psor]=", "Number[psor]=")),
    "verbs": (re.compile(r"\[/V\].*(Def|Inf)\.2(Sg|Pl)\]"), ("Person=", "Number=")),
}


def score_paradigms(nlp: Language, items: Iterable[Item]) -> Report:
    """From raw text, the percentage right in lemma, in all features, and in both."""
    results = defaultdict(list)
    for doc, item in nlp.pipe(((item.text, item) for item in items), as_tuples=True):
        token = [token for token in doc if token.idx <= item.start][-1]
        lemma = token.lemma_ == item.lemma
        features = any(_features(token) == set(feats.split("|")) for feats in item.feats)
        for group in ("all", item.upos, f"{item.upos} {item.stem_class}"):
            results[group].append(
                {"lemma": lemma, "features": features, "both": lemma and features}
            )
    return _percentages(results)


def score_persons(nlp: Language, sentences: Iterable[list[nerkor.Row]]) -> Report:
    """Nouns with a first- or second-person possessor, and verbs in the second person.

    From gold tokens, the percentage right in that person and its number, and in all features.
    The gold features are NerKor's own analysis, for which either case of `-nak` is right.
    """
    results = defaultdict(list)
    chosen = [rows for rows in sentences if any(_groups(rows))]
    for rows, doc in zip(chosen, nlp.pipe(_doc(nlp, rows) for rows in chosen), strict=True):
        for i, group in _groups(rows):
            found, names = _features(doc[i]), _GROUPS[group][1]
            tags = possible_tags(rows[i]._replace(entity="O"), Place())
            if wanted := [set(tag.feats.split("|")) for tag in tags]:
                person = {feature for feature in wanted[0] if feature.startswith(names)}
                results[group].append({"person": person <= found, "features": found in wanted})
    return _percentages(results)


def _groups(rows: list[nerkor.Row]) -> Iterator[tuple[int, str]]:
    for i, row in enumerate(rows):
        yield from ((i, name) for name, (pattern, _) in _GROUPS.items() if pattern.match(row.xpos))


def _doc(nlp: Language, rows: list[nerkor.Row]) -> Doc:
    words = [row.form for row in rows]
    starts = [i == 0 for i in range(len(words))]
    return Doc(nlp.vocab, words=words, spaces=restore_spaces(words), sent_starts=starts)  # type: ignore[arg-type]


def _features(token: Token) -> set[str]:
    return set(str(token.morph).split("|"))


def _percentages(results: dict[str, list[dict[str, bool]]]) -> Report:
    return {
        group: {
            **{name: round(100 * sum(r[name] for r in rows) / len(rows), 2) for name in rows[0]},
            "words": len(rows),
        }
        for group, rows in sorted(results.items())
    }


def main(
    model: str,
    output: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    part: Annotated[str, typer.Option(help="dev or test.")] = "dev",
    corpus: Path = Path("corpus"),
    downloads: Path = Path("assets/downloads"),
) -> None:
    """Score a pipeline on the generated paradigms and on NerKor's first and second persons."""
    lines = read_lines(corpus / "paradigms" / f"{part}.jsonl")
    items = [Item(**json.loads(line)) for _, line in lines]
    sentences = [rows for file in nerkor.read_part(downloads, part).values() for rows in file]
    nlp = spacy.load(model)
    report = {"paradigms": score_paradigms(nlp, items), "nerkor": score_persons(nlp, sentences)}
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(report, indent=2) + "\n", "utf-8")
    for title, groups in report.items():
        for group, scores in groups.items():
            print(f"{title:10} {group:22}", *(f"{name} {value}" for name, value in scores.items()))


if __name__ == "__main__":
    typer.run(main)
