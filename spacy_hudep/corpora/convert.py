"""Turn the downloaded corpora into the files that training and evaluation read."""

from collections.abc import Iterable
from itertools import chain, groupby
from pathlib import Path

import typer
from spacy.tokens import Doc, DocBin
from spacy.training.converters import conllu_to_docs
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..formats import conllu_reader
from ..formats.files import write_whole
from ..lemmas.words import without_preverb_marker
from . import nerkor, parlamint
from .nerkor_tags import TagConverter

SENTENCES_PER_DOC = 10
FIRST_UNSEEN_YEAR = 2020
PARTS = ("train", "dev", "test")
# Without NORM, which belongs to the vocabulary of the pipeline that loads the file.
_ATTRIBUTES = ["POS", "TAG", "MORPH", "LEMMA", "HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"]


def convert(downloads: Path, output: Path) -> None:
    """Convert the corpora in DOWNLOADS into the folder OUTPUT."""
    convert_treebank(downloads / "UD_Hungarian-Szeged", output / "ud")
    convert_nerkor(downloads / "NYTK-NerKor" / "data", output / "ud", output / "nerkor")
    convert_parlamint(
        downloads / "CLARIN_ParlaMint_HU" / "ParlaMint-HU.TEI.zip", output / "parlamint"
    )
    convert_turkish(downloads / "UD_Turkish-IMST", output / "turkish")


def convert_treebank(source: Path, output: Path) -> None:
    """Write each part as CoNLL-U and Docs, and the held-out parts as raw text too."""
    for part in PARTS:
        lines = (source / f"hu_szeged-ud-{part}.conllu").read_text("utf-8").split("\n")
        write_whole(output / f"{part}.conllu", "\n".join(map(_with_plain_lemma, lines)).encode())
        docs = list(conllu_reader.read_docs(output / f"{part}.conllu", Vocab(), SENTENCES_PER_DOC))
        _write_docs(output / f"{part}.spacy", docs)
        if part != "train":
            text = "\n\n".join(doc.text.rstrip() for doc in docs) + "\n"
            write_whole(output / f"{part}.txt", text.encode())


def _with_plain_lemma(line: str) -> str:
    columns = line.split("\t")
    if len(columns) > 2:
        columns[2] = without_preverb_marker(columns[1], columns[2])
    return "\t".join(columns)


def convert_nerkor(source: Path, treebank: Path, output: Path) -> None:
    """Write a file for each part and genre, in the conventions of the converted treebank."""
    trees = {
        part: [tree.words for tree in conllu_reader.read_sentences(treebank / f"{part}.conllu")]
        for part in PARTS
    }
    files = {
        part: {
            path: nerkor.read_sentences(path)
            for path in sorted((source / folder).glob("*/*.conllup"))
        }
        for part, folder in zip(PARTS, ("train", "devel", "test"), strict=True)
    }
    if not all(files.values()):
        raise FileNotFoundError(f"{source} lacks NerKor's train, devel or test files.")
    held_out = set(map(_fingerprint, trees["dev"] + trees["test"]))
    held_out.update(map(_fingerprint, chain(*files["dev"].values(), *files["test"].values())))
    for sentences in files["train"].values():
        sentences[:] = [rows for rows in sentences if _fingerprint(rows) not in held_out]
    converter = TagConverter(trees["train"])
    converter.drop_rare_tags(chain(*files["train"].values()))
    vocab = Vocab()
    for part in PARTS:
        for genre, paths in groupby(files[part], key=lambda path: path.parent.name):
            docs = (
                nerkor.make_doc(vocab, group, [tag for rows in group for tag in converter(rows)])
                for path in paths
                for group in minibatch(files[part][path], SENTENCES_PER_DOC)
            )
            _write_docs(output / part / f"{genre}.spacy", docs)


def _fingerprint(sentence: Iterable[nerkor.Row | conllu_reader.Row]) -> str:
    """The letters and digits alone, so that case, quotes and tokenization hide no repetition."""
    return "".join(filter(str.isalnum, "".join(row.form for row in sentence))).lower()


def convert_parlamint(archive: Path, output: Path) -> None:
    """Write a paragraph a line, the latest sittings apart so that the benchmark has new text."""
    paragraphs: dict[str, list[str]] = {"train": [], "unseen": []}
    for year, paragraph in parlamint.read_paragraphs(archive):
        paragraphs["train" if year < FIRST_UNSEEN_YEAR else "unseen"].append(paragraph + "\n")
    for part, lines in paragraphs.items():
        write_whole(output / f"{part}.txt", "".join(lines).encode())


def convert_turkish(source: Path, output: Path) -> None:
    """Write what `spacy convert -n 10` would, since that is what a user of the parser has."""
    for part in PARTS:
        text = (source / f"tr_imst-ud-{part}.conllu").read_text("utf-8")
        docs = conllu_to_docs(text, n_sents=SENTENCES_PER_DOC, no_print=True)
        write_whole(output / f"{part}.spacy", DocBin(docs=docs, store_user_data=True).to_bytes())


def _write_docs(path: Path, docs: Iterable[Doc]) -> None:
    write_whole(path, DocBin(_ATTRIBUTES, docs=docs).to_bytes())


if __name__ == "__main__":
    typer.run(convert)
