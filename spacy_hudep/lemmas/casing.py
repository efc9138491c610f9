"""Choosing a lemma's capitals, which the rules leave as they are in the form."""

from collections import Counter, defaultdict
from collections.abc import Iterable

# Shorter words in capitals are taken for acronyms, unless there is a sign that they are not.
_SHORTEST_SHOUT = 5
# A word that is common in names (Bizottság) is still an ordinary word.
_COMMON_WORD_BIAS = 10


def usual_spellings(lemmas: Iterable[tuple[str, int]]) -> dict[str, str]:
    """From lemmas and their counts, how each is most often written, up to its first hyphen."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, count in lemmas:
        first = lemma.partition("-")[0]
        if first.lower() != first.upper():
            counts[first.lower()][first] += count * (_COMMON_WORD_BIAS if first.islower() else 1)
    return {key: spellings.most_common(1)[0][0] for key, spellings in counts.items()}


def with_capitals(lemma: str, form: str) -> str:
    """A lower-case lemma with the capitals that the form has, as a rule would have left them."""
    if form.isupper():
        return lemma.upper()
    if form.lower().startswith(lemma):
        return form[: len(lemma)]
    letters = (
        own.upper() if typed.isupper() else own for own, typed in zip(lemma, form, strict=False)
    )
    return "".join(letters) + lemma[len(form) :]


def true_case(lemma: str, form: str, pos: str, initial: bool, usual: str | None) -> str:
    """Drop the capitals that a word owes to its place in a sentence, a title or a heading.

    `usual` is how the lemma is most often written up to its first hyphen, if that is known.
    """
    first, hyphen, rest = lemma.partition("-")
    if form.isupper() and len(first) > 1 and first.isalpha():
        # An acronym takes its ending after a hyphen: OTP-BEN, but BÉCSBEN.
        is_inflected_word = lemma != form and "-" not in form
        if pos == "PROPN":
            is_known_word = usual and not usual.isupper() and len(first) >= _SHORTEST_SHOUT
            return lemma.title() if is_inflected_word or is_known_word else lemma
        may_be_acronym = pos in ("NOUN", "NUM", "X") and len(first) <= _SHORTEST_SHOUT
        if may_be_acronym and not usual and not is_inflected_word:
            return lemma
        return (usual or first.lower()) + hyphen + rest.lower()
    if pos == "PROPN" or not first[:1].isupper() or first[1:] != first[1:].lower():
        return lemma  # Anna, iPhone, NATO-tag
    if hyphen:  # Nobel-díjas, but kelet-európai
        is_name = not usual.islower() if usual else pos in ("NOUN", "ADJ", "X")
        is_name = is_name or (pos == "NOUN" and not initial)
    else:
        is_name = pos in ("NOUN", "X") and (not usual.islower() if usual else not initial)
    return lemma if is_name else lemma[0].lower() + lemma[1:]
