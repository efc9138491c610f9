"""The words that their surroundings or a list show to be names, whatever the recognizer said.

`others` are the entities of other types, which weak cues do not overrule.
"""

import re
from collections.abc import Iterable, Iterator

from .name_words import LISTED_HEADS, PARTICLES, NameWord
from .text import Find, Stretches
from .words import WordRow

_LONGEST_NAME = 5

# Folded words that come right before a name.
_TITLES = frozenset(["dr", "ifj", "ozv", "ozvegy", "nehai", "prof", "mr", "mrs", "alulirott"])
_GREETINGS = frozenset(["kedves", "tisztelt", "szia", "draga", "hello", "szervusz"])
_OPENER = re.compile("|".join([*_TITLES, *_GREETINGS, "id|neve|nevem|bizonyos|kapcsolattarto"]))
# Plurals and possessed nouns: Kedves Szülők, Tisztelt Olvasóm.
_NOUN_ENDINGS = ("k", "m", "sag", "seg", "o", "ulet")
# Folded words that come right after one, hardly ever after anything else, or only often.
_SURE_FOLLOWER = re.compile(
    r"ur(?:at|nak|ral|nal|tol|hoz|ra|rol|ek|e)?|ba|banak|(?:neni|bacsi|kisasszon|doki|doktorno)\w*"
    r"|szds|f?hdgy|orgy|alezr|[ft]?zls"
)
_FOLLOWER = re.compile(
    rf"""{_SURE_FOLLOWER.pattern}
    |(?:asszon|doktor|foorvos|adjunktus|professzor|tanarno|vedono|ugyved|hazaspar|ormester)\w*
    |csalad(?:ot|nak|nal|dal|tol|hoz)?|dr|nover|(?:bece)?nev(?:u|en)|nevre|vagyok|tanu|[ft]?orm""",
    re.X,
)
_FAMILY = re.compile(r"\w{2,}[iyáéós]ék(?:n[áé]l|k[ae]l|h[oe]z|[ae]t|t[óő]l|n[ae]k|r[óő]l|é)?")
_LIST_GAP = re.compile(r" ?[,;/&–] ?")
_TIME = r"\d\d?:\d\d(?::\d\d)?"
_NAME = r"(?P<name>[^\W\d_]{1,25}(?:[ .-]{1,2}[^\W\d_]{1,25}){0,3})"
# Chat lines in their usual layouts, and `Name <address>`.
_SPEAKERS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"^[\d\[(][\d ./,-]{{0,16}}:\d\d(?::\d\d)?[\])]?[ -]{{1,3}}{_NAME}:",
        rf"^{_NAME}(?: [(\[]{_TIME}[)\]]:|[ |]{{1,3}}{_TIME} ?$)",
        rf"^<(?=\w{{3}}){_NAME}> ",
        rf"(?:^|[:;,>] )\"?{_NAME}\"? ?<[\w.+-]{{1,64}}@",
    )
]
_SPEAKER_SIGN = re.compile(r":\d\d|<")


def find_cued_names(row: WordRow, fields: Iterable[Find], others: Stretches) -> Iterator[int]:
    for field in fields:
        if field.kind in ("PER", "SOMEONE"):
            yield from _in_field(row, field, others)
    yield from _after_openers(row, others)
    yield from _before_followers(row, others)
    candidates = row.where(_is_like_name, LISTED_HEADS)
    yield from (index for index in candidates if _is_name_here(row, index, others))
    if _SPEAKER_SIGN.search(row.text.folded):
        yield from _speakers(row, others)


def has_title_after(row: WordRow, index: int) -> bool:
    return row.follows_closely(index + 1) and bool(_SURE_FOLLOWER.fullmatch(row[index + 1].folded))


def _capitalised_run(row: WordRow, start: int, step: int = 1) -> list[int]:
    """The capitalised words from `start` on, forwards or backwards, that may be one name."""
    run: list[int] = []
    index = start
    while len(run) < _LONGEST_NAME and row.is_capitalised(index) and row.may_be_name(index):
        if step > 0 and row.gaps[index + 1].startswith(":") and not row[index].is_listed:
            break  # The next label of a form.
        if row[index].is_body and step < 0:
            break
        run.append(index)
        if not row.follows_closely(index + (step > 0)) or (step > 0 and row[index].is_inflected):
            break
        index += step
    return run[::step]


def _is_someone(row: WordRow, run: list[int], others: Stretches) -> bool:
    if not run or row.is_in_body_name(run[0]):
        return False
    return any(row[index].given for index in run) or not others.at(row.starts[run[0]])


def _in_field(row: WordRow, field: Find, others: Stretches) -> Iterator[int]:
    """The name or the list of names with which a field begins."""
    indices = row.within(field)
    index = indices.start
    if not indices or any(map(str.isdigit, row.text.folded[field.start : row.starts[index]])):
        return
    is_sure = field.kind == "PER"
    while index in indices:
        while index in indices and row[index].folded in (*_TITLES, "id"):
            index += 1
        run = [place for place in _capitalised_run(row, index) if place in indices]
        if is_sure:
            rest = range(index, indices.stop)
            run = _whole_field(row, rest) or run or _lower_case_name(row, rest)
        if not run or not (_is_someone(row, run, others) or is_sure) or row.is_in_body_name(index):
            return
        # Alone, a word may open a sentence, or be a town or a job after a comma.
        is_whole = index == indices.start and index + 1 not in indices
        if len(run) == 1 and not (is_sure or is_whole or row[index].is_listed):
            return
        if row[index].is_ordinary and not is_sure and len(run) == 1 and index + 1 in indices:
            return
        yield from run
        index, is_sure = run[-1] + 1, False
        if row.spelling(index) == "és":
            index += 1
        elif not _LIST_GAP.fullmatch(row.gaps[index]):
            return


def _whole_field(row: WordRow, indices: range) -> list[int]:
    """A few words in one letter case are all the name: `Zubor, Tacita`, `van der berg`."""
    words = [index for index in indices[: _LONGEST_NAME + 1] if row[index].folded not in PARTICLES]
    if not words or len(indices) > _LONGEST_NAME or row.gaps[indices.stop].startswith((":", "@")):
        return []
    gaps = [row.gaps[index] for index in indices[1:]]
    is_joined = set(gaps) <= {" "} or gaps == [", "]
    is_alike = len({row.is_capitalised(index) for index in words}) == 1
    # Before a given name, even a role or a function word is a surname.
    doubtful = words[1:] if row[words[0] + 1].given and len(words) > 1 else words
    return list(indices) if is_joined and is_alike and all(map(row.may_be_name, doubtful)) else []


def _lower_case_name(row: WordRow, indices: range) -> list[int]:
    run: list[int] = []
    for index in indices[: _LONGEST_NAME - 1]:
        is_label = row.gaps[index + 1].startswith((":", "@"))
        if (run and not row.follows_closely(index)) or is_label or not row.may_be_name(index):
            break
        run.append(index)
    return run


def _after_openers(row: WordRow, others: Stretches) -> Iterator[int]:
    for index in row.matching(_OPENER):
        opener, gap = row[index].folded, row.gaps[index + 1]
        is_abbreviated = len(opener) <= 3 or opener == "prof"
        if gap != " " and not (is_abbreviated and gap in (".", ". ")):
            continue
        if not (run := _capitalised_run(row, index + 1)):
            continue
        if opener in _GREETINGS:
            last = row[run[-1]]
            is_noun = last.folded.endswith(_NOUN_ENDINGS) or (
                opener == "tisztelt" and len(run) == 1
            )
            if (is_noun and not last.is_listed) or row.gaps[run[-1] + 1][:1] not in ("!", ","):
                continue
        # A doctor's title may also follow the name: `kezelte Mezei dr. Három öltést kapott`.
        is_after_name = row.follows_closely(index) and row.has_telling_capital(index - 1)
        if is_after_name and not (row[index - 1].is_role or row[index - 1].is_married):
            run = run if row[run[-1]].is_listed else []
        if _is_someone(row, run, others) or (opener in _TITLES and not row.is_in_body_name(index)):
            yield from run


def _before_followers(row: WordRow, others: Stretches) -> Iterator[int]:
    for index in row.matching(_FOLLOWER):
        is_sure, last = _SURE_FOLLOWER.fullmatch(row[index].folded), index - 1
        # Kovács igazgató úr.
        if row[last].is_role and row.follows_closely(index) and row.follows_closely(last):
            last -= 1
        # egy „Dönci” nevű ismerős
        is_quoted = row.gaps[index] in ("” ", '" ') and "nev" in row[index].folded
        if not (row.follows_closely(last + 1) or is_quoted) or not row.may_be_name(last):
            continue
        if not row.is_capitalised(last):
            if is_sure and row[last].is_listed and not row[last].is_function_word:
                yield last
            continue
        run = _capitalised_run(row, last, -1)
        if run and not row.has_telling_capital(run[0]) and not row[run[0]].is_listed:
            is_adjacent = len(run) == 1 and last == index - 1
            # With no name after it, `dr.` belongs to the word before.
            is_last_title = row[index].folded == "dr" and row.gaps[index + 1][:2] in (".,", ".\n")
            is_clear = is_sure or is_quoted or is_last_title
            run = run if row[last].given or (is_clear and is_adjacent) else run[1:]
        is_thing = row[index].folded in ("nevu", "neven", "csalad") or row.is_in_body_name(last)
        if not is_thing or _is_someone(row, run, others):
            yield from run


def _is_like_name(word: str, known: NameWord) -> object:
    return known.is_listed or (word[0].isupper() and _FAMILY.fullmatch(word))


def _is_name_here(row: WordRow, index: int, others: Stretches) -> bool:
    known, entity = row[index], others.at(row.starts[index])
    if row.is_in_body_name(index) or (entity and len(row.within(entity)) >= _LONGEST_NAME):
        return False
    has_more = row.follows_closely(index + 1) and row.is_capitalised(index + 1)
    if (known.given or known.is_surname) and not known.is_ordinary:
        return True
    if not row.is_capitalised(index):
        return bool(known.given) and row.follows_closely(index) and row[index - 1].is_surname
    if known.is_married:
        # Verbs end in -né as well: Szeretné.
        is_in_full = has_more and (row[index + 1].given or row[index + 2].given)
        is_place = entity and entity.kind == "LOC" and not known.is_surname
        return bool(
            is_in_full or known.is_surname or row.has_telling_capital(index) and not is_place
        )
    if known.given and row.follows_closely(index) and row[index - 1].is_surname:
        return row.is_capitalised(index - 1)
    is_greeted = row[index - 1].folded in _GREETINGS and row.follows_closely(index)
    is_part = entity and (entity.kind == "LOC" or len(row.within(entity)) > 1)
    return is_greeted or (row.has_telling_capital(index) and not has_more and not is_part)


def _speakers(row: WordRow, others: Stretches) -> Iterator[int]:
    for pattern in _SPEAKERS:
        for match in pattern.finditer(row.text.spelled):
            run = list(row.within(Find(*match.span("name"), "PER")))
            is_alike = len({row.is_capitalised(index) for index in run}) == 1
            if not is_alike or not all(map(row.may_be_name, run)) or row.is_in_body_name(run[0]):
                continue
            if "<" in match[0] or len(run) == 1 or _is_someone(row, run, others):
                yield from run
