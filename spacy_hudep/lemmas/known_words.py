"""The lemmas of the words that a lexicon knows."""

from array import array
from collections.abc import Sequence

import numpy

from ..layers.spellings import spell, text_of
from ..lexicon.arrays import ABSENT, FIRST_VALUE
from ..lexicon.lexicon import Lexicon
from .reading_ranker import Ranker, choose_readings
from .table import kind_of
from .words import Context

_CACHED_CONTEXTS = 4096
_ALONE = "alone"


class KnownWords:
    def __init__(self, lexicon: Lexicon, ranker: Ranker) -> None:
        self.lexicon, self.ranker = lexicon, ranker
        self._rows: dict[Context, bytes] = {}
        self._codes = {
            f"{name}={value}": (column, code)
            for column, (name, values) in enumerate(lexicon.fields.items())
            for code, value in enumerate(values, FIRST_VALUE)
        }

    def __call__(
        self, forms: Sequence[str], contexts: Sequence[Context]
    ) -> tuple[list[str], list[int]]:
        """Each word's lower-case lemma, and a verdict. If that is `UNKNOWN`, there is no lemma."""
        spelled, choices = spell(forms), numpy.empty((3, len(forms)), numpy.int64)
        found, entries = self.lexicon.recall(spelled)
        rows = self.encode(contexts)
        text = text_of(choose_readings(self.ranker, spelled, rows, found, entries, choices))
        starts, stops, verdicts = choices.tolist()
        return [text[start:stop] for start, stop in zip(starts, stops, strict=True)], verdicts

    def encode(self, contexts: Sequence[Context]) -> numpy.ndarray:
        """At least one context, as compiled code reads them."""
        known = self._rows.get
        rows = [known(context) or self._row(context) for context in contexts]
        return numpy.ndarray((len(rows), len(rows[0]) // 8), numpy.int64, bytearray().join(rows))

    def _row(self, context: Context) -> bytes:
        pos, features, initial, unaccented, alone = context
        is_name = pos in ("PROPN", "X")
        if alone:  # The tagger had nothing to go by that the ranker lacks.
            pos, features = _ALONE, ""
        codes = [ABSENT] * len(self.lexicon.fields)
        for column, code in filter(None, map(self._codes.get, f"{features}|POS={pos}".split("|"))):
            codes[column] = code
        classes = [kind_of(pos, features), kind_of(pos), is_name, initial, unaccented]
        if len(self._rows) >= _CACHED_CONTEXTS:
            self._rows.clear()
        row = self._rows[context] = array("q", classes + codes).tobytes()
        return row
