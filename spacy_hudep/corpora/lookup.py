"""Readings for unanalysed words, from NerKor's counts, the dictionary and the tree."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from .dictionary import Analysis
from .nerkor import Row, Tag
from .places import Arc, Place, places_by_position, places_in_tree
from .readings import Reader
from .sentences import Reading

Readings = tuple[Reading, ...]

# A rarer analysis of a form in NerKor is taken for a slip.
_LEAST_SHARE = 0.02
# After so many occurrences, an analysis that NerKor never gives a form is ruled out. Verbs need
# more, because their first and second persons are much commoner in talk than in NerKor.
_ENOUGH, _ENOUGH_FOR_VERBS = 4, 25
_CLASSES = {"NOUN": "/N", "PROPN": "/N", "ADJ": "/Adj", "NUM": "/Num", "VERB": "/V", "ADV": "/Adv"}
_CLASSES |= {"INTJ": "/Inj-Utt", "PRON": "/N|Pro"}
_DERIVATIONS = {
    "VerbForm=PartPres": "_ImpfPtcp/Adj",
    "VerbForm=PartPast": "_PerfPtcp/Adj",
    "VerbForm=PartFut": "_FutPtcp/Adj",
    "VerbForm=Conv": "_AdvPtcp/Adv",
    "Degree=Cmp": "_Comp/Adj",
    "Degree=Sup": "/Supl",
    "NumType=Frac": "_Frac/Num",
    "NumType=Ord": "_Ord/Adj",
}
_UNINFLECTED = ("ADP", "ADV", "CCONJ", "INTJ", "PART", "SCONJ")
_NOT_INFLECTIONS = ("Degree", "NumType", "PronType", "Reflex", "Voice")
# What a tag must look like, as `UPOS features`, for a word with such a relation or dependent.
_NOMINAL = "(?!VERB|ADV|INTJ|.CONJ|PART)"
_AS_RELATION = {
    "nsubj": f"{_NOMINAL}(?!.*Case=(?!Nom))",
    "obj": ".*Case=Acc",
    "iobj": ".*Case=Dat",
    "obl": f"{_NOMINAL}.*(Case=(?!Nom)|PronType=Prs)",
    "nmod:obl": f"{_NOMINAL}.*Case=(?!Nom)",
    "nmod:att": ".*Case=(Nom|Gen|Dat)",
    "vocative": ".*Case=Nom",
    "amod:att": "(ADJ|NUM|PRON) Case=Nom(?!.*psor)",
    "nummod": "(NUM|PRON) Case=Nom",
    "xcomp": ".*VerbForm=Inf",
    "cop": "AUX",
    "aux": "AUX",
    "advmod": "ADV|.*Case=Ess",
    "discourse": "INTJ|ADV|VERB",
}
_WITH_DEPENDENT = {
    **dict.fromkeys(("cop", "det", "amod:att", "nummod", "case"), _NOMINAL),
    **dict.fromkeys(("obj", "compound:preverb", "aux", "ccomp:obj"), "VERB|.*VerbForm"),
}
_CLAUSES = ("root", "advcl", "acl", "csubj", "ccomp", "parataxis")


class Lookup:
    """`corpus` has NerKor's training words, and `analyses` gives the dictionary's for a form."""

    def __init__(
        self, corpus: Iterable[Row], analyses: Callable[[str], list[Analysis]], reader: Reader
    ) -> None:
        self._analyses, self._reader = cache(analyses), reader
        self._common: dict[str, Counter[Row]] = defaultdict(Counter)
        self._names: dict[str, Counter[Row]] = defaultdict(Counter)
        for row, count in Counter(corpus).items():
            if row.entity[0] not in "BI":
                if row.upos != "PROPN":
                    self._common[row.form.lower()][row] += count
            elif row.entity[0] == "B" and row.xpos != "[/N]" and row.entity != "B-MISC":
                self._names[row.form][row] += count
        self._lemmas = {row.lemma for rows in self._common.values() for row in rows}
        self._word = cache(self._read)

    def __call__(self, words: Sequence[str], tree: Sequence[Arc] | None) -> list[Readings]:
        """The readings of each word of a sentence."""
        if not tree:
            places = places_by_position(words)
            return [self._word(w, place, "") for w, place in zip(words, places, strict=True)]
        places = places_in_tree(words, tree)
        return [self._word(w, places[i], _demand(words, tree, i)) for i, w in enumerate(words)]

    def with_lemmas(self, word: str, readings: Readings) -> Readings:
        """The readings, with the dictionary's lemma where they lack one and it has just one."""

        def lemma(tag: Tag) -> str:
            found = {each.lemma for each in self._analyses(word) if each.upos == tag.upos}
            if not found and tag.upos in _UNINFLECTED and "Degree" not in tag.feats:
                return word.lower()
            return found.pop() if len(found) == 1 else ""

        return tuple(Reading(tag, given or lemma(tag)) for tag, given in readings)

    def _read(self, word: str, place: Place, demand: str) -> Readings:
        seen, listed = self._candidates(word, place)
        if not place.relation and not all(self._reader(row, place) for row in _usual(seen)):
            return ()  # One of its usual analyses has no tag without a tree.
        counts: Counter[Reading] = Counter()
        for row, count in seen.items():
            for reading in self.with_lemmas(word, self._reader(row, place)):
                counts[reading] += count
        for analysis in listed:
            for tag, _ in self._reader(_as_row(analysis), place):
                # Where both know a tag, NerKor's lemma stands if it has the same beginning.
                if not any(r.tag == tag and r.lemma[:3] == analysis.lemma[:3] for r in counts):
                    counts[Reading(tag, analysis.lemma)] += 0
        fitting = [r for r in counts if re.match(demand, " ".join(r.tag))] or list(counts)
        total = sum(counts[reading] for reading in fitting)
        kept = [reading for reading in fitting if counts[reading] > _LEAST_SHARE * total]
        verbs = {reading.lemma for reading in kept if "VerbForm=Fin" in reading.tag.feats}
        for reading in fitting:
            is_verb = reading.lemma in verbs and "VerbForm=Fin" in reading.tag.feats
            if not counts[reading] and total < (_ENOUGH_FOR_VERBS if is_verb else _ENOUGH):
                kept.append(reading)
        for is_far_fetched in (_is_far_fetched, lambda r: r.lemma not in self._lemmas):
            kept = [r for r in kept if counts[r] or not is_far_fetched(r)] or kept
        # Only among nouns and verbs are two lemmas with one tag two words (`ér`, `érik`).
        distinct: dict[Reading, Reading] = {}
        for reading in sorted(kept, key=lambda reading: (not reading.lemma, -counts[reading])):
            is_open = reading.tag.upos in ("NOUN", "PROPN", "VERB")
            distinct.setdefault(reading if is_open else Reading(reading.tag, ""), reading)
        return tuple(distinct.values())

    def _candidates(self, word: str, place: Place) -> tuple[Counter[Row], list[Analysis]]:
        common = self._common.get(word.lower(), Counter())
        listed = [each for each in self._analyses(word) if each.upos in _CLASSES]
        names = self._names.get(word, Counter())
        listed_names = [each for each in listed if each.upos == "PROPN"]
        if not word[0].isupper():
            names = Counter()
        elif (
            names
            and not common
            or not place.is_first
            and (names or listed_names)
            and word.lower()[:2] != "ön"
        ):
            return names, listed_names
        if common:  # The dictionary knows less about function words.
            listed = [each for each in listed if each.upos not in ("ADV", "INTJ", "PRON")]
        if not common and not any(map(str.isalnum, word)):
            common = Counter([Row(word, word, "PUNCT", "[Punct]", "_", "O", word)])
        return common + names, listed


def _usual(rows: Counter[Row]) -> list[Row]:
    return [row for row, count in rows.items() if count > _LEAST_SHARE * rows.total()]


def _is_far_fetched(reading: Reading) -> bool:
    """The dictionary also reads `vártam` as "my awaited one", and `kertét` as `kert-é-t`."""
    upos, feats = reading.tag
    return (
        "psed" in feats
        or upos == "ADJ"
        and ("psor" in feats or "Part" in feats and "Plur" in feats)
    )


def _as_row(analysis: Analysis) -> Row:
    """The dictionary's analysis in emMorph's terms, so that the same conventions apply to it."""
    form, lemma, upos, feats = analysis
    features = feats.split("|") if feats != "_" else []
    morphemes = ["/Num" if "NumType=Ord" in features else _CLASSES[upos]]
    for feature in features:
        if feature in _DERIVATIONS:
            morphemes.append(_DERIVATIONS[feature])
        elif feature in ("PronType=Rel", "PronType=Int"):
            morphemes[0] += f"|{feature[-3:]}"
        elif not feature.startswith(_NOT_INFLECTIONS) and (feature != "Person=3" or upos == "VERB"):
            morphemes.append(feature)
    xpos = "".join(f"[{morpheme}]" for morpheme in morphemes)
    return Row(form, lemma, upos, xpos, "_", "B-PER" if upos == "PROPN" else "O", lemma)


def _demand(words: Sequence[str], tree: Sequence[Arc], i: int) -> str:
    """A pattern for the tags that the tree allows a word."""
    head, relation = tree[i]
    dependents = {arc.relation for arc in tree if arc.head == i + 1}
    if relation == "det":
        # `az a ház` has a demonstrative, and `az alma` an article.
        later = (words[j] for j in range(i + 1, head) if tree[j] == tree[i])
        is_article = words[i].lower() in ("a", "az") and not {"a", "az"} & set(later)
        return ".*PronType=Art" if is_article else "DET (?!Definite=Def.PronType=Art)"
    first = tree[head - 1].relation if relation == "conj" else relation
    own = _AS_RELATION.get(first, _AS_RELATION.get(first.partition(":")[0], ""))
    if (
        "case" in dependents
        or "flat:name" in dependents
        or first == "xcomp"
        and "cop" in dependents
    ):
        own = ""
    elif relation.startswith(_CLAUSES) and "nsubj" in dependents:
        own = "VERB|.*Case=Nom|DET|ADV"
    demands = ["(?!.*PronType=Art)", "" if first in ("cc", "mark") else "(?!.CONJ)", own]
    if first.startswith(_CLAUSES) and "cop" not in dependents:
        demands.append("(?!.*PartPast)")  # It is the past tense that looks the same.
    demands += [_WITH_DEPENDENT[name] for name in sorted(dependents & _WITH_DEPENDENT.keys())]
    return "".join(f"(?={demand})" for demand in demands)
