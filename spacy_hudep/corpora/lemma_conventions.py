"""The lemma conventions of UD Hungarian-Szeged, applied to NerKor and to the Hunspell dictionary.

They are the treebank's practice in its training part, and its commoner choice where it varies:

- A verb keeps its preverb, and loses the potential: `lehet` belongs to `lesz`. Causatives and
  frequentatives are verbs of their own, although the treebank often takes them back to their base.
- Participles and converbs are their own lemmas.
- Degrees and adverbs of manner go back to the adjective. A word tagged as an adverb is its own
  lemma, unless it is compared or counts times (`kétszer`).
- A personal pronoun's cases go back to its nominative, but for `_CASES_OF_THEIR_OWN`. An inflected
  postposition (`mellettem`) goes back to the postposition.

The labels in brackets are emMorph's, from NerKor's XPOS column.
"""

import re
from collections.abc import Sequence

# Analyses whose lemma the treebank chooses in more than one way, or by a tag that NerKor lacks.
_UNCLEAR_ANALYSIS = re.compile(
    r"""
    \[/Post\|\(Poss\)\]     # alapján, érdekében: inflected nouns in the treebank
    | \[/Post[^]]*\]\[      # előtte, szerintem: előtt or előtte
    | \[_Freq/V\]           # beszélget
    | \[_Tmp_               # ősszel, hete
    | \[_Distr:             # országonként
    | \[/Det\|Pro\|def\]    # ezen, azon
    | \[Hyph:Slash\]
    """,
    re.VERBOSE,
)
# NerKor leaves these adverbs and preverbs whole (gyakorlatilag, korábban, ráadásul, létre), while
# the treebank analyses many of them as inflected adjectives and nouns.
_INFLECTED_LOOKING = re.compile(r"..([aeoóő]n|l[ae]g|[uü]l|bb|[rb][ae]|v[ae]l|zé)$")
_OWN_LEMMA = re.compile(r"\[_(Adjz[^]]*|AdvPerfPtcp/Adv|PerfPtcp_Subj=tA/Adj)\](\[Nom\]+)?$")
_UNINFLECTED = re.compile(r"\[/(N|Adj)\]\[Nom\]|\[/(Adv|Cnj|Inj|Prev|Post|X)[^]]*\]")
_INFLECTED_ANALYSIS = re.compile(
    r"\[/[NV]\](?!\[(Nom|Prs.NDef.3Sg)\]$)(\[[A-Z][^]:]*\])+(?<!Punct\])"
)
_DERIVED_ADJECTIVE = re.compile(r"\[_(Adjz|PerfPtcp_Subj)")
# törekszik is the lemma of its present tense alone; törekedett belongs to törekedik.
_TWO_STEMS = re.compile(r"(.+[eéoö][gkp])szik")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}

_PERSONAL_PRONOUNS = {"Sing": ("én", "te", "ő"), "Plur": ("mi", "ti", "ők")}
# In these cases every person has the third's form as its lemma: velem, vele.
_CASES_OF_THEIR_OWN = {
    **{"Ins": "vele", "Sup": "rajta", "Sbl": "rá"},
    **{"Abl": "tőle", "Del": "róla", "Ela": "belőle"},
}
_COMPARED_ADVERBS = {
    **{"jobban": "jól", "korábban": "korán", "később": "későn", "alább": "alá"},
    **{"hamarabb": "hamar", "közelebb": "közel", "inkább": "inkább", "kevésbé": "kevésbé"},
    **{"utóbb": "utóbb", "főképpen": "főképpen", "gyakrabban": "gyakran"},
}
# The dictionary's stems that are possessed forms or variants, by how they end.
_OTHER_STEMS = re.compile(
    r"(?P<fiú>fia?)$|(?P<tető>teteje)$|(?P<belső>belseje)$|(?P<külső>külseje)$|^(?P<vő>veje?)$"
    r"|(?P<haragszik>haragudik)$|(?P<esküszik>esküdik)$|(?P<alkuszik>alkudik)$|(?P<eszik>eszi)$"
)
_BARE_ADJECTIVE = re.compile(r"Case=Nom(\|Degree=Pos)?\|Number=Sing(\|VerbForm=\w+)?")
_COMPARED_STEMS = {"kicsi": "kis", "sok": "több", "kevés": "kevesebb"}


def dictionary_lemma(
    form: str, stem: str, features: dict[str, str], steps: Sequence[str]
) -> tuple[str, dict[str, str]]:
    """The lemma and features for an entry of the Hunspell dictionary."""
    if form in _COMPARED_ADVERBS and features["POS"] != "NOUN":
        return _COMPARED_ADVERBS[form], {"POS": "ADV", "Degree": "Cmp"}
    if form == "jól" or features["POS"] == "ADV" and not steps:
        return lemma_by_tag(form, "ADV") or stem, {"POS": "ADV"}
    if postposition := [step[6:-1] for step in steps if step.startswith("POSTP(")]:
        return postposition[0], features
    if "Reflex" in features:
        return form.partition("mag")[0] + "maga", features
    if features.get("PronType") == "Prs":
        person = _PERSONAL_PRONOUNS[features["Number"]][int(features["Person"]) - 1]
        return _CASES_OF_THEIR_OWN.get(features["Case"], person), features
    is_verb = features["POS"] == "VERB"
    is_inflected = is_verb or "Person[psor]" in features or stem.endswith("eje")
    if is_inflected and (other := _OTHER_STEMS.search(stem)):
        stem = stem[: other.start()] + str(other.lastgroup)
    if is_verb and stem.endswith("van") and (start := re.match("(.*?)l[eé](sz|nn|gy|het)", form)):
        return start[1] + "lesz", features
    if is_verb and re.search("[eoö][dz]ik$", stem) and form.startswith(stem[:-4] + "sz"):
        return stem[:-4] + "szik", features
    is_compared = features.get("Degree") in ("Cmp", "Sup")
    return _COMPARED_STEMS.get(stem, stem) if is_compared else stem, features


def lemma_by_tag(form: str, upos: str, feats: str = "_") -> str | None:
    """The lemma of a word whose tag decides it, whatever its analysis."""
    word = form.lower()
    if not word.isalpha():
        return None
    if upos == "ADV":
        if times := re.fullmatch("(?!leg|elő)(.{3,})sz[oeö]r", word):
            return times[1]
        positive = re.sub("^(leges)?leg(?!alább)", "", word)
        return _COMPARED_ADVERBS.get(positive, word)
    if upos == "PRON" and re.fullmatch("szám(á|om|od|unk|otok|uk)ra", word):
        return "számára"
    if upos == "PRON" and word in ("hozzá", "bele", "neki"):  # also as preverbs
        return "ő"
    if upos == "DET" and (demonstrative := re.fullmatch("((ugyan|mind)?[ae]z)[eo]n", word)):
        return demonstrative[1]
    is_bare_adjective = upos == "ADJ" and form.islower() and _BARE_ADJECTIVE.fullmatch(feats)
    return word if upos == "ADP" or is_bare_adjective else None


def treebank_lemma(form: str, lemma: str, upos: str, xpos: str, emmorph_lemma: str) -> str | None:
    """The lemma that the treebank would give a NerKor token, or None where that is unclear."""
    if not any(character.isalnum() for character in form):
        return form
    if lemma in ("", "_") or _UNCLEAR_ANALYSIS.search(xpos):
        return None
    if percentage := re.fullmatch(r"([\d,.]+%)(-[a-zá-ű]+)?", form):
        return percentage[1] if "_Adjz" not in xpos and upos != "ADJ" else form
    if "." not in form and lemma.endswith("."):  # the dot of stb. went to the sentence
        return None
    if upos in ("ADV", "INTJ", "VERB") and "-" not in lemma:
        lemma = lemma.lower()
    if xpos.endswith("[Hyph:Hyph]") and form.endswith("-"):
        return form if upos == "PROPN" else _as_written(form, lemma)
    if upos == "PROPN":
        return _name(form, lemma, xpos, emmorph_lemma)
    if xpos == "[/N]":  # an inner word of a title, which NerKor leaves inflected
        return None
    if lemma.lower() == form.lower() and _INFLECTED_ANALYSIS.fullmatch(xpos):
        lemma = emmorph_lemma  # NerKor leaves some inflected words whole, by mistake.
    if upos in ("VERB", "AUX") and lemma in ("van", "lehet") and re.match("l[eé]", form.lower()):
        return "lesz"
    if xpos.startswith("[/Num"):
        return _numeral(form, lemma, xpos)
    if xpos in ("[/Adv]", "[/Prev]") and _INFLECTED_LOOKING.search(form.lower()):
        return None
    if _OWN_LEMMA.search(xpos):
        return form.lower() if "-" not in form else _as_written(form, lemma)
    if _DERIVED_ADJECTIVE.search(xpos) and not lemma.endswith("i"):
        return None
    if lemma == "kicsi" and "[_Comp" in xpos:
        return "kis"
    if lemma == "sok" and "[_Comp" in xpos:
        return "legtöbb" if form.lower().startswith("leg") else "több"
    if lemma in ("aki", "ami", "amely") and form[0] not in "aA":
        return lemma[1:]
    if upos == "PRON" and (reflexive := re.match("(ön)?mag[aáu]", form.lower())):
        return f"{reflexive[1] or ''}maga"
    if upos == "VERB" and (stem := _TWO_STEMS.fullmatch(lemma)):
        longer = re.match(rf"{re.escape(stem[1])}[eoö][dz]", form.lower())
        lemma = f"{longer[0]}ik" if longer else lemma
    return None if _is_respelled(form.lower(), lemma.lower(), upos, xpos) else lemma


def _is_respelled(form: str, lemma: str, upos: str, xpos: str) -> bool:
    """NerKor corrects typing errors in its lemmas (nyilt, nyílt). The treebank does not."""
    if _UNINFLECTED.fullmatch(xpos) and upos != "DET":
        return form != lemma
    # Inflection changes at most the last syllable of a noun (bokor) and -szik of a verb.
    return lemma[: -4 if upos == "VERB" else -3] not in form and upos not in ("PRON", "AUX")


def _as_written(form: str, lemma: str) -> str:
    return form.lower() if lemma.islower() else form


def _name(form: str, lemma: str, xpos: str, emmorph_lemma: str) -> str | None:
    """A name keeps its spelling and its capitals, and loses only its case ending."""
    if re.fullmatch(r"\[/N[^]]*\](\[Nom\])?(\[(Punct)?\])?", xpos):
        return form if lemma.rstrip(".").lower() == form.rstrip(".").lower() else None
    return lemma if lemma == emmorph_lemma and form.startswith(lemma[:-1]) else None


def _numeral(form: str, lemma: str, xpos: str) -> str | None:
    if "[_OrdDate" in xpos:
        return f"{lemma.rstrip('.')}." if form[0].isdigit() else None
    if "[_Ord/" in xpos and form.endswith("."):
        if set(form[:-1]) <= _ROMAN_DIGITS.keys():
            return f"{_roman_value(form[:-1])}."
        return form
    if "[_Comp" in xpos and lemma == "sok":
        return "legtöbb" if form.lower().startswith("leg") else "több"
    if lemma[:2].lower() != form[:2].lower():  # másodjára, not from kettő
        return None
    return lemma


def _roman_value(numeral: str) -> int:
    digits = [_ROMAN_DIGITS[letter] for letter in numeral]
    following = [*digits[1:], 0]
    return sum(-a if a < b else a for a, b in zip(digits, following, strict=True))
