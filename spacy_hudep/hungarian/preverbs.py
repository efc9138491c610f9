"""Lemmas of verbs whose preverb stands apart."""

import re
from itertools import chain

from spacy.tokens import Token

from .attested import read_table
from .spelling import clean_spelling

# Some preverbs take personal endings: "nézett rám" is a form of ránéz.
_PERSONAL = re.compile(r"(rá|hozzá|alá|mellé|belé|nek)(?:j?[aeiuü]|e?[md]|ü?nk|t[eo]k|j?[uüi]k)")
_BARE = {"belé": "bele", "nek": "neki"}
# Parsers often attach these as adverbs, but beside any verb they are its preverb.
_ALWAYS = frozenset(
    """
    agyon be el elő fel föl félbe félre hátra haza ketté ki le meg szét széjjel tova tovább vissza
    át össze
    """.split()  # noqa: SIM905
)
# These are adverbs, pronouns or nouns too, and preverbs only with some verbs: fennáll, egyetért.
SOMETIMES = """
    abba alul alá bele benn egybe egyet együtt előre ellen elé felül fenn fölül fönn helyre helyt
    hozzá ide jóvá karban keresztül kölcsön körbe körül közbe közre közzé külön létre mellé neki
    nyilván oda ott rajta rá szembe szerte tele tönkre túl utol utána végbe véghez végig végre
    viszont észre újjá újra
""".split()  # noqa: SIM905


def full_lemma(token: Token) -> str:
    """The lemma with its separated preverb: visszahoz for the verb of "nem hozta vissza".

    A token that has no such preverb gives its lemma.
    """
    if not token.lemma:
        return ""
    children = sorted(token.children, key=lambda child: abs(child.i - token.i))
    attached = (child for child in children if child.dep_ == "compound:preverb")
    others = (child for child in children if _acts_as_preverb(child, token))
    preverb = next(chain(attached, others), None)
    return token.lemma_ if preverb is None else _bare(preverb) + token.lemma_


def _bare(preverb: Token) -> str:
    # The form is used, since the treebank's lemma of hozzá is ő, and that of létre is lét.
    form = clean_spelling(preverb.text).lower()
    if personal := _PERSONAL.fullmatch(form):
        form = personal[1]
    return _BARE.get(form, form)


def _acts_as_preverb(word: Token, verb: Token) -> bool:
    """Whether an adverb or a noun stands where the verb's preverb could, and is one."""
    if verb.pos_ != "VERB" or not word.dep_.startswith(("adv", "ob")):
        return False
    # In front of its verb, a preverb is written apart only if a particle or an auxiliary follows.
    between = [other for other in verb.doc[word.i + 1 : verb.i] if not other.is_space]
    if word.i < verb.i and not (between and all(map(_may_part, between))):
        return False
    form = clean_spelling(word.text).lower()
    if form in _ALWAYS and word.pos_ != "NOUN":
        return not _has_preverb(verb.lemma_)
    return f"{form}+{verb.lemma_}" in read_table("verbs")


def _may_part(word: Token) -> bool:
    return word.pos_ in ("VERB", "AUX") or word.lower_ in ("is", "ne", "nem", "se", "sem")


def _has_preverb(lemma: str) -> bool:
    prefixes = (lemma[:end] for end in range(2, min(len(lemma) - 1, 10)))
    return any(prefix in _ALWAYS or prefix in SOMETIMES for prefix in prefixes)
