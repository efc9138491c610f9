"""The downloaded corpora and the committed labels, joined into annotated sentences."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from ..formats import conllu_reader
from ..formats.lines import InputError
from . import nerkor, ontonotes, tatoeba, treebank
from .dictionary import Dictionary
from .lookup import Lookup
from .places import Arc, places_in_tree, places_without_tree
from .raw_text import fingerprint
from .readings import Reader
from .sentences import Sentence, read_stretches
from .spacing import restore_spaces
from .treebank import Key

PARTS = ("train", "dev", "test")


class Library:
    """Reads each file once, and only when it is needed."""

    def __init__(self, downloads: Path, data: Path) -> None:
        if not (labels := data / "treebank").is_dir():
            raise FileNotFoundError(f"There is no treebank at {labels}.")
        self.downloads, self.data = downloads, data
        self.nerkor_rows = cache(lambda part: nerkor.read_part(downloads, part))
        self.ontonotes = cache(lambda part: ontonotes.read_part(downloads, part))
        self.trees = cache(lambda part: treebank.read_trees(labels, part))
        self.choices = cache(lambda part: treebank.read_choices(labels, part))
        self.reader = Reader(treebank.read_participles(labels))

    @cached_property
    def tatoeba(self) -> dict[str, str]:
        return tatoeba.read_lines(self.downloads)

    @cached_property
    def dictionary(self) -> Dictionary:
        return Dictionary(self.downloads)

    @cached_property
    def lookup(self) -> Lookup:
        rows = (row for file in self.nerkor_rows("train").values() for s in file for row in s)
        return Lookup(rows, self.dictionary.analyses, self.reader)

    @cached_property
    def held_out(self) -> frozenset[str]:
        """The fingerprints of every dev and test sentence."""
        texts: list[Sequence[str]] = []
        for part in PARTS[1:]:
            path = self.downloads / "UD_Hungarian-Szeged" / f"hu_szeged-ud-{part}.conllu"
            texts += [[w.form for w in tree.words] for tree in conllu_reader.read_sentences(path)]
            texts += [[r.form for r in s] for file in self.nerkor_rows(part).values() for s in file]
            texts += [s.words for file in self.ontonotes(part).values() for s in file]
        return frozenset(map(fingerprint, texts))

    def kept(self, part: str, sentences: Sequence[Sentence]) -> list[Sentence]:
        """A training part loses the sentences that a dev or test part has too."""
        return [
            s for s in sentences if part != "train" or fingerprint(s.words) not in self.held_out
        ]

    def nerkor(self, part: str) -> Iterator[tuple[str, str, list[Sentence]]]:
        """The genre, name and sentences of each file. Those of the treebank have their trees."""
        for (genre, name), file in self.nerkor_rows(part).items():
            keys = (Key(genre, name, str(number)) for number in range(1, len(file) + 1))
            yield genre, name, [self._nerkor_sentence(part, key) for key in keys]

    def treebank(self, part: str) -> dict[str, list[Sentence]]:
        """The sentences of each genre."""
        genres: dict[str, list[Sentence]] = {}
        for key, tree in self.trees(part).items():
            if key.genre == tatoeba.GENRE and key.number in self.tatoeba:
                if part == "train" and tatoeba.is_held_out(key.number):
                    raise InputError(tree.path, tree.line, "this sentence is held out")
                sentence = self._tatoeba_sentence(part, key)
            elif key.number.isdecimal() and 0 < int(key.number) <= self._length(part, key):
                sentence = self._nerkor_sentence(part, key)
            else:
                raise InputError(tree.path, tree.line, "the corpora have no such sentence")
            genres.setdefault(key.genre, []).append(sentence)
        return {genre: self.kept(part, sentences) for genre, sentences in genres.items()}

    def everyday(self) -> list[Sentence]:
        """Tatoeba's plain training sentences that have no tree."""
        keys = (
            Key(tatoeba.GENRE, tatoeba.SOURCE, number)
            for number, line in self.tatoeba.items()
            if not tatoeba.is_held_out(number) and tatoeba.is_plain(line)
        )
        others = (key for key in keys if not any(key in self.trees(part) for part in PARTS))
        return self.kept("train", [self._tatoeba_sentence("train", key) for key in others])

    def _length(self, part: str, key: Key) -> int:
        return len(self.nerkor_rows(part).get((key.genre, key.source), ()))

    def _nerkor_sentence(self, part: str, key: Key) -> Sentence:
        rows = self.nerkor_rows(part)[key.genre, key.source][int(key.number) - 1]
        words = [row.form for row in rows]
        sentence = Sentence(key.source, key.number, words, restore_spaces(words))
        sentence.entities = read_stretches(row.entity for row in rows)
        tree = sentence.tree = self._tree(part, key, words)
        places = places_in_tree(words, tree) if tree else places_without_tree(rows)
        readings = sentence.readings = list(map(self.reader, rows, places))
        if tree:
            # NerKor has no analysis for the inner words of a title.
            found = readings if all(readings) else self.lookup(words, tree)
            for i, word in enumerate(words):
                readings[i] = self.lookup.with_lemmas(word, readings[i] or found[i])
        return self._chosen(part, key, sentence)

    def _tatoeba_sentence(self, part: str, key: Key) -> Sentence:
        sentence = tatoeba.tokenize(key.number, self.tatoeba[key.number])
        sentence.tree = self._tree(part, key, sentence.words)
        sentence.readings = self.lookup(sentence.words, sentence.tree)
        return self._chosen(part, key, sentence)

    def _tree(self, part: str, key: Key, words: list[str]) -> list[Arc] | None:
        tree = self.trees(part).get(key)
        return tree.fitting(words) if tree else None

    def _chosen(self, part: str, key: Key, sentence: Sentence) -> Sentence:
        for i, choice in self.choices(part).get(key, {}).items():
            if sentence.readings and 0 <= i < len(sentence.words):
                sentence.readings[i] = choice.apply(sentence.words[i], sentence.readings[i])
        return sentence
