"""Training text respelled as users write it, with its annotation kept."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import numpy
from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..annotations.copies import bare_copy
from ..annotations.iob import IOB_BEGIN, IOB_INSIDE
from ..hungarian.spelling import WITHOUT_ACCENTS
from .augment_entities import NameSwapper, recase_people
from .augment_lines import join_lines, wrap_lines
from .augment_names import NameMaker
from .draft import ENT_IOB, LEMMA, SENT_START, Draft
from .readers import Augmenter

_QUOTE_PAIRS = ['""', '""', "„”", "„”", '„"', "“”", "»«"]
_QUOTES = frozenset("".join(_QUOTE_PAIRS))
_DASHES = ("-", "–", "—")
_FINAL_MARK = re.compile(r"[.!?…]+")

Change = Callable[[Draft], None]


@registry.augmenters("spacy_hudep.SpellingVariants.v1")
def create_spelling_variants(
    lower: float = 0.0,
    upper: float = 0.0,
    unaccented: float = 0.0,
    unpunctuated: float = 0.0,
    marks: float = 0.3,
    names: float = 0.0,
    swapped_names: float = 0.0,
    name_lists: str | None = None,
    recased_people: float = 0.0,
    wrapped: float = 0.0,
    joined_lines: float = 0.0,
    seed: int = 0,
) -> Augmenter:
    """Respell the given shares of the documents. One document can change in several ways.

    lower, upper: in that case throughout.
    unaccented: without Hungarian accents.
    unpunctuated: without the punctuation that ends each sentence.
    marks: with other kinds of quotation marks and dashes.
    recased_people: with people's names, and nothing else, in capitals or in lower case.
    wrapped: with their lines broken at some width.
    joined_lines: with some neighbouring lines taken for one sentence.

    names: the share of the proper nouns in entities that are replaced by made-up ones.
    swapped_names: the share of the entities that are replaced from the folder `name_lists`.
    """
    shares = (lower, upper, lower + upper, unaccented, unpunctuated, marks, names, swapped_names)
    if not all(0 <= share <= 1 for share in (*shares, recased_people, wrapped, joined_lines)):
        raise ValueError("Each share, and the sum of `lower` and `upper`, must be from 0 to 1.")
    random = Random(seed)
    changes: list[tuple[float, Change]] = []
    if swapped_names:
        if name_lists is None:
            raise ValueError("`swapped_names` needs `name_lists`, a folder such as data/names.")
        changes.append((1, NameSwapper(Path(name_lists), swapped_names, random)))
    changes += [
        (names > 0, NameMaker(names, seed)),
        (recased_people, partial(recase_people, random=random)),
        (lower + upper, partial(_recase, weights=(lower, upper), random=random)),
        (unaccented, _remove_accents),
        (marks, partial(_vary_marks, random=random)),
        (unpunctuated, _remove_final_marks),
        (joined_lines, partial(join_lines, random=random)),
        (wrapped, partial(wrap_lines, random=random)),
    ]
    return partial(_augment, changes=changes, random=random)


def _augment(
    nlp: Language, example: Example, *, changes: list[tuple[float, Change]], random: Random
) -> Iterator[Example]:
    """Yields one example: the same one, or a variant in its place."""
    chosen = [change for share, change in changes if random.random() < share]
    if chosen and len(example.reference):
        draft = Draft(example.reference)
        for change in chosen:
            change(draft)
        variant = draft.to_doc()
        example = Example(bare_copy(variant), variant)
    yield example


def _recase(draft: Draft, weights: tuple[float, float], random: Random) -> None:
    (recase,) = random.choices((str.lower, str.upper), weights)
    draft.words = list(map(recase, draft.words))


def _remove_accents(draft: Draft) -> None:
    draft.words = [word.translate(WITHOUT_ACCENTS) for word in draft.words]


def _vary_marks(draft: Draft, random: Random) -> None:
    """In one style for the whole document."""
    (opening, closing), dash = tuple(random.choice(_QUOTE_PAIRS)), random.choice(_DASHES)
    words, spaces = draft.words, draft.spaces
    for i, word in enumerate(words):
        if word in _QUOTES or word in _DASHES:
            follows_gap = not i or spaces[i - 1] or words[i - 1].strip() in ("", "(")
            if word in _QUOTES:
                words[i] = opening if follows_gap and not spaces[i] else closing
            elif follows_gap:  # Otherwise it is a hyphen or the mark of a range.
                words[i] = dash
            if words[i] != word and draft.columns[i, LEMMA]:
                draft.columns[i, LEMMA] = draft.vocab.strings.add(words[i])


def _remove_final_marks(draft: Draft) -> None:
    """Remove each sentence's last token if it is a final mark that no annotation rests on."""
    n_tokens, heads = len(draft.words), draft.heads()
    is_start = draft.columns[:, SENT_START] == 1
    is_needed = is_start | numpy.isin(draft.columns[:, ENT_IOB], (IOB_INSIDE, IOB_BEGIN))
    is_needed[heads[heads != numpy.arange(n_tokens)]] = True
    counts = numpy.ones(n_tokens, int)
    for i in numpy.flatnonzero(numpy.roll(is_start, -1) & ~is_needed):
        if i and _FINAL_MARK.fullmatch(draft.words[i]):
            counts[i], draft.spaces[i - 1] = 0, int(i + 1 < n_tokens)
    draft.repeat(counts)
