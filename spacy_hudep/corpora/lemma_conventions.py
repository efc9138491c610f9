"""NerKor's lemmas, brought to the conventions of UD Hungarian-Szeged.

The two corpora mostly agree: participles and converbs are their own lemmas, comparatives and
adverbs of manner go back to the adjective, and the potential -hat is removed. This module lists
where they differ. The labels in brackets are emMorph's, from NerKor's XPOS column.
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
_DERIVED_ADJECTIVE = re.compile(r"\[_(Adjz|PerfPtcp_Subj)")
# törekszik is the lemma of its present tense alone; törekedett belongs to törekedik.
_TWO_STEMS = re.compile(r"(.+[eéoö][gk])szik")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


_PERSONAL_PRONOUNS = {"Sing": ("én", "te", "ő"), "Plur": ("mi", "ti", "ők")}
# Adverbs that are compared, or have a lemma, of their own.
_ADVERBS = {
    **{"jól": "jól", "jobban": "jól", "korábban": "korán", "később": "későn", "alább": "alá"},
    **{"hamarabb": "hamar", "közelebb": "közel", "egyszer": "egy"},
}


def dictionary_lemma(
    form: str, stem: str, features: dict[str, str], steps: Sequence[str]
) -> tuple[str, dict[str, str]]:
    """The treebank's lemma and features for an entry of the Hunspell dictionary."""
    if form in _ADVERBS:
        return _ADVERBS[form], {"POS": "ADV", "Degree": "Cmp" if "bb" in form else ""}
    if postposition := [step[6:-1] for step in steps if step.startswith("POSTP(")]:
        return postposition[0], features
    if features.get("PronType") == "Prs" and "Reflex" not in features:
        return _PERSONAL_PRONOUNS[features["Number"]][int(features["Person"]) - 1], features
    if "Reflex" in features:
        return form.partition("mag")[0] + "maga", features
    if features["POS"] == "VERB":
        if stem.endswith("van") and (becoming := re.match("(.*?)le(sz|nn|gy|het)", form)):
            return becoming[1] + "lesz", features
        if re.search("[eoö][dz]ik$", stem) and form.startswith(stem[:-4] + "sz"):
            return stem[:-4] + "szik", features
    is_compared = features.get("Degree") in ("Cmp", "Sup")
    return {"kicsi": "kis", "sok": "több"}.get(stem, stem) if is_compared else stem, features


def treebank_lemma(
    form: str, lemma: str, upos: str, xpos: str, feats: str, emmorph_lemma: str
) -> str | None:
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
        return "több"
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
