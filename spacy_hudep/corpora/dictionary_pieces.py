"""The Hungarian Hunspell dictionary as the pieces of a lexicon.

Hunspell strips letters from a word before it adds a suffix, if the word has the suffix's flag and
meets its condition. Here suffixes that agree in all of that form a group, and a word becomes a
piece for each number of letters that it can lose: `alma` takes `-ként`, and `alm` takes `-ák`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

from ..layers.spellings import fold
from ..lexicon.arrays import (
    DEGREE_PREFIX,
    DERIVED,
    FINAL,
    FIRST_SUFFIX_GROUP,
    HYPHENATED,
    JOINS,
    NAME,
    NOMINAL,
    RARE,
    STEM,
    SUBSTANDARD,
    TAKES_DEGREE_PREFIX,
)
from ..lexicon.building import Label, Piece
from . import dictionary_tags as tags
from .hunspell import Affix, Entry, Hunspell
from .lemma_conventions import dictionary_lemma

# The groups that are not suffixes of the dictionary.
_NOUNS, _PREFIXABLE, _NUMERALS, _OTHER_WORDS, _PREVERBS, _SUPERLATIVES = range(6)
_HYPHEN_BEFORE_ENDING, _HYPHEN_BEFORE_WORD, _FIRST_SUFFIXES = range(
    FIRST_SUFFIX_GROUP, FIRST_SUFFIX_GROUP + 3
)
_AT_JOINT = 1 << _NOUNS | 1 << _PREFIXABLE | 1 << _PREVERBS
_ANY_WORD = _AT_JOINT | 1 << _NUMERALS | 1 << _OTHER_WORDS
FIRST_CLASSES = (
    _ANY_WORD | 1 << _SUPERLATIVES,
    _AT_JOINT,
    1 << _HYPHEN_BEFORE_ENDING | 1 << _HYPHEN_BEFORE_WORD,
)

# The dictionary's flags.
_FORBIDDEN, _NEEDS_SUFFIX, _SUBSTANDARD, _ONLY_IN_COMPOUNDS = "w", "u", "&", "|"
_TAKES_PREVERBS, _TAKES_LEG = "X", "D"
_IN_COMPOUNDS = frozenset("Yvx")
# All nominal endings in all harmonies, and `-i`, `-né`, `-s` and `-féle`.
_ANY_NOMINAL = "UVWmnÝÏÐÞÑÒÓÔÕÖ×ØÙôòABCKLMQRSTstij²³ßàåq"
_CONSONANTS = "b c cs d dzs f g gy h j k l ly m n ny p r s sz t ty v z zs"
_BEFORE_NUMERALS = re.compile("(száz|ezer|millió|milliárd|harminc|v[ae]n)$").search
# Matched against a form and its steps: forms that share a tag with a more usual one.
_IS_RARE = re.compile(
    r"FAM|képp|bbik_|SUBS|EMPH|^-b|h[ae]tik\t|(ék|m)\t.*IMPER_INDEF|m\t.*COND_INDEF"
).search


class _Group(NamedTuple):
    flag: str
    condition: tuple[str, ...]
    stripped: int
    after_verbs: bool
    is_personal: bool  # `-om` or `-otok`, which a name from a list does not take


class Grammar:
    """The dictionary's `pieces`, and the pieces of other words."""

    def __init__(self, source: Hunspell) -> None:
        groups = list(map(_group_of, source.suffixes))
        self._groups = {g: n for n, g in enumerate(dict.fromkeys(groups), _FIRST_SUFFIXES)}
        self._longest_condition = max(len(group.condition) for group in self._groups)
        self._stripping = {
            size: self._mask(group.stripped == size for group in self._groups)
            for size in sorted({group.stripped for group in self._groups})
        }
        self._impersonal = self._mask(not group.is_personal for group in self._groups)
        self._with_flag = cache(self._groups_of_flag)
        self._with_flags = cache(self._groups_of_flags)
        self._accepting = cache(self._groups_accepting)
        self.misspellings = {e.text for e in source.entries if _FORBIDDEN in e.flags}
        self.entries = [e for e in source.entries if e.fields and _FORBIDDEN not in e.flags]
        self.misspellings -= {entry.text for entry in self.entries}
        self.pieces = [
            *self._prefixes(source.prefixes),
            *self._suffixes(source.suffixes, groups),
            *self._words(self.entries),
        ]

    def word(
        self, text: str, lemma: str, features: tags.Features, flags: str, traits: int = 0
    ) -> Iterator[Piece]:
        """The pieces of a word, or of one of its irregular forms, that has these flags."""
        upos, traits = features["POS"], traits | STEM | _traits(features, flags)
        group, also = _OTHER_WORDS, 0
        if upos == "VERB" or _TAKES_PREVERBS in flags:
            group = _PREFIXABLE
        elif upos in ("NOUN", "ADJ") and (len(text) > 2 or _IN_COMPOUNDS.intersection(flags)):
            group = _NOUNS
        elif upos == "NUM" or "NumType" in features:
            group, also = _NUMERALS, 1 << _NUMERALS if _BEFORE_NUMERALS(text) else 0
        elif upos == "PROPN":
            traits, also = traits | NAME, 1 << _HYPHEN_BEFORE_ENDING
        if text[:2].isupper() and "-" not in lemma:  # The lexicon has no capitals: SMS, DVD.
            traits |= NAME
        if group == _OTHER_WORDS or len(text) < 2:
            traits &= ~JOINS
        if _NEEDS_SUFFIX in flags or text.endswith("-"):
            traits, also = traits & ~(FINAL | JOINS | SUBSTANDARD), 0
        following = self._following(text, _usable(flags, features), upos == "VERB", "") | also
        return self._variants(Piece(text, group, following, lemma, _label(features), traits))

    def name(self, text: str) -> Iterator[Piece]:
        """The pieces of a name whose harmony is not known."""
        following = self._following(text, _ANY_NOMINAL, False, "") & self._impersonal
        label, traits = _label(tags.PROPER_NOUN), STEM | FINAL | NAME | SUBSTANDARD
        following |= 1 << _HYPHEN_BEFORE_ENDING
        return self._variants(Piece(text, _OTHER_WORDS, following, text, label, traits))

    def _prefixes(self, prefixes: Iterable[Affix]) -> Iterator[Piece]:
        for prefix in prefixes:
            if prefix.flag == _TAKES_PREVERBS:
                yield Piece(prefix.added, _PREVERBS, 1 << _PREFIXABLE, None)
        for text in ("leg", "legesleg"):
            yield Piece(text, _SUPERLATIVES, _ANY_WORD, None, (("Degree", "Sup"),), DEGREE_PREFIX)
        for text in ("tizen", "huszon"):
            yield Piece(text, _NUMERALS, 1 << _NUMERALS, None)
        yield Piece("-", _HYPHEN_BEFORE_WORD, _ANY_WORD, None, (), SUBSTANDARD | HYPHENATED)
        # After a hyphen an ending may suit any sound, and `-val` repeats it: `Kiss-sel`.
        endings = 0
        for last in "-bé":
            endings |= self._following("a" + last, _ANY_NOMINAL, False, "")
        label = (("Case", "Nom"), ("Number", "Sing"))
        yield Piece("-", _HYPHEN_BEFORE_ENDING, endings, None, label, SUBSTANDARD)
        for sound in _CONSONANTS.split():
            for ending, case in (("al", "Ins"), ("el", "Ins"), ("á", "Tra"), ("é", "Tra")):
                label, traits = (("Case", case), ("Number", "Sing")), SUBSTANDARD | FINAL
                yield Piece(f"-{sound}{ending}", _HYPHEN_BEFORE_ENDING, 0, None, label, traits)

    def _suffixes(self, suffixes: Sequence[Affix], groups: Sequence[_Group]) -> Iterator[Piece]:
        families = [(suffix.flag, suffix.stripped) for suffix in suffixes]
        lemmas = _derived_lemmas(families, [(s.added, _steps(s.fields)) for s in suffixes])
        for suffix, group, lemma in zip(suffixes, groups, lemmas, strict=True):
            base, changes = _analyse(_steps(suffix.fields))
            if base and not lemma:
                continue
            # These are written on the plural, which shows the stem: bokr|ok, bokr|ot.
            singular = not base and not group.after_verbs and suffix.stripped.endswith("k")
            features = base | ({"Number": "Sing"} if singular else {}) | changes
            is_verb = base["POS"] == "VERB" if base else group.after_verbs
            traits = _traits(features, suffix.flags) | (DERIVED if base else 0)
            traits |= _rarity(suffix.added, _steps(suffix.fields))
            following = self._following(suffix.added, suffix.flags, is_verb, "?")
            label = _label(features)
            yield from self._variants(
                Piece(suffix.added, self._groups[group], following, lemma, label, traits)
            )

    def _words(self, entries: Sequence[Entry]) -> Iterator[Piece]:
        stems = [_field(entry, "pr:") + (_field(entry, "st:") or entry.text) for entry in entries]
        forms = [
            (entry.text, _steps(entry.fields, "is:", "ds:", "ts:", "ip:")) for entry in entries
        ]
        for entry, stem, (text, steps), derived in zip(
            entries, stems, forms, _derived_lemmas(stems, forms), strict=True
        ):
            features = tags.word_class(_field(entry, "po:"), stem)
            base, changes = _analyse(steps)
            # What follows a number is left to the pieces that begin with a hyphen.
            if not features or _ONLY_IN_COMPOUNDS in entry.flags or not text[0].isalpha():
                continue
            if " " in text or (base and not derived):
                continue
            is_whole = _NEEDS_SUFFIX not in entry.flags and not text.endswith("-")
            if is_whole and tags.UNINFLECTED.issuperset(steps) and features["POS"] != "VERB":
                stem = text  # `húszezres` has the stem `húszezer`, but no step that leads to it.
            lemma, features = dictionary_lemma(
                text, derived or stem, (base or features) | changes, steps
            )
            if re.search("[ _�]", lemma):
                lemma = text
            yield from self.word(text, lemma, features, entry.flags, _rarity(text, steps))

    def _variants(self, piece: Piece) -> Iterator[Piece]:
        """The piece whole, and without each number of letters that a suffix strips from it."""
        text, group, following, lemma, label, traits, _ = piece
        text, lemma = fold(text), lemma and fold(lemma)
        for size, groups in self._stripping.items():
            if not size:
                next_class = following & (groups | (1 << _FIRST_SUFFIXES) - 1)
                next_class |= 1 << _HYPHEN_BEFORE_WORD if traits & JOINS else 0
                yield Piece(text, group, next_class, lemma, label, traits)
            elif following & groups and size < len(text):
                bound = traits & ~(FINAL | JOINS)
                yield Piece(text[:-size], group, following & groups, lemma, label, bound)

    def _following(self, text: str, flags: str, is_verb: bool, before: str) -> int:
        """The suffix groups that fit. `before` is "" for a word, and "?" for a suffix."""
        groups = self._with_flags(flags, is_verb)
        for place in range(1, self._longest_condition + 1 if groups else 0):
            groups &= self._accepting(place, text[-place] if place <= len(text) else before)
        return groups

    def _groups_of_flags(self, flags: str, is_verb: bool) -> int:
        return sum(self._with_flag(flag, is_verb) for flag in set(flags))

    def _groups_of_flag(self, flag: str, is_verb: bool) -> int:
        return self._mask(g.flag == flag and g.after_verbs == is_verb for g in self._groups)

    def _groups_accepting(self, place: int, letter: str) -> int:
        """The groups whose condition allows this letter so many places from the end."""
        return self._mask(
            len(group.condition) < place or _matches(group.condition[-place], letter)
            for group in self._groups
        )

    @staticmethod
    def _mask(chosen: Iterable[bool]) -> int:
        return sum(1 << number for number, yes in enumerate(chosen, _FIRST_SUFFIXES) if yes)


def _matches(pattern: str, letter: str) -> bool:
    """An unknown letter, "?", is taken to be one of any set, but not any particular one."""
    if len(pattern) == 1 or not letter:
        return bool(letter) and pattern in (".", letter)
    return letter == "?" or (letter in pattern[1:-1]) != (pattern[1] == "^")


def _group_of(suffix: Affix) -> _Group:
    steps, size = _steps(suffix.fields), len(suffix.stripped)
    condition = suffix.condition[: max(len(suffix.condition) - size, 0)] + tuple(suffix.stripped)
    is_personal = any(step.startswith("POSS_") and step != "POSS_SG_3" for step in steps)
    return _Group(suffix.flag, condition, size, tags.follows_verbs(steps), is_personal)


def _derived_lemmas(
    families: Sequence[object], forms: Sequence[tuple[str, tuple[str, ...]]]
) -> list[str | None]:
    """For each derived form, the uninflected one of its family that it is most like.

    The dictionary lists `-hatóbban` whole, and does not say that its lemma ends in `-ható`.
    """
    sizes = [_count_derivations(steps) for _, steps in forms]
    uninflected = defaultdict(list)
    for family, (text, steps), size in zip(families, forms, sizes, strict=True):
        if size and tags.UNINFLECTED.issuperset(steps[size:]):
            uninflected[family, steps[:size]].append(text)
    return [
        max(
            uninflected.get((family, steps[:size]), ()),
            key=lambda lemma: (len(commonprefix((lemma, text))), -len(lemma)),
            default=None,
        )
        for family, (text, steps), size in zip(families, forms, sizes, strict=True)
    ]


@cache
def _count_derivations(steps: tuple[str, ...]) -> int:
    return tags.derivation(steps)[0]


@cache
def _analyse(steps: tuple[str, ...]) -> tuple[tags.Features, tags.Features]:
    """The features of the derived lemma, if any, and those that inflection then changes."""
    size, base = tags.derivation(steps)
    return base, tags.inflection(steps[size:])


@cache
def _steps(fields: tuple[str, ...], *kinds: str) -> tuple[str, ...]:
    return tuple(field[3:] for field in fields if not kinds or field.startswith(kinds))


def _field(entry: Entry, kind: str) -> str:
    return "".join(_steps(entry.fields, kind)[:1])


def _usable(flags: str, features: tags.Features) -> str:
    """Homonyms share their flags, but `ment` (went) takes none of the endings of `ment` (saves)."""
    if features["POS"] == "VERB":
        names = ("Definite", "Mood", "Number", "Person", "Tense")
        inflects = [features.get(name) for name in names] == ["Ind", "Ind", "Sing", "3", "Pres"]
    elif features.get("PronType") == "Prs":
        inflects = "Reflex" in features or "Number[psed]" in features
    else:
        inflects = features.get("Case") == "Nom"
    return flags if inflects else ""


def _traits(features: tags.Features, flags: str) -> int:
    traits = FINAL
    if _SUBSTANDARD in flags or features.get("Case") == "Com":
        traits |= SUBSTANDARD
    if _TAKES_LEG in flags or features.get("Degree") == "Cmp":
        traits |= TAKES_DEGREE_PREFIX
    if features.get("POS") in ("NOUN", "ADJ", "NUM"):
        traits |= NOMINAL
        is_bare = (features.get("Case"), features.get("Number")) == ("Nom", "Sing")
        traits |= JOINS if is_bare and "Person[psor]" not in features else 0
    return traits


def _rarity(text: str, steps: Sequence[str]) -> int:
    return RARE if _IS_RARE(text + "\t" + " ".join(steps)) else 0


def _label(features: tags.Features) -> Label:
    return _shared(tuple(features.items()))


@cache
def _shared(label: Label) -> Label:
    return tuple(sorted(label))
