"""Read and check CoNLL-U and CoNLL-U Plus, as sentences with every column kept or as gold Docs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy
from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value, parse_int_value
from numpy.typing import ArrayLike
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.training import Corpus, Example
from spacy.training.corpus import walk_corpus
from spacy.util import registry
from spacy.vocab import Vocab

from .lines import InputError, read_lines

TAG_ATTRIBUTES: list[int | str] = ["LEMMA", "POS", "TAG", "MORPH"]


class ConlluRow(NamedTuple):
    """The ten columns of one line, as written."""

    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str

    @property
    def space_after(self) -> bool:
        return "SpaceAfter=No" not in self.misc.split("|")


_STANDARD_COLUMNS = [name.upper() for name in ConlluRow._fields]


@dataclass
class ConlluSentence:
    """One block of a file. Empty nodes (`8.1`) are no part of the basic tree and are left out."""

    line: int
    comments: list[str] = field(default_factory=list)
    words: list[ConlluRow] = field(default_factory=list)
    # Multiword tokens, by the range of their words' indices.
    multiwords: dict[range, ConlluRow] = field(default_factory=dict)

    @property
    def spaces(self) -> list[bool]:
        spaces = [word.space_after for word in self.words]
        for span, token in self.multiwords.items():
            spaces[span.start : span.stop] = [False] * (len(span) - 1) + [token.space_after]
        return spaces

    @property
    def tokens(self) -> list[tuple[ConlluRow, range]]:
        """The surface tokens, each with the indices of its words."""
        starts = {span.start: (token, span) for span, token in self.multiwords.items()}
        tokens, index = [], 0
        while index < len(self.words):
            tokens.append(starts.get(index) or (self.words[index], range(index, index + 1)))
            index = tokens[-1][1].stop
        return tokens

    @property
    def text(self) -> str:
        return "".join(token.form + " " * token.space_after for token, _ in self.tokens).rstrip()


def read_sentences(
    path: str | Path, encoding: str = "utf-8", *, check_trees: bool = True
) -> Iterator[ConlluSentence]:
    """Yield a file's sentences, or raise an `InputError` with the line at fault."""
    return parse_sentences(read_lines(path, encoding), path, check_trees=check_trees)


def parse_sentences(
    lines: Iterable[tuple[int, str]], path: str | Path, *, check_trees: bool = True
) -> Iterator[ConlluSentence]:
    """Like `read_sentences`, for numbered lines already read from `path`."""
    # The library's own sentence reader accepts short rows, drops comments that have no `=` and
    # keeps no line numbers, so only its column parsers are used.
    sentence = ConlluSentence(line=0)
    word_lines: list[int] = []
    names = _STANDARD_COLUMNS
    for number, line in lines:
        line = line.strip(" \t\n")
        # Where the form comes first, `#` may be a word.
        if line.startswith("#") and (
            names[0] == "ID" or not 0 < line.count("\t") == len(names) - 1
        ):
            if declared := _declared_columns(line):
                names = declared
            else:
                sentence.comments.append(line)
        elif line:
            sentence.line = sentence.line or number
            try:
                _add_row(sentence, _standard_row(line, names, len(sentence.words) + 1))
            except ParseException as error:
                raise InputError(path, number, str(error)) from None
            word_lines += [number] * (len(sentence.words) - len(word_lines))
        elif sentence.line:
            yield _checked(sentence, word_lines, path, check_trees)
            sentence, word_lines = ConlluSentence(line=0), []
    if sentence.line:
        yield _checked(sentence, word_lines, path, check_trees)


def _declared_columns(comment: str) -> list[str]:
    pairs = parse_comment_line(comment) if "global.columns" in comment else []
    return (dict(pairs).get("global.columns") or "").upper().split()


def _standard_row(line: str, names: list[str], identifier: int) -> list[str]:
    """The ten columns. CoNLL-U Plus may lack some, and its own go into MISC as `NAME=value`."""
    columns = line.split("\t")
    if len(columns) != len(names):
        raise ParseException(f"expected {len(names)} tab-separated columns, found {len(columns)}")
    if names == _STANDARD_COLUMNS:
        return columns
    if "FORM" not in names:
        raise ParseException("global.columns names no FORM column")
    values = {"ID": str(identifier)} | dict(zip(names, columns, strict=True))
    *standard, misc = (values.pop(name, "_") for name in _STANDARD_COLUMNS)
    own = [f"{name}={value}".replace("|", r"\p") for name, value in values.items() if value != "_"]
    return [*standard, "|".join(own if misc == "_" else [misc, *own])]


def _add_row(sentence: ConlluSentence, columns: list[str]) -> None:
    row = ConlluRow(*(column.strip() or "_" for column in columns))
    if not columns[1].strip():
        raise ParseException("the FORM column is empty")
    expected = len(sentence.words) + 1
    match parse_id_value(row.id):
        case (_, ".", _):
            pass
        case (int(first), "-", int(last)) if first == expected:
            if any(span.stop >= first for span in sentence.multiwords):
                raise ParseException(f"the multiword token {row.id} overlaps an earlier one")
            sentence.multiwords[range(first - 1, last)] = row
        case int(identifier) if identifier == expected:
            if row.upos != "_" and row.upos not in UNIVERSAL_TAGS:
                raise ParseException(f"{row.upos!r} in the UPOS column is not a universal tag")
            if row.feats != "_" and any(pair.count("=") != 1 for pair in row.feats.split("|")):
                raise ParseException(f"{row.feats!r} in the FEATS column is not Name=Value|...")
            sentence.words.append(row)
        case identifier:
            hint = " (is a blank line missing before it?)" if identifier == 1 else ""
            raise ParseException(f"expected word ID {expected}, found {row.id}{hint}")


def _checked(
    sentence: ConlluSentence, lines: list[int], path: str | Path, trees: bool
) -> ConlluSentence:
    length = len(sentence.words)
    if not length or any(span.stop > length for span in sentence.multiwords):
        raise InputError(path, sentence.line, "the sentence ends before all its words are listed")
    if not trees:
        return sentence
    heads: list[int | None] = [None]  # By word ID; 0 is the artificial root.
    has_root = False
    for word, line in zip(sentence.words, lines, strict=True):
        try:
            head = parse_int_value(word.head)
        except ParseException:
            raise InputError(path, line, f"the head {word.head!r} is not a number") from None
        if head is not None and not 0 <= head <= length:
            raise InputError(path, line, f"head {head} is outside this {length}-word sentence")
        if head == 0 and has_root:
            raise InputError(path, line, "a second root in one sentence")
        has_root |= head == 0
        heads.append(head)
    # Each word is walked over once: a walk that meets its own trail has found a cycle.
    first_visitor = [0] * len(heads)
    for start in range(1, len(heads)):
        node: int | None = start
        while node and not first_visitor[node]:
            first_visitor[node] = start
            node = heads[node]
        if node and first_visitor[node] == start:
            raise InputError(path, lines[node - 1], f"word {node} is part of a cycle of heads")
    return sentence


def make_doc(
    sentences: Sequence[ConlluSentence], vocab: Vocab, *, tags: bool = True, trees: bool = True
) -> Doc:
    """One Doc of the sentences' syntactic words, with sentence starts and the chosen columns."""
    words = [word for sentence in sentences for word in sentence.words]
    spaces = [space for sentence in sentences for space in sentence.spaces]
    doc = Doc(vocab, words=[word.form for word in words], spaces=spaces)
    if tags:
        set_columns(doc, TAG_ATTRIBUTES, [_tag_keys(word, vocab) for word in words])
    if trees:
        set_columns(doc, ["HEAD", "DEP"], [_arc_keys(word, vocab) for word in words])
    # Last, because spaCy derives starts from the arcs, wrongly where some are missing.
    return set_sentence_starts(doc, [word.id == "1" for word in words])


def set_columns(doc: Doc, attributes: list[int | str], keys: ArrayLike) -> Doc:
    """`Doc.from_array`, which misreads anything but unsigned 64-bit integers."""
    return doc.from_array(attributes, numpy.asarray(keys, "uint64"))


def set_sentence_starts(doc: Doc, is_start: ArrayLike) -> Doc:
    """Decide for every token, so that a pipeline neither adds nor removes a boundary."""
    return set_columns(doc, ["SENT_START"], numpy.where(is_start, 1, -1).astype("uint64"))


def _tag_keys(word: ConlluRow, vocab: Vocab) -> tuple[int, ...]:
    lemma = "" if word.lemma == "_" != word.form else word.lemma
    upos = "" if word.upos == "_" else word.upos
    xpos = upos if word.xpos == "_" else word.xpos
    # Beside a tag, `_` says that the word has no features rather than that they are unknown.
    morphology = vocab.morphology.add(word.feats) if upos or word.feats != "_" else 0
    return vocab.strings.add(lemma), UNIVERSAL_TAGS[upos], vocab.strings.add(xpos), morphology


def _arc_keys(word: ConlluRow, vocab: Vocab) -> tuple[int, ...]:
    if word.head == "0":
        return 0, vocab.strings.add("ROOT")
    if word.head == "_":
        return 0, 0
    # spaCy sees no head without a label, so an unlabelled arc gets UD's unspecified one.
    label = "dep" if word.deprel == "_" else word.deprel
    return (int(word.head) - int(word.id)) % 2**64, vocab.strings.add(label)


def group_sentences(
    sentences: Iterable[ConlluSentence], size: int
) -> Iterator[list[ConlluSentence]]:
    """Consecutive groups of `size` sentences, which stand for documents."""
    if size < 1:
        raise ValueError(f"A document needs at least one sentence, not {size}.")
    remaining = iter(sentences)
    while group := list(islice(remaining, size)):
        yield group


def read_docs(path: str | Path, vocab: Vocab, sentences_per_doc: int = 10) -> Iterator[Doc]:
    """Yield gold Docs. Roots are labelled `ROOT`, and UPOS fills an empty XPOS."""
    for group in group_sentences(read_sentences(path), sentences_per_doc):
        yield make_doc(group, vocab)


class ConlluCorpus(Corpus):
    """spaCy's training corpus, read from a `.conllu` file or a folder of them."""

    sentences_per_doc = 10

    def __call__(self, nlp: Language) -> Iterator[Example]:
        paths = walk_corpus(self.path, ".conllu") if self.path.is_dir() else [self.path]
        docs = (doc for path in paths for doc in read_docs(path, nlp.vocab, self.sentences_per_doc))
        make_examples = self.make_examples_gold_preproc if self.gold_preproc else self.make_examples
        for example in make_examples(nlp, islice(docs, self.limit or None)):
            yield from self.augmenter(nlp, example)


@registry.readers("spacy_hudep.ConlluCorpus.v1")
def create_conllu_corpus(
    path: Path | None,
    sentences_per_doc: int = 10,
    gold_preproc: bool = False,
    max_length: int = 0,
    limit: int = 0,
    augmenter: Callable | None = None,
) -> Callable[[Language], Iterable[Example]]:
    """Train straight from CoNLL-U. The other settings are those of `spacy.Corpus.v1`."""
    if path is None:
        raise ValueError("The corpus has no path: set --paths.train and --paths.dev.")
    corpus = ConlluCorpus(
        path, gold_preproc=gold_preproc, max_length=max_length, limit=limit, augmenter=augmenter
    )
    corpus.sentences_per_doc = sentences_per_doc
    return corpus
