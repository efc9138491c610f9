"""Reading a command's input files, with a progress bar."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from ..formats.lines import STANDARD_INPUT, read_lines
from ..formats.suffixes import is_compressed

# The seconds that piped input gets to fill a batch.
PATIENCE = 0.05


class Progress:
    """Making it raises for a missing file, before any slow work.

    patience: how long a batch may wait for input; None unless someone may be awaiting the answer.
    """

    def __init__(self, paths: Sequence[str], encoding: str, *, to_file: bool) -> None:
        facts = [os.stat(sys.stdin.fileno() if path == STANDARD_INPUT else path) for path in paths]
        are_files = all(stat.S_ISREG(fact.st_mode) for fact in facts)
        self.patience = None if are_files or to_file else PATIENCE
        self._encoding = encoding
        is_measured = are_files and not any(map(is_compressed, paths))
        total = sum(fact.st_size for fact in facts) if is_measured else None
        # A bar would get mixed up with results that go to the same terminal.
        has_bar = sys.stderr.isatty() and (to_file or not sys.stdout.isatty())
        tqdm.monitor_interval = 0  # No thread may be running when workers are forked.
        self.bar = tqdm(total=total, unit="B", unit_scale=True, delay=1, disable=not has_bar)

    def read_lines(
        self, path: str, max_length: int = -1, *, verbatim: bool = False
    ) -> Iterator[tuple[int, str]]:
        for number, line in read_lines(path, self._encoding, max_length, verbatim=verbatim):
            if not self.bar.disable:
                self.bar.update(len(line.encode(self._encoding, "replace")))
            yield number, line
