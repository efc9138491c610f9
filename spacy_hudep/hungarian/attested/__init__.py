"""What Hungarian words are known to look like. `corpora/attested_tables.py` writes the tables.

letters.txt: the runs of letters around ő and ű.
seams.txt: where two parts of a word keep a hyphen (`dél-afr`) or both digraphs (`egy+gyű`).
verbs.txt: the verbs that an adverb or a noun is a preverb of (`fenn+áll`).
"""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
RUN_LENGTH = 5
_SEAM_LENGTH = 3


@cache
def read_table(name: str) -> frozenset[str]:
    return frozenset((FOLDER / f"{name}.txt").read_text("utf-8").split())


@cache
def known_runs(length: int) -> frozenset[str]:
    """The runs of so many letters around ő and ű, up to `RUN_LENGTH`."""
    runs = read_table("letters")
    shifts = range(RUN_LENGTH - length + 1)
    return frozenset(run[shift : shift + length] for run in runs for shift in shifts)


def runs_around(word: str, position: int, length: int = RUN_LENGTH) -> list[str]:
    """The runs of letters that hold the one at `position`. The word's edges count as `_`."""
    start = max(position - length + 1, -1)
    around = "_" * (start < 0) + word[max(start, 0) : position + length]
    around += "_" * (position + length > len(word))
    return [around[first : first + length] for first in range(max(len(around) - length, 0) + 1)]


def seam(left: str, mark: str, right: str) -> str:
    return f"{left[-_SEAM_LENGTH:]}{mark}{right[:_SEAM_LENGTH]}".lower()
