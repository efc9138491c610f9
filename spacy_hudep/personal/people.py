"""People: the recognizer's, those that rules find, and every other mention of their names."""

from collections.abc import Iterable, Iterator, Sequence

from .addresses import STREET_WORD
from .name_cues import find_cued_names
from .name_words import PARTICLES
from .register import Register
from .spreading import spread_names
from .text import Find, Stretches
from .words import WordRow

_SURNAME_ENDINGS = ("i", "y", "ics", "cz", "th")
_LONGEST_WRAPPED_NAME = 3
_LONGEST_NAME = 8


def find_people(
    row: WordRow,
    entities: Sequence[Find],
    fields: Iterable[Find],
    emails: Stretches,
    register: Register,
) -> list[Find]:
    joiner = _Joiner(row, entities, emails)
    mentions = joiner.join({*joiner.entity_of, *find_cued_names(row, fields, joiner.others)})
    names = {index for mention in mentions for index in mention}
    names.update(spread_names(row, mentions, emails.finds, register))
    # A last initial has its dot.
    return [
        Find(row.starts[words[0]], row.ends[words[-1]] + row.is_initial(words[-1]), "PER")
        for words in joiner.join(names)
    ]


def _split_entity(row: WordRow, entity: Find) -> Iterator[range]:
    """An entity ends with its cell or its line, unless it is short enough to be a wrapped name."""
    indices = row.within(entity)
    is_short = len(indices) <= _LONGEST_WRAPPED_NAME
    start = indices.start
    for index in indices[1:]:
        gap = row.gaps[index]
        if gap.strip(" .-’'") and not (is_short and gap.strip(" ") == "\n"):
            yield range(start, index)
            start = index
    if indices:
        yield range(start, indices.stop)


def _trim(row: WordRow, piece: range) -> Iterator[range]:
    """The parts of an entity without titles, roles and a form's labels."""
    start = piece.start
    for index in piece:
        known = row[index]
        is_stray = len(piece) == 1 or not (row.is_capitalised(index) or known.folded in PARTICLES)
        if not row.may_be_name(index) and (known.is_role or is_stray):
            if start < index:
                yield range(start, index)
            start = index + 1
    if start < piece.stop:
        yield range(start, piece.stop)


class _Joiner:
    """Completes and groups the words that are names, with the recognizer's boundaries as a guide.

    entity_of: for each word that the recognizer took for a person's, the number of its entity.
    others: the entities of other types.
    """

    def __init__(self, row: WordRow, entities: Sequence[Find], emails: Stretches) -> None:
        self.row, self.emails = row, emails
        pieces = [(it.kind, piece) for it in entities for piece in _split_entity(row, it)]
        people = [run for kind, piece in pieces if kind == "PER" for run in _trim(row, piece)]
        self.entity_of = {index: number for number, run in enumerate(people) for index in run}
        self.others = Stretches(
            [Find(row.starts[p[0]], row.ends[p[-1]], kind) for kind, p in pieces if kind != "PER"]
        )

    def join(self, names: set[int]) -> list[range]:
        """The words of each mention."""
        names = {index for index in names if not self.emails.at(self.row.starts[index])}
        for index in sorted(names):
            self._complete(index, names)
        mentions: list[range] = []
        for index in sorted(names):
            is_next = mentions and mentions[-1].stop == index and self._continues(mentions[-1])
            if is_next or (index - 2 in names and self._is_inner_title(index - 1)):
                mentions[-1] = range(mentions[-1].start, index + 1)
            else:
                mentions.append(range(index, index + 1))
        return [mention for mention in mentions if not self._names_a_street(mention)]

    def _complete(self, index: int, names: set[int]) -> None:
        row, before, after = self.row, index - 1, index + 1
        if before not in names and row.follows_closely(index) and self._leads(before):
            names.add(before)
            # Kovácsné Halmos Rita, K. Halmos Rita.
            is_prefix = row[before - 1].is_married or row.is_initial(before - 1)
            if is_prefix and row.follows_closely(before) and row.is_capitalised(before - 1):
                names.add(before - 1)
        if after not in names and row.follows_closely(after) and not row[index].is_inflected:
            is_alone = not (before in names and row.follows_closely(index))
            if self._trails(after, is_alone):
                names.add(after)

    def _leads(self, index: int) -> bool:
        """Whether the word is the surname or the initial of the name after it."""
        row = self.row
        known, name = row[index], row[index + 1]
        if row.is_initial(index):
            return True
        if not row.may_be_name(index) or known.is_inflected or len(known.folded) < 2:
            return False
        if known.is_married and row.is_capitalised(index):
            return True
        if not name.given:
            return False
        if not row.is_capitalised(index):
            is_like_surname = known.is_surname or known.folded.endswith(_SURNAME_ENDINGS)
            return is_like_surname and not row.is_capitalised(index + 1)
        if known.is_surname or row.has_telling_capital(index) or self._is_one_entity(index):
            return True
        # A sentence's first word is likelier a surname in a list than in prose.
        is_prose = row.follows_closely(index + 2) or name.is_inflected
        return not is_prose or (row.opens_sentence(index) and index + 1 not in self.entity_of)

    def _trails(self, index: int, is_alone: bool) -> bool:
        """Whether the word is the given name after a surname, or a foreigner's surname."""
        row = self.row
        known, name = row[index], row[index - 1]
        if row.is_initial(index):
            return is_alone
        if not row.may_be_name(index) or (row.gaps[index + 1][:1] == ":" and not known.given):
            return False
        if known.given:
            return row.is_capitalised(index) or not (
                row.is_capitalised(index - 1) or known.is_ordinary
            )
        if not row.is_capitalised(index) or row.is_in_body_name(index):
            return False
        is_apart = self.others.at(row.starts[index]) and not self._is_one_entity(index - 1)
        is_open = name.is_married or (name.given and is_alone and row.has_telling_capital(index))
        return bool(is_open and not is_apart)

    def _is_one_entity(self, index: int) -> bool:
        """Whether the recognizer joined the word to the next, though under another type."""
        entity = self.others.at(self.row.starts[index])
        return entity is not None and entity.end > self.row.starts[index + 1]

    def _continues(self, mention: range) -> bool:
        row, index = self.row, mention.stop
        last, known = row[index - 1], row[index]
        entities = self.entity_of.get(index - 1), self.entity_of.get(index)
        is_one_entity = entities[0] is not None and entities[0] == entities[1]
        if not (row.follows_closely(index) or is_one_entity):
            return False
        if last.is_inflected or len(mention) >= _LONGEST_NAME:
            return False
        if last.is_married:
            return True
        # A surname and a given name are a whole name, and another surname begins the next one.
        if last.given and len(mention) > 1 and not row[mention.start].given and not known.given:
            return is_one_entity and not (row.follows_closely(index + 1) and row[index + 1].given)
        return is_one_entity or None in entities

    def _is_inner_title(self, index: int) -> bool:
        """Kovácsné dr. Halmos Rita."""
        row, wife = self.row, self.row[index - 1]
        is_joined = row.follows_closely(index) and row.gaps[index + 1] in (". ", ".", " ")
        return row[index].folded == "dr" and wife.is_married and not wife.is_inflected and is_joined

    def _names_a_street(self, mention: range) -> bool:
        folded = self.row.text.folded
        street = STREET_WORD.match(folded, self.row.ends[mention[-1]])
        if not street or self.row[mention[-1]].is_inflected:
            return False
        # Many kinds of street are ordinary words as well: `Péter úton van`.
        is_numbered = folded[street.end() : street.end() + 3].strip(" .")[:1].isdigit()
        return is_numbered or street[0].strip(" .").startswith(("utca", "korut", "krt"))
