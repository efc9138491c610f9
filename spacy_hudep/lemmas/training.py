"""Learning a lemmatizer from counted (word, lemma) pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar

import numpy

from ..layers.spellings import fold
from ..lexicon.lexicon import Lexicon
from .arrays import ANY_CLASS, ENDING_COUNT, LEMMA_COUNT, RULES_PER_PREFIX, STEM, RuleTables
from .candidates import REGULAR_ENDING, SHORTEST_STEM
from .casing import usual_spellings
from .edits import Edit, edit_between, removed_prefix
from .lemmatizer import Lemmatizer, can_inflect, encode, rule_spelling
from .ranker_training import train_ranker
from .reading_ranker import UNKNOWN
from .reading_training import train_known_words
from .rules import learn_rules
from .table import build_table, kind_of, pack
from .words import LONGEST_WORD, Pair, Settings, Word, without_preverb_marker

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value", bound=Hashable)
Entries = dict[tuple[int, str], int]

# How many lemmas must lose a prefix for it to count as one.
_PREFIX_SUPPORT = 3
# With fewer tokens, a lemma other than the lexicon's is more often a slip than a convention.
_OUTVOTES_LEXICON = 3
# No rule may remove a digit, or anything that stands before a hyphen.
_IRREGULAR_ENDING = re.compile(r"\d|.-").search


class _Type(NamedTuple):
    """A word as the rules see it."""

    form: str
    pos: str
    features: str


def train_lemmatizer(
    counts: Mapping[tuple[Word, str], int], settings: Settings, lexicon: Lexicon | None = None
) -> Lemmatizer:
    """Learn from how often each word has each lemma. A word may lack its tags, or its lemma."""
    pairs = [
        Pair(word, lemma, count)
        for (word, marked), count in counts.items()
        if can_inflect(word.form)
        and 0 < len(lemma := without_preverb_marker(word.form, marked)) <= LONGEST_WORD
    ]
    lemmatizer = _learn_rules_and_ranker(pairs, settings)
    if lexicon and pairs:
        lemmatizer.known_words = train_known_words(pairs, lexicon)
    if settings.true_case:
        lemmatizer.spellings = usual_spellings(pair[1:] for pair in pairs)
    if settings.dictionary:
        lemmatizer.dictionary = _exceptions([pair for pair in pairs if pair.word.pos], lemmatizer)
    return lemmatizer


def _learn_rules_and_ranker(pairs: list[Pair], settings: Settings) -> Lemmatizer:
    prefixes = [*(_find_prefixes(pairs) if settings.prefixes else ()), ""]
    votes = []
    samples: dict[_Type, Word] = {}
    for word, lemma, frequency in pairs:
        edit = edit_between(fold(word.form), fold(lemma), prefixes)
        if not _IRREGULAR_ENDING(edit.ending):
            features = word.features if settings.morphology else ""
            key = _Type(rule_spelling(word.form, settings), word.pos, features)
            votes.append((key, edit, frequency))
            samples.setdefault(key, word)
    types = _elect(votes, settings)

    replacements = {"": 0}
    entries, rule_edits = _rules(types, prefixes, replacements, settings)
    if settings.ranking:
        entries |= _lemma_counts(types) | _stems_and_endings(types, replacements, settings)
    edits = numpy.array([edit.number(replacements) for edit in types.values()], numpy.int64)
    tables = RuleTables(
        *build_table(entries),
        numpy.array(rule_edits, numpy.int64),
        *pack(list(replacements)),
        *pack(prefixes),
        weights=numpy.zeros(0, numpy.float32),
    )
    if settings.ranking and types:
        words = encode([samples[key] for key in types], settings)
        tables = tables._replace(weights=train_ranker(tables, words, edits))
    return Lemmatizer(settings, tables, list(replacements))


def _elect(votes: Iterable[tuple[Key, Value, int]], settings: Settings) -> dict[Key, Value]:
    """For each key its most frequent value, or without that setting its first."""
    totals: dict[tuple[Key, Value], int] = {}
    winners: dict[Key, Value] = {}
    for key, value, count in votes:
        total = totals[key, value] = totals.get((key, value), 0) + count
        leader = winners.setdefault(key, value)
        if settings.most_frequent and total > totals[key, leader]:
            winners[key] = value
    return winners


def _find_prefixes(pairs: list[Pair]) -> list[str]:
    """The prefixes that inflection adds, longest first: the superlative's leg in Hungarian."""
    found = {(removed_prefix(fold(word.form), fold(lemma)), lemma) for word, lemma, _ in pairs}
    counts = Counter(prefix for prefix, _ in found if prefix.isalpha())
    common = [prefix for prefix, count in counts.items() if count >= _PREFIX_SUPPORT]
    return sorted(common, key=lambda prefix: (-len(prefix), prefix))


def _rules(
    types: dict[_Type, Edit], prefixes: list[str], replacements: dict[str, int], settings: Settings
) -> tuple[Entries, list[int]]:
    """The rules of every word class and prefix, as table entries and `RuleTables.rule_edits`."""
    by_kind: dict[int, dict[tuple[str, Edit], None]] = defaultdict(dict)
    for (form, pos, features), edit in types.items():
        classes = [kind_of(pos)]
        if settings.morphology:
            classes.append(kind_of(pos, features))
        if settings.ranking:
            classes.append(ANY_CLASS)
        for word_class in classes:
            by_kind[word_class + prefixes.index(edit.prefix) * RULES_PER_PREFIX][form, edit] = None
    entries: Entries = {}
    places: dict[tuple[int, ...], int] = {}
    rule_edits = [-1]
    for kind, forms in by_kind.items():
        for suffix, edits in learn_rules(forms).items():
            rule = tuple(edit.number(replacements) for edit in edits)
            if rule not in places:
                places[rule] = len(rule_edits)
                rule_edits += [*rule, -1]
            entries[kind, suffix] = places[rule]
    return entries, rule_edits


def _lemma_counts(types: dict[_Type, Edit]) -> Entries:
    """How many forms each lemma has, in each part of speech and in all."""
    seen = dict.fromkeys(
        (LEMMA_COUNT + word_class, edit.stem(form) + edit.replacement, form)
        for (form, pos, _), edit in types.items()
        for word_class in (kind_of(pos), ANY_CLASS)
    )
    return Counter((kind, lemma) for kind, lemma, _ in seen)


def _stems_and_endings(
    types: dict[_Type, Edit], replacements: dict[str, int], settings: Settings
) -> Entries:
    """Stems that differ from their lemmas (bokr, lov, dolgoz), and the endings of other words."""
    endings = Counter(edit.ending for edit in types.values() if not edit.replacement)
    votes = []
    for (form, pos, _), edit in types.items():
        if edit.replacement and edit.stem(form):
            # The stem ends where the longest ending that regular words take begins.
            for split in range(len(edit.ending)):
                if endings[edit.ending[split:]] >= REGULAR_ENDING:
                    change = Edit("", edit.ending[:split], edit.replacement)
                    key = (STEM + kind_of(pos), edit.stem(form) + change.ending)
                    if len(key[1]) >= SHORTEST_STEM:
                        votes.append((key, change.number(replacements), 1))
                    break
    counts = Counter(
        (ENDING_COUNT + word_class, edit.ending)
        for (_, pos, _), edit in types.items()
        if not edit.replacement
        for word_class in {kind_of(pos), ANY_CLASS}
    )
    return dict(counts) | _elect(votes, settings)


def _exceptions(pairs: list[Pair], lemmatizer: Lemmatizer) -> dict[str, dict[str, str]]:
    keys = [lemmatizer.dictionary_key(pair.word) for pair in pairs]
    votes = ((key, pair.lemma, pair.frequency) for key, pair in zip(keys, pairs, strict=True))
    wanted = _elect(votes, lemmatizer.settings)
    support: Counter[str] = Counter()
    for key, pair in zip(keys, pairs, strict=True):
        support[key] += pair.frequency * (pair.lemma == wanted[key])
    words = [pair.word for pair in pairs]
    found = lemmatizer.analyse([word.form for word in words], [word[1:] for word in words])
    dictionary: dict[str, dict[str, str]] = {}
    for key, word, lemma, verdict in zip(keys, words, *found, strict=True):
        if verdict != UNKNOWN and lemma.lower() == wanted[key].lower() and key[0].islower():
            continue  # The capital comes from a title, and the key stands for the common word too.
        if lemma != wanted[key] and (verdict == UNKNOWN or support[key] >= _OUTVOTES_LEXICON):
            dictionary.setdefault(word.form.lower(), {})[key] = wanted[key]
    return dictionary
