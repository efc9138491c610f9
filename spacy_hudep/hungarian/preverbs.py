"""Lemmas of verbs whose preverb stands apart."""

import re

from spacy.tokens import Token

from .spelling import clean_spelling

# Some preverbs take personal endings: "nézett rám" is a form of ránéz.
_PERSONAL = re.compile(r"(rá|hozzá|alá|mellé|belé|nek)(?:j?[aeiuü]|e?[md]|ü?nk|t[eo]k|j?[uüi]k)")
_BARE = {"belé": "bele", "nek": "neki"}


def full_lemma(token: Token) -> str:
    """The lemma with its separated preverb: visszahoz for the verb of "nem hozta vissza".

    A token that has no such preverb gives its lemma.
    """
    preverbs = [child for child in token.children if child.dep_ == "compound:preverb"]
    if not preverbs or not token.lemma:
        return token.lemma_
    # The form is used, since the treebank's lemma of hozzá is ő, and that of létre is lét.
    preverb = clean_spelling(min(preverbs, key=lambda child: abs(child.i - token.i)).text).lower()
    if personal := _PERSONAL.fullmatch(preverb):
        preverb = personal[1]
    return _BARE.get(preverb, preverb) + token.lemma_
