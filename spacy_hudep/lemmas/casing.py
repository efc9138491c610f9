"""Choosing a lemma's capitals, which the rules leave as they are in the form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

# Longer words in capitals are taken for shouting, shorter ones for acronyms.
_LONGEST_ACRONYM = 5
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


def true_case(lemma: str, form: str, pos: str, initial: bool, spellings: Mapping[str, str]) -> str:
    """Drop the capitals that a word owes to its place in a sentence, a title or a heading."""
    first, hyphen, rest = lemma.partition("-")
    usual = spellings.get(first.lower())
    shouted = form.isupper() and len(first) > 1 and first.isalpha()
    if pos == "PROPN":
        # An acronym takes its ending after a hyphen: OTP-ben, but BÉCSBEN.
        is_known_word = usual and len(first) >= _LONGEST_ACRONYM and not usual.isupper()
        if shouted and (is_known_word or (lemma != form and "-" not in form)):
            return lemma.title()
        return lemma
    if shouted:
        if usual is None and not _is_word(first, usual) and pos in ("NOUN", "NUM", "X"):
            return lemma
        return (usual or first.lower()) + hyphen + rest.lower()
    if first[1:] != first[1:].lower() or not first[:1].isupper():  # NATO-tag, iPhone, 2/B
        return lemma
    if hyphen:  # Nobel-díjas, but kelet-európai
        is_name = not usual.islower() if usual else pos in ("NOUN", "ADJ", "X")
        is_name = is_name or (pos == "NOUN" and not initial)
    else:
        is_name = pos in ("NOUN", "X") and (not usual.islower() if usual else not initial)
    return lemma if is_name else lemma[0].lower() + lemma[1:]


def _is_word(letters: str, usual: str | None) -> bool:
    return usual is None and len(letters) > _LONGEST_ACRONYM
