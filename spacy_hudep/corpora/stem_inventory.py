"""Learning stems, their variants and suffixes from pairs of word forms and lemmas."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log
from os.path import commonprefix

from ..vectors.stem_splitter import StemSplitter

_LENGTHENED = {"a": "á", "e": "é"}
# How many different words must show a suffix, so that the lemmatizer's slips make none.
_FEWEST_WITH_ENDING = 3
_FEWEST_WITH_DERIVATION = 25
_LONGEST_DERIVATION = 5
_SHORTEST_BASE = 3


def learn_splitter(lemma_of: Mapping[str, str], lemmas: Sequence[str]) -> StemSplitter:
    """`lemma_of` maps lower-case forms to lemmas, and `lemmas` are the rows of the table.

    Costs come from counts of different forms, not of tokens: the splitter is there for unseen
    forms, and a stem that has many forms is likelier to have one more.
    """
    rows = {lemma: row for row, lemma in enumerate(lemmas)}
    pairs = [(form, lemma) for form, lemma in lemma_of.items() if lemma in rows and form.isalpha()]
    endings = _count_endings(pairs)
    variants = Counter({(lemma, lemma): 1.0 for lemma in lemmas})
    variants.update({(stem, lemma): 0.5 for lemma in lemmas for stem in _regular_stems(lemma)})
    variants.update(
        (stem, lemma) for form, lemma in pairs if (stem := _find_stem(form, lemma, endings))
    )
    # Where two lemmas share a variant, the one with more forms comes last and stays.
    stems = {
        stem: (rows[lemma], _cost(count, len(pairs)))
        for (stem, lemma), count in reversed(variants.most_common())
    }
    modifiers, derivations = _count_word_formation(rows, stems)
    splitter = StemSplitter(
        dict(sorted(stems.items())),
        {text: _cost(count, len(lemmas)) for text, count in sorted(modifiers.items())},
        {text: _cost(count, len(pairs)) for text, count in sorted((endings + derivations).items())},
        exceptions={},
    )
    # A lemma that never occurs as a word of its own must find its row too.
    for form, lemma in sorted(({lemma: lemma for lemma in lemmas} | dict(pairs)).items()):
        if [row for row, _, _ in splitter(form)] != [rows[lemma]]:
            splitter.exceptions[form] = rows[lemma]
    return splitter


def _cost(count: float, total: int) -> float:
    return round(log(total / count) * 2) / 2  # Few distinct values keep the file small.


def _regular_stems(lemma: str) -> Iterator[str]:
    """The variants that need no evidence: kutyá- for kutya, dolgoz- for dolgozik."""
    yield lemma
    if len(lemma) > 2 and lemma[-1] in _LENGTHENED:
        yield lemma[:-1] + _LENGTHENED[lemma[-1]]
    if len(lemma) > 4 and lemma.endswith("ik"):
        yield lemma[:-2]


def _count_endings(pairs: Sequence[tuple[str, str]]) -> Counter[str]:
    counts = Counter(
        form[len(stem) :]
        for form, lemma in pairs
        for stem in _regular_stems(lemma)
        if form != lemma and form != stem and form.startswith(stem)
    )
    return Counter({text: count for text, count in counts.items() if count >= _FEWEST_WITH_ENDING})


def _find_stem(form: str, lemma: str, endings: Counter[str]) -> str | None:
    """The start of the form that stands for the lemma: bokr for bokrot. None for volt and van."""
    for stem in _regular_stems(lemma):
        if form.startswith(stem):
            return stem
    shared = len(commonprefix([form, lemma]))
    base = lemma.removesuffix("ik")
    if shared or form[1:2] == lemma[1:2]:
        # A variant goes past what it shares with the lemma, and is about as long: bokr, lov.
        for end in range(max(shared + 1, len(base) - 1, 2), min(len(form), len(base) + 2)):
            if form[end:] in endings:
                return form[:end]
    return None


def _count_word_formation(
    lemmas: Mapping[str, int], stems: Mapping[str, object]
) -> tuple[Counter[str], Counter[str]]:
    """The first parts of the compounds among the lemmas, and the suffixes of the derived ones."""
    modifiers: Counter[str] = Counter()
    suffixes: Counter[str] = Counter()
    for lemma in filter(str.isalpha, lemmas):
        for cut in range(2, len(lemma)):
            first, rest = lemma[:cut], lemma[cut:]
            if first in lemmas and rest in lemmas and len(rest) >= _SHORTEST_BASE:
                modifiers[first] += 1
            elif first in stems and cut > _SHORTEST_BASE and len(rest) <= _LONGEST_DERIVATION:
                suffixes[rest] += 1
    common = {text: count for text, count in suffixes.items() if count >= _FEWEST_WITH_DERIVATION}
    return modifiers, Counter(common)
