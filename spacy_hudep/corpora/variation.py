"""Training sentences for rare forms: treebank sentences with words put into another form.

A change must leave the sentence grammatical and its tree as it is, so each word's place limits the
cells of its paradigm that it may move to. The meaning may well become odd.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from . import word_classes
from .paradigms import Cell, Paradigms, draw_weights, stem_class
from .sentences import Reading, Sentence, known_lemma, known_tag

LONGEST_SENTENCE = 24
# A noun has nearly a thousand forms, and irregular stems are among the commonest words anyway.
MOST_LEMMAS = 2000
# Each sentence is chosen for one word, and its other words change with this chance.
OTHERS_SHARE = 0.5
# Only such sentences can teach a form that several cells share: `olvasnánk`.
_SHARED_FORM_WEIGHT = 5
_FAMILY_SHARE = 0.3
_TRIES = 200
_ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod:att", "nmod:obl", "nmod")
_CORE_CASES = ("Case=Nom", "Case=Acc", "Case=Gen")
_LAK = "Definite=2|Number=Sing|Person=1"

Slots = dict[str, str]
Test = Callable[[Slots], bool]


class Site(NamedTuple):
    """A word that can change, and a test for the cells that fit its place."""

    sentence: Sentence
    position: int
    lemma: str
    upos: str
    fits: Test


class _Word:
    """A word of a sentence with a tree."""

    def __init__(self, sentence: Sentence, position: int) -> None:
        assert sentence.tree and sentence.readings
        self._sentence, self._position = sentence, position
        self.form = sentence.words[position].lower()
        self.lemma = known_lemma(sentence.readings[position])
        self.tag = known_tag(sentence.readings[position])
        self.feats = self.tag.feats if self.tag else ""
        self._head, self.relation = sentence.tree[position]

    @property
    def head(self) -> "_Word":
        return _Word(self._sentence, self._head - 1)

    def dependents(self, *relations: str) -> list["_Word"]:
        return [
            _Word(self._sentence, i)
            for i, (head, relation) in enumerate(self._sentence.tree or ())
            if head == self._position + 1 and relation.startswith(relations)
        ]


def _noun_test(word: _Word, own: Slots) -> Test | None:
    # A demonstrative, unlike the article `az`, agrees with its noun.
    determiners = {
        each.form if "=Art" in each.feats else "other" for each in word.dependents("det")
    }
    is_possessed = "psor" in own["number"]
    is_bare = not determiners and not is_possessed and word.tag and word.tag.upos == "NOUN"
    # A bare noun is often part of an idiom or a compound: `részt vesz`, `egy pohár víz`.
    if word.relation not in _ARGUMENTS or is_bare or word.dependents("conj", "appos", "flat"):
        return None
    if word.lemma in word_classes.RELATIONAL_NOUNS:
        return None
    is_plain = determiners <= {"a", "az"}
    is_counted = bool(word.dependents("nummod", "acl")) or any(
        "NumType=Card" in dependent.feats for dependent in word.dependents("amod")
    )
    # A possessor or -é makes an object definite, which its verb would show.
    may_own = is_plain and not (word.relation == "obj" and not determiners and not is_possessed)
    has_owner = word.dependents("nmod:att") or word.head.dependents("nmod:att") and is_possessed
    free_owner = may_own and not has_owner
    free_number = is_plain and not is_counted and word.relation != "nsubj"
    free_case = (
        word.relation in ("obl", "nmod:obl")
        and own["case"] not in _CORE_CASES
        and determiners <= {"a", "az", "egy"}
        and not word.dependents("case")
    )
    number, _, owner = own["number"].partition("|")

    def fits(slots: Slots) -> bool:
        new_number, _, new_owner = slots["number"].partition("|")
        # With -é it is the thing owned that a verb agrees with.
        agreeing = slots["owned"].replace("[psed]", "") or new_number
        return (
            (slots["case"] == own["case"] or free_case and slots["case"] not in _CORE_CASES)
            and (new_number == agreeing == number or free_number)
            and (new_owner == owner or free_owner and bool(new_owner or determiners))
            and (may_own and not is_counted or not slots["owned"])
        )

    return fits


def _infinitive_test(word: _Word) -> Test | None:
    if word.relation != "xcomp" or word.head.lemma not in word_classes.IMPERSONAL:
        return None
    doers = [each for each in word.head.dependents("obl", "iobj") if "Case=Dat" in each.feats]
    if doers or word.dependents("conj") or word.head.dependents("nsubj"):
        return None
    return lambda slots: "person" in slots


def _verb_test(word: _Word, own: Slots) -> Test | None:
    if word.lemma in word_classes.IMPERSONAL or word.lemma in word_classes.DEFECTIVE:
        return None
    chain = [word, *word.dependents("xcomp")]
    objects = [each for verb in chain for each in verb.dependents("obj", "ccomp:obj")]
    personal = [e for verb in chain for e in verb.dependents("ob", "iobj") if "=Prs" in e.feats]
    subjects = word.dependents("nsubj", "csubj", "vocative")
    definiteness = own["conjugation"].partition("|")[0]
    # A later conjunct shares the subject of the first, and `látok engem` is no sentence.
    free_person = not subjects and word.relation != "conj" and own["conjugation"] != _LAK
    free_person &= all("Person=3" in each.feats for each in personal)
    free_person &= not any("Person=" in infinitive.feats for infinitive in chain[1:])
    # `-lak` carries its own object, so it can replace a verb whose object is unspoken.
    may_address = free_person and definiteness == "Definite=Def" and not objects and len(chain) == 1
    is_timed = any(each.form in word_classes.TIMES for each in word.dependents("advmod"))
    is_imperative = "Imp" in own["mood"]
    free_mood = not word.dependents("aux") and not is_timed and word.relation != "conj"
    # The imperative has a word order and a negation of its own, and takes -hat only after `hogy`.
    free_mood &= not is_imperative or bool(word.dependents("mark"))

    def fits(slots: Slots) -> bool:
        if "mood" not in slots:
            return False
        conjugation = slots["conjugation"]
        return (
            slots["mood"] == own["mood"] or free_mood and ("Imp" in slots["mood"]) == is_imperative
        ) and (
            conjugation == own["conjugation"]
            or free_person
            and conjugation.startswith(definiteness)
            or may_address
            and conjugation == _LAK
        )

    return fits


class Variation:
    """Draws varied sentences. Words with a lemma in `excluded` never change."""

    def __init__(self, paradigms: Paradigms, excluded: Container[str], seed: int = 0) -> None:
        self._paradigms, self._excluded, self._random = paradigms, excluded, Random(seed)
        self._cells, self._weighted = cache(paradigms.cells), cache(self._weigh)

    def __call__(self, sentences: Sequence[Sentence], count: int) -> Iterator[Sentence]:
        """So many sentences, as far as any can be varied. Small stem classes get a larger share."""
        short = [sentence for sentence in sentences if len(sentence.words) <= LONGEST_SENTENCE]
        sites = [list(self._sites(sentence)) for sentence in short]
        counts = Counter((site.lemma, site.upos) for neighbours in sites for site in neighbours)
        commonest = dict(counts.most_common(MOST_LEMMAS))
        sites = [
            [
                site
                for site in neighbours
                if (site.lemma, site.upos) in commonest and self._is_own(site)
            ]
            for neighbours in sites
        ]
        classes = defaultdict(list)
        class_of = cache(lambda lemma, upos: stem_class(lemma, self._cells(lemma, upos)))
        for neighbours in sites:
            for site in neighbours:
                classes[class_of(site.lemma, site.upos)].append((site, neighbours))
        groups = list(classes.values())
        weights = [len(group) ** 0.5 for group in groups]
        for group in self._random.choices(groups, weights, k=count) if groups else ():
            first, neighbours = self._random.choice(group)
            others = [
                s for s in neighbours if s is not first and self._random.random() < OTHERS_SHARE
            ]
            if (varied := self._vary([first, *others])).words != first.sentence.words:
                yield varied

    def _sites(self, sentence: Sentence) -> Iterator[Site]:
        words = [_Word(sentence, i) for i in range(len(sentence.words))]
        is_reflexive = any(
            word.form.startswith(("mag", "önmag", "egymás")) and "PronType" in word.feats
            for word in words
        )
        for i, word in enumerate(words):
            if not word.tag or not word.lemma.isalpha() or word.lemma in self._excluded:
                continue
            own, upos, test = self._paradigms.slots(word.tag), word.tag.upos, None
            if upos in ("NOUN", "PROPN") and own and not own["owned"]:
                test = _noun_test(word, own)
            elif upos == "VERB" and not is_reflexive and "VerbForm=Inf" in word.feats:
                test = _infinitive_test(word)
            elif upos == "VERB" and not is_reflexive and own:
                test = _verb_test(word, own)
            if test and (upos != "PROPN" or _is_person(sentence, i)):
                yield Site(sentence, i, word.lemma, upos, test)

    def _is_own(self, site: Site) -> bool:
        """The dictionary's paradigm has the word as it stands, and so is not a homonym's."""
        word = _Word(site.sentence, site.position)
        cells = self._cells(site.lemma, site.upos)
        is_infinitive = "VerbForm=Inf" in word.feats  # The bare one is no cell.
        return any(
            is_infinitive or c.tag == word.tag and c.form.lower() == word.form for c in cells
        )

    def _vary(self, sites: list[Site]) -> Sentence:
        sentence = sites[0].sentence
        words, readings = list(sentence.words), list(sentence.readings or ())
        for site in sites:
            is_person = site.upos == "PROPN" or site.lemma in word_classes.PEOPLE
            family = is_person and self._random.random() < _FAMILY_SHARE
            if cell := self._draw(site, family):
                i, form = site.position, cell.form
                words[i] = form[0].upper() + form[1:] if words[i][0].isupper() else form
                readings[i] = (Reading(cell.tag, site.lemma),)
        return replace(sentence, words=words, readings=readings)

    def _draw(self, site: Site, family: bool) -> Cell | None:
        """By rejection, which is much quicker than testing each of a noun's cells."""
        cells, weights = self._weighted(site.lemma, site.upos, family)
        draws = self._random.choices(cells, cum_weights=weights, k=_TRIES) if cells else []
        return next((cell for cell in draws if site.fits(cell.slots)), None)

    def _weigh(self, lemma: str, upos: str, family: bool) -> tuple[list[Cell], list[float]]:
        cells = (
            self._paradigms.cells(lemma, upos, family=True) if family else self._cells(lemma, upos)
        )
        if upos == "PROPN":  # Names are seldom possessed, or plural but for -ék.
            number = "Number=Plur" if family else "Number=Sing"
            cells = [cell for cell in cells if cell.slots["number"] == number]
        return cells, draw_weights(cells, _SHARED_FORM_WEIGHT if upos == "VERB" else 1)


def _is_person(sentence: Sentence, position: int) -> bool:
    """Tatoeba has no entities, but nearly all of its names that are not obliques are people's."""
    if sentence.entities is None:
        return _Word(sentence, position).relation != "obl"
    return (position, position + 1, "PER") in sentence.entities
