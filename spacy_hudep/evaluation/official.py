"""The project's reported scores: the official `udeval` on the treebank, and NerKor by genre.

`udtools` is under the GPL and needed only here, so nothing else in the package imports this.
"""

import io
import json
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

import numpy
import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc
from udtools import udeval

from ..annotations.copies import bare_copy
from ..annotations.docbins import find_docbins, read_docbins
from ..formats.annotate import annotate
from ..formats.conllu_reader import set_sentence_starts
from ..formats.conllu_writer import format_conllu
from ..formats.lines import read_lines
from ..formats.passages import read_text
from .scores import SENTENCES_PER_DOCUMENT, Counts

METRICS = ("Tokens", "Sentences", "Words", "UPOS", "UFeats", "Lemmas", "UAS", "LAS", "MLAS", "BLEX")
RESAMPLES = 2000

Report = dict[str, Any]


def summarize(documents: Sequence[Counts]) -> Report:
    """F1 over all documents, with the middle 95% of its values over resampled documents."""
    table = numpy.array([(2 * c.correct, c.predicted + c.gold) for c in documents])
    generator = numpy.random.default_rng(0)
    sums = numpy.array([generator.choice(table, len(table)).sum(0) for _ in range(RESAMPLES)])
    interval = numpy.percentile(100 * sums[:, 0] / sums[:, 1].clip(min=1), [2.5, 97.5])
    score = sum(documents, Counts()).percentages["f1"]
    return {"score": round(score, 2), "interval": interval.round(2).tolist()}


def score_treebank(gold: str, predicted: str) -> Report:
    """`udeval`'s F1 scores for the contents of two CoNLL-U files."""
    documents = [
        udeval.evaluate(_load(gold_part), _load(predicted_part))
        for gold_part, predicted_part in _split_documents(gold, predicted)
    ]
    return {
        name: summarize(
            [Counts(d[name].correct, d[name].system_total, d[name].gold_total) for d in documents]
        )
        for name in METRICS
    }


def _load(conllu: str) -> Any:
    return udeval.load_conllu(io.StringIO(conllu), "", {})


def _split_documents(gold: str, predicted: str) -> Iterator[tuple[str, str]]:
    """Ten gold sentences at a time, or a multiple where a predicted sentence runs across.

    No arc or sentence then spans two parts, so the parts' counts add up to the whole file's.
    """
    gold_blocks, predicted_blocks = (
        [block + "\n\n" for block in conllu.strip("\n").split("\n\n")]
        for conllu in (gold, predicted)
    )
    gold_ends, predicted_ends = (
        list(accumulate(len(_load(block).characters) for block in blocks))
        for blocks in (gold_blocks, predicted_blocks)
    )
    predicted_count = {end: count for count, end in enumerate(predicted_ends, 1)}
    gold_first = predicted_first = 0
    for count in range(SENTENCES_PER_DOCUMENT, len(gold_blocks), SENTENCES_PER_DOCUMENT):
        if other := predicted_count.get(gold_ends[count - 1]):
            yield (
                "".join(gold_blocks[gold_first:count]),
                "".join(predicted_blocks[predicted_first:other]),
            )
            gold_first, predicted_first = count, other
    yield "".join(gold_blocks[gold_first:]), "".join(predicted_blocks[predicted_first:])


def score_nerkor(nlp: Language, folder: Path) -> Report:
    """Entity F1 and lemma accuracy from gold tokens and sentences, by genre and overall."""
    genres = {path.stem: list(_count_nerkor(nlp, path)) for path in find_docbins(folder)}
    genres["all"] = [document for documents in genres.values() for document in documents]
    return {
        genre: {name: summarize([counts[name] for counts in documents]) for name in documents[0]}
        for genre, documents in genres.items()
    }


def _count_nerkor(nlp: Language, path: Path) -> Iterator[dict[str, Counts]]:
    references = list(read_docbins(path, nlp.vocab))
    inputs = map(_bare_sentences, references)
    for gold, doc in zip(references, nlp.pipe(inputs), strict=True):
        wanted, found = ({(e.start, e.end, e.label_) for e in d.ents} for d in (gold, doc))
        lemmas = [a.lemma == b.lemma for a, b in zip(gold, doc, strict=True) if a.lemma]
        yield {
            "NER": Counts(len(wanted & found), len(found), len(wanted)),
            "Lemmas": Counts(sum(lemmas), len(lemmas), len(lemmas)),
        }


def _bare_sentences(gold: Doc) -> Doc:
    return set_sentence_starts(bare_copy(gold), gold.to_array("SENT_START") == 1)


def main(
    model: Annotated[str, typer.Argument(help="A pipeline, or its output as a .conllu file.")],
    output: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    gold: Annotated[Path | None, typer.Option(help="Gold trees, lemmas without `+`.")] = None,
    unedited: Annotated[Path | None, typer.Option(help="The same as published.")] = None,
    text: Annotated[Path | None, typer.Option(help="Their text; by default GOLD's .txt.")] = None,
    nerkor: Annotated[Path | None, typer.Option(help="A folder of <genre>.spacy files.")] = None,
) -> None:
    """Write scores with 95% bootstrap intervals over documents."""
    nlp = None if model.endswith(".conllu") else spacy.load(model)
    report: Report = {}
    if gold:
        if nlp:
            passages = list(read_text(read_lines(text or gold.with_suffix(".txt"))))
            predicted = format_conllu(annotate(nlp, passages), passages)
        else:
            predicted = Path(model).read_text("utf-8")
        report["ud"] = score_treebank(gold.read_text("utf-8"), predicted)
        if unedited:
            scores = score_treebank(unedited.read_text("utf-8"), predicted)
            report["ud"]["Lemmas, unedited"] = scores["Lemmas"]
    if nerkor:
        if not nlp:
            raise typer.BadParameter("NerKor is scored with a pipeline, not a .conllu file.")
        report["nerkor"] = score_nerkor(nlp, nerkor)
    if not report:
        raise typer.BadParameter("Give --gold, --nerkor or both.")
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(report, indent=2) + "\n", "utf-8")
    for title, scores in {"ud": report.get("ud", {}), **report.get("nerkor", {})}.items():
        for name, entry in scores.items():
            print(f"{title:10} {name:17} {entry['score']:6.2f}  {entry['interval']}")


if __name__ == "__main__":
    typer.run(main)
