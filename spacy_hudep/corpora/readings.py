"""The possible tags and lemmas of a word that has an emMorph analysis."""

from collections.abc import Mapping

from .lemma_conventions import lemma_by_tag, treebank_lemma
from .nerkor import Row
from .places import Place
from .sentences import Reading
from .tag_conventions import possible_tags


class Reader:
    """Applies the conventions, and the labellers' word list of participles and adjectives."""

    def __init__(self, participles: Mapping[str, bool]) -> None:
        self._participles = participles
        self._cache: dict[tuple[Row, Place], tuple[Reading, ...]] = {}

    def __call__(self, row: Row, place: Place) -> tuple[Reading, ...]:
        if (row, place) not in self._cache:
            self._cache[row, place] = self._read(row, place)
        return self._cache[row, place]

    def _read(self, row: Row, place: Place) -> tuple[Reading, ...]:
        lemma = treebank_lemma(row.form, row.lemma, row.upos, row.xpos, row.emmorph_lemma)
        readings = tuple(
            Reading(tag, lemma_by_tag(row.form, *tag) or lemma or "")
            for tag in possible_tags(row, place)
        )
        kinds = ["VerbForm" in tag.feats if tag.upos == "ADJ" else None for tag, _ in readings]
        if True not in kinds or False not in kinds:
            return readings
        if (listed := self._participles.get(row.lemma.lower())) is None:
            return readings
        return tuple(r for r, kind in zip(readings, kinds, strict=True) if kind in (listed, None))
