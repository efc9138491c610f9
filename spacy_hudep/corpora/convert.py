"""Turn the downloaded corpora into the files that training and evaluation read."""

import gc
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from spacy.tokens import Doc, DocBin
from spacy.training.converters import conllu_to_docs
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..formats import conllu_reader
from ..formats.files import write_whole
from ..lemmas.words import without_preverb_marker
from . import ontonotes, parlamint, raw_text, tatoeba, wiktionary
from .drills import Drills
from .library import PARTS, Library
from .openings import cut_openings
from .paradigm_items import HALVES, ParadigmTest
from .paradigms import Paradigms
from .sentences import DocMaker, Sentence, format_sentence, runs, write_docs
from .variation import Variation

SENTENCES_PER_DOC, OPENINGS_PER_DOC = 10, 5
# Long enough for a name to recur, since the entity recognizer pools a document's mentions.
WORDS_PER_DOC = 300
FIRST_UNSEEN_YEAR = 2020
# How many varied sentences and how many drills are drawn for each sentence of the treebank.
VARIED_PER_SENTENCE, DRILLS_PER_SENTENCE = 3, 8
_LOOSE_TEXTS = ("husst", "exams")


def convert(
    downloads: Path,
    output: Path,
    data: Annotated[Path, typer.Option(help="The committed labels.")] = Path("data"),
    only: Annotated[str, typer.Option(help="Folders of OUTPUT, with commas between.")] = "",
) -> None:
    """Convert the corpora in DOWNLOADS into the folder OUTPUT."""
    names = only.split(",") if only else list(_STEPS)
    if unknown := set(names) - set(_STEPS):
        raise typer.BadParameter(f"{min(unknown)!r} is not one of {', '.join(_STEPS)}.")
    library = Library(downloads, data)
    for name in names:
        _STEPS[name](library, output / name)


def convert_ud(library: Library, output: Path) -> None:
    """Write each part as CoNLL-U and Docs, and the held-out parts as raw text too."""
    for part in PARTS:
        source = library.downloads / "UD_Hungarian-Szeged" / f"hu_szeged-ud-{part}.conllu"
        lines = source.read_text("utf-8").split("\n")
        write_whole(output / f"{part}.conllu", "\n".join(map(_with_plain_lemma, lines)).encode())
        docs = list(conllu_reader.read_docs(output / f"{part}.conllu", Vocab(), SENTENCES_PER_DOC))
        write_docs(output / f"{part}.spacy", docs)
        if part != "train":
            _write_text(output / f"{part}.txt", docs)


def _with_plain_lemma(line: str) -> str:
    columns = line.split("\t")
    if len(columns) > 2:
        columns[2] = without_preverb_marker(columns[1], columns[2])
    return "\t".join(columns)


def convert_treebank(library: Library, output: Path) -> None:
    """The same for each genre of the model-labelled treebank."""
    make_doc = DocMaker()
    for part in PARTS:
        for genre, sentences in library.treebank(part).items():
            path = output / part / f"{genre}.conllu"
            write_whole(path, "".join(map(format_sentence, sentences)).encode())
            docs = [make_doc(group) for group in minibatch(sentences, SENTENCES_PER_DOC)]
            write_docs(path.with_suffix(".spacy"), docs)
            if part != "train":
                _write_text(path.with_suffix(".txt"), docs)


def convert_nerkor(library: Library, output: Path) -> None:
    """Write a file for each part and genre, and the held-out parts with a Doc a file too."""
    make_doc = DocMaker()
    for part in PARTS:
        for genre, files in groupby(library.nerkor(part), key=lambda file: file[0]):
            texts: list[list[Sentence]] = []
            for _, name, sentences in files:
                sentences = [replace(sentence, tree=None) for sentence in sentences]
                if part == "train":
                    ontonotes.project(library.ontonotes(part).get((genre, name), []), sentences)
                kept = library.kept(part, sentences)
                # A Doc has spans throughout or not at all, so sentences without them go apart.
                texts.append([sentence for sentence in kept if sentence.spans is not None])
                texts.append([sentence for sentence in kept if sentence.spans is None])
            pieces = (run for text in texts for run in runs(text, WORDS_PER_DOC))
            write_docs(output / part / f"{genre}.spacy", map(make_doc, pieces))
            if part != "train":
                whole = map(make_doc, filter(None, texts))
                write_docs(output / "whole" / part / f"{genre}.spacy", whole)


def convert_openings(library: Library, output: Path) -> None:
    """Write NerKor's training sentences from some later word on, in no order."""
    files = (library.kept("train", sentences) for _, _, sentences in library.nerkor("train"))
    openings = list(cut_openings(sentence for file in files for sentence in file))
    Random(0).shuffle(openings)
    write_docs(output / "train.spacy", map(DocMaker(), minibatch(openings, OPENINGS_PER_DOC)))


def convert_tatoeba(library: Library, output: Path) -> None:
    """Write the sentences that have no tree, with the tags and lemmas that are clear without."""
    groups = minibatch(library.everyday(), SENTENCES_PER_DOC)
    write_docs(output / "train.spacy", map(DocMaker(), groups))


def convert_paradigms(library: Library, output: Path) -> None:
    """Write treebank sentences with words in other forms, and both halves of the paradigm test."""
    test, paradigms = ParadigmTest(library.data / "paradigms.json"), Paradigms(library.dictionary)
    for half in HALVES:
        items = (item._asdict() for item in test.items(half, paradigms))
        _write_lines(output / f"{half}.jsonl", (json.dumps(i, ensure_ascii=False) for i in items))
    sentences = [s for genre in library.treebank("train").values() for s in genre]
    varied = Variation(paradigms, test.lemmas)(sentences, VARIED_PER_SENTENCE * len(sentences))
    kept = library.kept("train", list(varied))
    # A Doc has entities throughout or not at all.
    kinds = [[s for s in kept if (s.entities is None) == lacks] for lacks in (False, True)]
    groups = (group for kind in kinds for group in minibatch(kind, SENTENCES_PER_DOC))
    write_docs(output / "train.spacy", map(DocMaker(), groups))
    drills = Drills(library.dictionary, paradigms, test.lemmas)
    groups = minibatch(drills(sentences, DRILLS_PER_SENTENCE * len(sentences)), SENTENCES_PER_DOC)
    write_docs(output / "drills.spacy", map(DocMaker(), groups))


def convert_wiktionary(library: Library, output: Path) -> None:
    """Write a Doc for each inflected form, with its lemma and no tags, for the lemmatizer."""
    path, vocab = library.downloads / wiktionary.FOLDER / wiktionary.TRAINING_FILE, Vocab()
    docs = (Doc(vocab, [form], lemmas=[lemma]) for form, lemma in wiktionary.read_lemmas(path))
    write_docs(output / "train.spacy", docs)


def convert_ontonotes(library: Library, output: Path) -> None:
    """Write a file for each part and genre, in the corpus's own tokens."""
    make_doc = DocMaker()
    for part in PARTS:
        for genre, files in groupby(library.ontonotes(part).items(), key=lambda file: file[0][0]):
            texts = (library.kept(part, sentences) for _, sentences in files)
            pieces = (run for text in texts for run in runs(text, WORDS_PER_DOC))
            write_docs(output / part / f"{genre}.spacy", map(make_doc, pieces))


def convert_parlamint(library: Library, output: Path) -> None:
    """Write a paragraph a line, the latest sittings apart so that the benchmark has new text."""
    archive = library.downloads / "CLARIN_ParlaMint_HU" / "ParlaMint-HU.TEI.zip"
    dated = list(parlamint.read_paragraphs(archive))
    early = (paragraph for year, paragraph in dated if year < FIRST_UNSEEN_YEAR)
    _write_lines(output / "train.txt", (raw_text.without(library.held_out, p) for p in early))
    _write_lines(output / "unseen.txt", (p for year, p in dated if year >= FIRST_UNSEEN_YEAR))


def convert_text(library: Library, output: Path) -> None:
    """Write the other unlabelled texts, with each distinct sentence or passage once."""
    lines, downloads = library.tatoeba, library.downloads
    texts = {
        "tatoeba": [lines[number] for number in lines if not tatoeba.is_held_out(number)],
        "hurte": raw_text.read_hurte(downloads),
        "husst": raw_text.read_husst(downloads),
        "exams": raw_text.read_exams(downloads),
    }
    seen: set[str] = set()

    def is_new(line: str) -> bool:
        count = len(seen)
        seen.add(raw_text.fingerprint([line]))
        return len(seen) > count

    for name, text in texts.items():
        distinct = filter(is_new, (" ".join(line.split()) for line in dict.fromkeys(text)))
        kept = (raw_text.without(library.held_out, line) for line in distinct)
        # Training pays for each Doc, so loose sentences are put together.
        groups = minibatch(filter(None, kept), SENTENCES_PER_DOC if name in _LOOSE_TEXTS else 1)
        _write_lines(output / "train" / f"{name}.txt", map(" ".join, groups))
    for file in library.nerkor_rows("train").values():
        seen.update(raw_text.fingerprint(row.form for row in rows) for rows in file)
    unseen = (lines[number] for number in lines if tatoeba.is_held_out(number))
    _write_lines(output / "unseen" / "tatoeba.txt", filter(is_new, unseen))


def convert_turkish(library: Library, output: Path) -> None:
    """Write what `spacy convert -n 10` would, since that is what a user of the parser has."""
    for part in PARTS:
        source = library.downloads / "UD_Turkish-IMST" / f"tr_imst-ud-{part}.conllu"
        docs = conllu_to_docs(source.read_text("utf-8"), n_sents=SENTENCES_PER_DOC, no_print=True)
        write_whole(output / f"{part}.spacy", DocBin(docs=docs, store_user_data=True).to_bytes())


def _write_text(path: Path, docs: Iterable[Doc]) -> None:
    write_whole(path, ("\n\n".join(doc.text.rstrip() for doc in docs) + "\n").encode())


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    write_whole(path, "".join(line + "\n" for line in lines if line).encode())


_STEPS: dict[str, Callable[[Library, Path], None]] = {
    "ud": convert_ud,
    "treebank": convert_treebank,
    "nerkor": convert_nerkor,
    "openings": convert_openings,
    "tatoeba": convert_tatoeba,
    "paradigms": convert_paradigms,
    "wiktionary": convert_wiktionary,
    "ontonotes": convert_ontonotes,
    "parlamint": convert_parlamint,
    "text": convert_text,
    "turkish": convert_turkish,
}

if __name__ == "__main__":
    gc.disable()  # It would scan millions of long-lived rows again and again, and free none.
    typer.run(convert)
