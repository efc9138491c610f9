"""Dates of birth, which only the words around them tell from other dates."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .dates import DATE, LOOSE_DATE, YEAR, date_key
from .labels import BIRTH_LABEL, is_label_near, label_before
from .text import Find, Stretches, Text

_BIRTH_WORD = re.compile(rf"\b(?:{BIRTH_LABEL}|anyakonyv)", re.X)
_BORN = r"(?:(?:meg)?szulet(?:ett|tem|tel|tek|tunk|esu)|szul|vilagra|napvilagot)\b"
# With a colon or a date after it, the word is the label of the next value.
_BORN_AFTER = re.compile(
    rf"\.?(?:-\w{{1,3}},|(?:-\w{{1,3}})?[ a-z]{{1,10}}\d\d?:\d\d)?[^\d\n.;:(),]{{0,35}}"
    rf"(?:, az? [ivx\d]{{1,5}}\. keruletben )?\b{_BORN}(?![ .]*[:\d])"
    r"|\.?(?:-\w{1,3})? (?:az?|van a) szul(?:et|inap)"
)
# Elsewhere `sz.` means number.
_BORN_IN_SHORT = re.compile(r"(?:^|[(\n]|, )sz[.:] ?\Z")
# Decisions are born too, and in `born in Eger and died` the next date is another.
_DECISION = r"(?:dontes|itelet|hatarozat|megallapodas|egyezseg|torveny|rendelet|otlet)"
_NOT_A_BIRTH = re.compile(rf"{_DECISION}(?: $| {_BORN})|{_BORN}(?: az? {_DECISION}|[^\d:]* es $)")
# `1975-ben született Pécsett, ` before the date of what came next.
_BORN_EARLIER = re.compile(
    rf"(?P<year>{YEAR})[^\n,;:()]{{0,40}} szulet(?:ett|tem)(?: [a-z-]+[nt])?, (?:majd )?\Z"
)
_PLACES = r"(?:[\w .-]{2,25}, ){0,2}"
# The first of a life's two dates: `(1938–2024)`, `* 1941. 06. 09.`.
_LIFE_START = re.compile(rf"(?:\((?:elt:? )?{_PLACES}|(?<![*\n])\* ?)\Z")
_LIFE_END = re.compile(rf"\.? ?(?:[–-] ?(?:[a-z][\w .-]{{1,24}}, )?(?P<year>{YEAR})|†)")
_SHORTEST_LIFE = 15
# What may part a date from its owner in a record: marks, and a few words such as a town.
_MARKS = r"[ ,;/|\t()*'–-]"
_WORD = r"(?:[a-z.]{1,20}|\d\d?\.? ?[a-z])"
_BESIDE_NAME = re.compile(rf":? ?\n?{_MARKS}{{0,6}}(?:{_WORD}(?:{_MARKS}{{1,6}}|,\n)){{0,3}}")
_OPENS_BRACKET = re.compile(rf"(?: ur| asszony)? [(/]{_PLACES}\*? ?")
# Between the dates of `Nóra 1942. április 6-án, Donát pedig 1946. május 3-án`.
_ENUMERATION = re.compile(r"\.?(?:-\w{1,3})?,? [^\d\n.:;]{0,30}")
_CONJUNCTION = re.compile(r"\b(?:illetve|vagy|es|pedig|utobbi|hanem|enyem|ferj\w*|feleseg\w*)\b")
# These make it the date of an event or of a period: an ending, a time, or a second date.
_EVENT = re.compile(
    r"-?(?:[aej]{1,2}n|[jae]*(?:tol|ig))\b|\.?,? {1,2}\d\d?:\d\d|\.? ?[–-] ?(?:\d{1,4}[./-]|ma\b)"
    r"|\.?(?:-j?[ae])? (?:ota|kozott|es [^\n]{6,25} kozott)"
)
_AFTER_DASH = re.compile(r"\d\.? ?[–†-] ?\Z")
_AFTER_AGE = re.compile(r"\d eves \(\Z")
_COMMON_WORD = re.compile(r"(?<!\w)[a-záéíóöőúüű]{3}")
_REST_OF_LABEL = re.compile(r"[a-z .]{0,20}: ")
_SIGNED = re.compile(r"(?:^|\n)[a-z -]{2,25}, \Z")
# A later date is more often that of a letter, a payment or a visit, unless the text is later still.
_LAST_UNLABELLED_YEAR = 2012
_YEARS_BEFORE_TEXT = 2
_TOPIC_REACH, _OWNER_REACH = 300, 25


def find_birth_dates(text: Text, cells: Stretches, owners: Stretches) -> Iterator[Find]:
    """`owners` are the names and identifiers, beside which an old date needs no label."""
    dates = list(text.find_all(DATE, "BIRTHDATE"))
    clues = _Clues(text, dates, cells, owners)
    births = set(filter(clues.show_birth, dates))
    neighbours = list(pairwise(dates))
    for first, second in (*neighbours, *reversed(neighbours)):
        if (first in births) != (second in births) and clues.are_alike(first, second):
            births.update((first, second))
    if days := {date_key(text.folded[date.start : date.end]) for date in births}:
        yield from (date for date in dates if date_key(text.folded[date.start : date.end]) in days)
    has_column = any(cell.kind == "BIRTHDATE" for cell in cells.finds)
    if has_column or clues.birth_words.finds or "(1" in text.folded:
        whole = Stretches(dates)
        for date in text.find_all(LOOSE_DATE, "BIRTHDATE"):
            if not whole.at(date.start) and clues.show_loose_birth(date):
                yield date


class _Clues:
    def __init__(self, text: Text, dates: list[Find], cells: Stretches, owners: Stretches) -> None:
        self.text, self.dates, self.cells, self.owners = text, Stretches(dates), cells, owners
        self.birth_words = Stretches(list(text.find_all(_BIRTH_WORD, "")))
        self._birth_cells = Stretches(list(filter(self._is_birth_cell, dates)))
        latest = max(map(self._year, dates), default=0)
        self._last_old_year = max(_LAST_UNLABELLED_YEAR, latest - _YEARS_BEFORE_TEXT)

    def show_birth(self, date: Find) -> bool:
        if self._is_announced(date) or self._begins_life(date):
            return True
        if self._is_bracketed_after_name(date) or _AFTER_AGE.search(
            self.text.before(date.start, 9)
        ):
            return True
        if self._is_beside_birth_cell(date):
            return False
        gap = self._record_gap(date)
        if self._is_old(date):
            return gap is not None or self._is_answer(date)
        # In a list of birthdays. A common word in the gap would say what else the date is.
        return gap is not None and not _COMMON_WORD.search(gap) and self._is_topic(date)

    def show_loose_birth(self, date: Find) -> bool:
        """A year or a day alone is too common to be taken for an answer."""
        if self._is_announced(date) or self._begins_life(date):
            return True
        words = self.text.folded[date.start : date.end].split()
        return (len(words) > 2 or len(words[0]) == 8) and self._is_answer(date)

    def _is_announced(self, date: Find) -> bool:
        text = self.text
        if self._is_birth_cell(date):
            return True
        after = _BORN_AFTER.match(text.folded, date.end)
        if after and _NOT_A_BIRTH.search(text.folded, after.start(), after.end() + 20):
            return False
        is_labelled = after or (
            label_before(text, date.start) == "BIRTHDATE" and not self._is_later_in_life(date)
        )
        return bool(is_labelled) and not _NOT_A_BIRTH.search(text.before(date.start, 60))

    def _is_later_in_life(self, date: Find) -> bool:
        """Whether the word for birth has its own date, too long before for a sibling's."""
        born = _BORN_EARLIER.search(self.text.before(date.start, 90))
        return born is not None and self._year(date) - int(born["year"]) >= _SHORTEST_LIFE

    def _is_beside_birth_cell(self, date: Find) -> bool:
        """Whether its row has a date under a header for birth, with nobody else between the two."""
        births = self._birth_cells
        for birth in filter(None, (births.last_before(date.start), births.first_after(date.start))):
            start, end = sorted((birth.start, date.start))
            owner = self.owners.last_before(end)
            is_one_row = self.text.folded.find("\n", start, end) < 0
            if is_one_row and not (owner and owner.start > start):
                return True
        return False

    def _is_birth_cell(self, date: Find) -> bool:
        cell = self.cells.at(date.start)
        return cell is not None and cell.kind == "BIRTHDATE"

    def _begins_life(self, date: Find) -> bool:
        end = _LIFE_END.match(self.text.folded, date.end)
        if not end or not _LIFE_START.search(self.text.before(date.start, 60)):
            return False
        owner, year = self.owners.last_before(date.start), self._year(date)
        is_long = not (end["year"] and year) or int(end["year"]) - year >= _SHORTEST_LIFE
        return is_long and owner is not None and date.start - owner.end <= 60

    def are_alike(self, first: Find, second: Find) -> bool:
        """Whether two dates are cells of a labelled row, or items of one enumeration."""
        gap = self.text.folded[first.end : second.start]
        if gap in ("\t", ".\t"):
            line = self.text.before(first.start, 200).rpartition("\n")[2]
            return bool(_BIRTH_WORD.search(line.partition("\t")[0]))
        if not _ENUMERATION.fullmatch(gap) or _BIRTH_WORD.search(gap):
            return False
        owner = self.owners.last_before(second.start)
        is_short = gap.count(" ") <= 3 and _CONJUNCTION.search(gap) or gap == "., "
        return bool(is_short or owner and owner.start > first.end and second.start - owner.end < 8)

    def _year(self, date: Find) -> int:
        year = re.search(YEAR, self.text.folded[date.start : date.end])
        return int(year[0]) if year else 0

    def _is_old(self, date: Find) -> bool:
        year = self._year(date)
        return year <= self._last_old_year if year else self.text.folded[date.start] > "3"

    def _is_answer(self, date: Find) -> bool:
        """Whether a word for birth, some words or lines away, may have asked for it."""
        text, lead = self.text, self.text.before(date.start, 60)
        if re.search(_DECISION, lead):
            return False
        if _BORN_IN_SHORT.search(lead) or is_label_near(text, date.start, "BIRTHDATE"):
            return True
        # A date that stands before it has answered already, unless another person has come up.
        word, earlier = self.birth_words.last_before(date.start), self.dates.last_before(date.start)
        owner = self.owners.last_before(date.start)
        is_near = owner is not None and date.start - owner.end < _OWNER_REACH
        asker = owner if is_near else word
        is_open = not (asker and earlier and earlier.start > asker.start)
        return is_open and self._is_topic(date) and self._is_bare(date) and not _SIGNED.search(lead)

    def _is_topic(self, date: Find) -> bool:
        word = self.birth_words.last_before(date.end + _TOPIC_REACH // 3)
        if word and word.start > date.start and self._labels_own_date(word):
            word = self.birth_words.last_before(date.start)
        return word is not None and word.start > date.start - _TOPIC_REACH

    def _labels_own_date(self, word: Find) -> bool:
        date = self.dates.first_after(word.start)
        return bool(date and _REST_OF_LABEL.fullmatch(self.text.folded, word.end, date.start))

    def _is_bare(self, date: Find) -> bool:
        """Whether nothing makes it the date of something else."""
        is_event = _EVENT.match(self.text.folded, date.end)
        is_end = _AFTER_DASH.search(self.text.before(date.start, 5))
        return not is_event and not is_end and label_before(self.text, date.start) != "OTHER"

    def _record_gap(self, date: Find) -> str | None:
        """What parts a bare date from its owner, if the two may be cells of one record."""
        owner = self.owners.last_before(date.start)
        gap = owner and _BESIDE_NAME.fullmatch(self.text.folded, owner.end, date.start)
        return self.text.spelled[slice(*gap.span())] if gap and self._is_bare(date) else None

    def _is_bracketed_after_name(self, date: Find) -> bool:
        owner, folded = self.owners.last_before(date.start), self.text.folded
        is_open = owner and _OPENS_BRACKET.fullmatch(folded, owner.end, date.start)
        return bool(is_open) and folded[date.end : date.end + 4].lstrip(". ")[:1] in ")–-;/"
