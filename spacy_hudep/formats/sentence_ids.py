"""Numbering passages so that no sentence ID comes twice, whichever IDs the input has."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from .passages import Passage

_ID_COMMENT = re.compile(r"#\s*sent_id\s*=\s*(.*)")
# The writer calls the sentences of passage 7 `7-1`, `7-2` and so on, as the input may have done.
_OUR_FORM = re.compile(r"([0-9]{1,18})-[0-9]+")


def number_passages(passages: Iterable[Passage], *, has_ids: bool) -> Iterator[Passage]:
    """A given ID that was used before gets the passage's number after it: `news-4_912`."""
    number = 0
    # An unnamed database moves to a temporary file as it grows, where a set would fill the memory.
    with closing(sqlite3.connect("", check_same_thread=False)) as used:
        used.execute("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")

        def claim(identifier: str) -> bool:
            ours = _OUR_FORM.fullmatch(identifier)
            if ours and used.execute("SELECT 1 FROM ids WHERE id = ?", [f"{ours[1]} "]).fetchone():
                return False
            return bool(used.execute("INSERT OR IGNORE INTO ids VALUES (?)", [identifier]).rowcount)

        for passage in passages:
            passage.number = number = number + 1
            comments = passage.source.comments if passage.source else []
            for index, given in enumerate(map(_ID_COMMENT.match, comments)):
                if given:
                    identifier = given[1]
                    while not claim(identifier):
                        identifier += f"_{number}"
                        comments[index] = f"# sent_id = {identifier}"
                    if ours := _OUR_FORM.fullmatch(identifier):
                        number = max(number, int(ours[1]))
                    break
            else:
                if has_ids:
                    claim(f"{number} ")  # No ID ends in a space, so this stands for the passage's.
            yield passage
