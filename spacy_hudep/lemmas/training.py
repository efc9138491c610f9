"""Learning a lemmatizer from counted (word, lemma) pairs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

import numpy as np

from spacy_hudep.lemmas.casing import usual_spellings
from spacy_hudep.lemmas.edits import Edit, edit_between, fold, removed_prefix
from spacy_hudep.lemmas.lemmatizer import Lemmatizer, can_inflect, encode, rule_spelling
from spacy_hudep.lemmas.ranker import train_ranker
from spacy_hudep.lemmas.rules import learn_rules
from spacy_hudep.lemmas.search import (
    ANY_CLASS,
    ENDING_COUNT,
    LEMMA_COUNT,
    LONGEST_WORD,
    RULES_PER_PREFIX,
    STEM,
    Tables,
)
from spacy_hudep.lemmas.table import build_table, kind_of, pack
from spacy_hudep.lemmas.words import Settings, Word

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value", bound=Hashable)

# How many lemmas must lose a prefix for it to count as one.
_PREFIX_SUPPORT = 3
_ENDING_SUPPORT = 3
_DICTIONARY_SUPPORT = 1


def train_lemmatizer(counts: Mapping[tuple[Word, str], int], settings: Settings) -> Lemmatizer:
    """Learn from how often each word has each lemma. The first pair seen wins a tie."""
    pairs = [
        (word, lemma, count)
        for (word, marked), count in counts.items()
        if can_inflect(word.form)
        and (lemma := without_preverb_marker(word.form, marked))
        and len(lemma) <= LONGEST_WORD
    ]
    prefixes = _find_prefixes(pairs) if settings.prefixes else []
    votes, samples = [], {}
    for word, lemma, count in pairs:
        edit = edit_between(fold(word.form), fold(lemma), prefixes)
        if not any(map(str.isdigit, edit.ending)):
            key = (rule_spelling(word.form, settings), word.pos, word.features * settings.morphology)
            votes.append((key, edit, count))
            samples.setdefault(key, word)
    types = _elect(votes, settings)
    replacements = {"": 0}
    numbers = {edit: edit.number(replacements) for edit in types.values()}

    entries, rule_edits = _rule_entries(types, numbers, [*prefixes, ""], settings)
    if settings.ranking:
        entries |= _lemma_counts(types) 
        entries |= _stems(types, replacements, settings)
    tables = Tables(
        build_table(entries),
        np.array(rule_edits, np.int32),
        *pack(list(replacements)),
        *pack([*prefixes, ""]),
        np.zeros(0, np.float32),
    )
    if settings.ranking:
        words = encode([samples[key] for key in types], settings)
        gold = np.array([numbers[edit] for edit in types.values()], np.int64)
        tables = tables._replace(weights=train_ranker(tables, words, gold))

    lemmatizer = Lemmatizer(settings, list(replacements), tables)
    if settings.true_case:
        lemmatizer.spellings = usual_spellings((lemma, count) for _, lemma, count in pairs)
    if settings.dictionary:
        keys = [lemmatizer.dictionary_key(word) for word, _, _ in pairs]
        wanted = _elect(((key, *pair[1:]) for key, pair in zip(keys, pairs, strict=True)), settings)
        found = lemmatizer.apply_rules([word for word, _, _ in pairs])
        lemmatizer.dictionary = {
            key: wanted[key] for key, lemma, pair in zip(keys, found, pairs, strict=True) if lemma != wanted[key] and pair[0].pos and pair[2] >= _DICTIONARY_SUPPORT
        }
    return lemmatizer


def without_preverb_marker(form: str, lemma: str) -> str:
    """The treebank's meg+tud is megtud, but C++ stays."""
    return lemma if "+" in form else lemma.replace("+", "")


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


def _find_prefixes(pairs: list[tuple[Word, str, int]]) -> list[str]:
    """The prefixes that inflection adds, longest first: legesleg and leg in Hungarian."""
    found = {(removed_prefix(fold(word.form), fold(lemma)), lemma) for word, lemma, _ in pairs}
    counts = Counter(prefix for prefix, _ in found if prefix.isalpha())
    common = [prefix for prefix, count in counts.items() if count >= _PREFIX_SUPPORT]
    return sorted(common, key=lambda prefix: (-len(prefix), prefix))


def _rule_entries(
    types: dict[tuple[str, str, str], Edit],
    numbers: dict[Edit, int],
    prefixes: list[str],
    settings: Settings,
) -> tuple[dict[tuple[int, str], int], list[int]]:
    """The rules of every word class and prefix, as table entries and `Tables.rule_edits`."""
    by_kind: dict[int, dict[tuple[str, Edit], None]] = defaultdict(dict)
    for (form, pos, features), edit in types.items():
        classes = [kind_of(pos)]
        if settings.morphology:
            classes.append(kind_of(pos, features))
        if settings.ranking:
            classes.append(ANY_CLASS)
        for word_class in classes:
            by_kind[word_class + prefixes.index(edit.prefix) * RULES_PER_PREFIX][form, edit] = None
    entries, places, rule_edits = {}, {}, [-1]
    for kind, forms in by_kind.items():
        for suffix, edits in learn_rules(forms).items():
            rule = tuple(numbers[edit] for edit in edits)
            if rule not in places:
                places[rule] = len(rule_edits)
                rule_edits += [*rule, -1]
            entries[kind, suffix] = places[rule]
    return entries, rule_edits


def _stems(
    types: dict[tuple[str, str, str], Edit], replacements: dict[str, int], settings: Settings
) -> dict[tuple[int, str], int]:
    """Stems that differ from their lemmas (bokr, lov, dolgoz), and the edits that restore them."""
    plain = Counter(edit.ending for edit in types.values() if not edit.replacement)
    votes = []
    for (form, pos, _), edit in types.items():
        if edit.replacement and not edit.prefix and len(edit.ending) < len(form):
            # The stem ends where the longest ending that regular words take begins.
            for split in range(len(edit.ending)):
                if plain[edit.ending[split:]] >= _ENDING_SUPPORT:
                    stem = form[: len(form) - len(edit.ending) + split]
                    change = Edit("", edit.ending[:split], edit.replacement)
                    votes.append(((STEM + kind_of(pos), stem), change.number(replacements), 1))
                    break
    return _elect(votes, settings) | {(ENDING_COUNT, ending): count for ending, count in plain.items()}


def _lemma_counts(types: dict[tuple[str, str, str], Edit]) -> Counter[tuple[int, str]]:
    """How many forms each lemma has, in each part of speech and in all."""
    seen = dict.fromkeys(
        (LEMMA_COUNT + word_class, form[len(edit.prefix) : len(form) - len(edit.ending)] + edit.replacement, form)
        for (form, pos, _), edit in types.items()
        for word_class in (kind_of(pos), ANY_CLASS)
    )
    return Counter((kind, lemma) for kind, lemma, _ in seen)
