"""NerKor's tags in the conventions of UD Hungarian-Szeged, or none where they are in doubt.

A wrong tag would be learned, while a missing one is filled in by a model trained on the rest,
so every rule here prefers precision to coverage.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..formats import conllu_reader
from .nerkor import Row, Tag
from .nerkor_analysis import read_analysis
from .nerkor_rules import make_tag, tag_by_rule

# The treebank's parts of speech that a word of each closed class of emMorph may have. The others
# belong to a homonym: `meg` as a conjunction is not the preverb.
_CLOSED_CLASSES = {
    "/Adv": {"ADV", "ADJ", "ADP", "CCONJ", "SCONJ", "INTJ"},
    "/Cnj": {"CCONJ", "SCONJ", "ADV"},
    "/Det": {"DET", "PRON"},
    "/Inj-Utt": {"INTJ", "ADV"},
    "/Post": {"ADP", "ADV", "NOUN"},
    "/Prev": {"ADV", "PART", "PRON", "NOUN"},
}
_UNAMBIGUOUS_SHARE = 0.95
_MONTH = re.compile(
    r"(jan|febr|márc|ápr|máj|jún|júl|aug|szept|okt|nov|dec)(\.|uár|i?us|ilis|usztus|ember|óber)"
)
# `NATO-bombázások` is a common noun in the treebank, while `NATO-nak` is a name.
_COMPOUND_OF_NAME = re.compile(r"-[a-záéíóöőúüű]{4,}$")


class TagConverter:
    """Converts by rule, and by what the treebank's training part says of each word form."""

    def __init__(self, treebank: Iterable[Sequence[conllu_reader.Row]]) -> None:
        self._seen: dict[str, Counter[Tag]] = defaultdict(Counter)
        self._known: set[Tag] = set()
        self._active_verbs: set[str] = set()
        for sentence in treebank:
            for word in sentence:
                tag = Tag(word.upos, word.feats)
                self._known.add(tag)
                if word.upos != "PROPN":
                    self._seen[word.form.lower()][tag] += 1
                if "Voice=Act" in word.feats:
                    self._active_verbs.add(word.lemma)
        self._converted: dict[Row, Tag | None] = {}
        self._labels: set[Tag] | None = None

    def drop_rare_tags(self, training: Iterable[Sequence[Row]], minimum: int = 10) -> None:
        """From now on, give no tag that the treebank lacks and these sentences seldom have.

        Each label costs a tagger time on every token, and a few examples would not teach it.
        """
        counts = Counter(tag for sentence in training for tag in self(sentence) if tag)
        self._labels = {tag for tag, count in counts.items() if count >= minimum} | self._known

    def __call__(self, sentence: Sequence[Row]) -> list[Tag | None]:
        """A tag or None for each token of the sentence."""
        tags = []
        for i, row in enumerate(sentence):
            if row not in self._converted:
                self._converted[row] = self._word(row) if row.entity[0] not in "BI" else _name(row)
            tag = self._converted[row]
            tag = tag and _in_context(tag, sentence, i)
            tags.append(tag if self._labels is None or tag in self._labels else None)
        return tags

    def _word(self, row: Row) -> Tag | None:
        stem, features = read_analysis(row.xpos)
        seen = self._seen.get(row.form.lower(), Counter())
        if row.form.lower() == "volna":
            return seen.most_common(1)[0][0] if seen else None
        allowed = _CLOSED_CLASSES.get(re.split(r"[ |]", stem)[0])
        if allowed and seen and not features and "Art" not in stem:
            return _unambiguous(Counter({t: n for t, n in seen.items() if t.upos in allowed}))
        tag = tag_by_rule(row)
        if tag is None or "Case=Dat" in tag.feats or "PronType=Dem" in tag.feats:
            return tag
        # A form that the treebank only ever tags otherwise may show a difference of convention.
        if seen:
            return tag if tag in seen or _is_auxiliary_like(row) else None
        # The treebank finds a causative in some of these verbs (`változtat`), not in all (`mutat`).
        if "Voice=Act" in tag.feats and row.lemma.endswith(("tat", "tet")):
            return tag if row.lemma in self._active_verbs else None
        return tag


def _unambiguous(counts: Counter[Tag]) -> Tag | None:
    for tag, count in counts.most_common(1):
        # One occurrence proves little, unless it is what such a word has by default.
        if count >= _UNAMBIGUOUS_SHARE * counts.total() and (count > 1 or tag.feats == "_"):
            return tag
    return None


def _name(row: Row) -> Tag | None:
    """The tag of a capitalised part of a name, if NerKor's manual and automatic tags agree."""
    stem, features = read_analysis(row.xpos)
    if stem != "/N" or not row.form[0].isupper() or _COMPOUND_OF_NAME.search(row.form):
        return None
    tag = make_tag("PROPN", {"Case": "Nom", "Number": "Sing", **features})
    return tag if tag == (row.upos, row.feats.replace("Case=Gen", "Case=Dat")) else None


def _in_context(tag: Tag, sentence: Sequence[Row], i: int) -> Tag | None:
    row = sentence[i]
    if tag.upos == "VERB":
        return _verb_or_auxiliary(tag, sentence, i) if _is_auxiliary_like(row) else tag
    # NerKor leaves some names outside its entities (`Isten`, `EUR`, titles of documents).
    if tag.upos in ("NOUN", "ADJ") and row.form[0].isupper() and row.form[0].isalpha():
        is_first = not any(before.form[0].isalnum() for before in sentence[:i])
        is_common = is_first and row.upos != "PROPN" and row.form[1:].islower()
        if not is_common and not _COMPOUND_OF_NAME.search(row.form):
            return None
    if "NumType=Ord" in tag.feats and i and _MONTH.fullmatch(sentence[i - 1].form.lower()):
        return None  # The day of a date, which the treebank reads as a possessed noun.
    if "Case=Dat" in tag.feats:
        return _dative_or_genitive(tag, sentence, i)
    return tag


def _dative_or_genitive(tag: Tag, sentence: Sequence[Row], i: int) -> Tag | None:
    """`-nak` marks a possessor if something possessed follows, and a dative if nothing could."""
    if "PronType=Prs" in tag.feats:
        return tag
    others = [*sentence[:i], *sentence[i + 1 :]]
    if not any("Poss.3" in row.xpos or row.entity[0] == "I" for row in others):
        return tag
    after = sentence[i + 1 :]
    # Without an article between them, `a lapnak nyilatkozó cég` and the like look the same.
    if "Poss" not in sentence[i].xpos and not (after and "Art.Def" in after[0].xpos):
        return None
    for row in after:
        stem, features = read_analysis(row.xpos)
        if stem == "/N" and features.get("Person[psor]") == "3":
            return Tag(tag.upos, tag.feats.replace("Case=Dat", "Case=Gen"))
        if stem != "/Det|Art.Def" and stem not in ("/Adj", "/N _Adjz:i/Adj"):
            break
    return None


def _is_auxiliary_like(row: Row) -> bool:
    is_verb = row.xpos.startswith("[/V]")
    return is_verb and row.emmorph_lemma in ("van", "lesz", "lehet", "fog")


def _verb_or_auxiliary(tag: Tag, sentence: Sequence[Row], i: int) -> Tag | None:
    """Only for the first and second persons, which the treebank all but lacks.

    Their subject is never a noun, so a noun or adjective in the nominative is the predicate.
    """
    if not re.search("Person=[12]", tag.feats):
        return None
    marks = [j for j, row in enumerate(sentence) if row.upos in ("PUNCT", "CCONJ", "SCONJ")]
    start = max((j + 1 for j in marks if j < i), default=0)
    end = min((j for j in marks if j > i), default=len(sentence))
    clause = sentence[start:end]
    if sentence[i].emmorph_lemma == "fog":
        return Tag("AUX", tag.feats) if any("[Inf]" in row.xpos for row in clause) else None
    if i > start and re.fullmatch(r"\[/(N|Adj).*\[Nom\]", sentence[i - 1].xpos):
        is_personal = "Person" in read_analysis(sentence[i - 1].xpos).features
        return None if is_personal else Tag("AUX", tag.feats)
    analyses = [read_analysis(row.xpos).features for row in clause]
    if any(features.get("Case") == "Nom" and "Person" not in features for features in analyses):
        return None
    # A bare `vagyok` may have left its predicate in the clause before.
    return tag if len(clause) > 1 else None
