"""Learning CST-style suffix rules (Jongejan and Dalianis 2009) for one word class."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from .edits import Edit

# Stands before a word's first letter, so that a rule can match whole words only.
WORD_START = "\n"
# How many forms must show an edit for a rule to offer it beside its commonest one.
_RUNNER_UP_SUPPORT = 3


def learn_rules(pairs: Iterable[tuple[str, Edit]]) -> dict[str, list[Edit]]:
    """Map suffixes to edits so that the longest matching suffix gives each form its edit first.

    Suffixes grow a letter at a time, and only where the rules so far get some form wrong. A rule
    holds the commonest edit of the forms that it matches, then the runners-up that no shorter
    rule offers, for the ranker to choose from.
    """
    rules: dict[str, list[Edit]] = {}
    words = [(WORD_START + form, edit, _shortest_suffix(form, edit)) for form, edit in pairs]
    # A suffix's length, its words, the edit that shorter rules choose, and all that they offer.
    pending: list[tuple[int, list[tuple[str, Edit, int]], Edit | None, frozenset[Edit]]]
    pending = [(0, words, None, frozenset())] if words else []
    while pending:
        length, words, chosen, offered = pending.pop()
        suffix = words[0][0][len(words[0][0]) - length :]
        counts = Counter(edit for _, edit, shortest in words if shortest <= length)
        ranked = counts.most_common()
        edits = [e for e, count in ranked if count >= _RUNNER_UP_SUPPORT and e not in offered]
        if ranked and (chosen is None or ranked[0][1] > counts[chosen]):
            chosen = ranked[0][0]
        elif not edits:
            ranked = []
        if ranked and chosen is not None:
            rules[suffix] = [chosen, *(edit for edit in edits if edit != chosen)]
            offered = offered.union(rules[suffix])
        if suffix.startswith(WORD_START) or (chosen and counts[chosen] == len(words)):
            continue
        by_letter = defaultdict(list)
        for word in words:
            by_letter[word[0][-length - 1]].append(word)
        pending.extend((length + 1, group, chosen, offered) for group in by_letter.values())
    return rules


def _shortest_suffix(form: str, edit: Edit) -> int:
    """An edit that keeps nothing of its form (nekem, én) says nothing about other words."""
    keeps_a_stem = len(edit.prefix) + len(edit.ending) < len(form)
    return len(edit.ending) if keeps_a_stem else len(WORD_START + form)
