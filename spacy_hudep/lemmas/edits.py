"""The change that turns one lower-case form into its lemma."""

from collections.abc import Collection, Sequence
from os.path import commonprefix
from typing import NamedTuple


class Edit(NamedTuple):
    """Remove `prefix` and `ending`, then add `replacement`: leg|sz|ebb becomes sz|ép."""

    prefix: str
    ending: str
    replacement: str

    def stem(self, form: str) -> str:
        return form[len(self.prefix) : len(form) - len(self.ending)]

    def number(self, replacements: dict[str, int]) -> int:
        """The edit as compiled code knows it. A new replacement is added to `replacements`.

        The low byte is the ending's length, the next the prefix's, the rest the replacement's
        number. So 0 changes nothing, and a small number only removes that many letters.
        """
        replacement = replacements.setdefault(self.replacement, len(replacements))
        return replacement << 16 | len(self.prefix) << 8 | len(self.ending)


def apply_edit(form: str, edit: int, replacements: Sequence[str]) -> str:
    """The form may be in any case. What stays of it keeps that case."""
    stem = form[edit >> 8 & 255 : len(form) - (edit & 255)]
    replacement = replacements[edit >> 16]
    return stem + (replacement.upper() if replacement and form.isupper() else replacement)


def edit_between(form: str, lemma: str, prefixes: Collection[str] = ()) -> Edit:
    """The edit that keeps most of the form, removing one of `prefixes` only if that keeps more."""
    prefix, kept = "", len(commonprefix((form, lemma)))
    for other in prefixes:
        if form.startswith(other):
            length = len(commonprefix((form[len(other) :], lemma)))
            if length > kept:
                prefix, kept = other, length
    return Edit(prefix, form[len(prefix) + kept :], lemma[kept:])


def removed_prefix(form: str, lemma: str) -> str:
    """What stands in the form before the lemma's first three letters, if they are there."""
    return form[: max(form.find(lemma[:3]), 0)] if len(lemma) >= 3 else ""
