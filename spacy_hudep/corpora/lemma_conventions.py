"""NerKor's lemmas, brought to the conventions of UD Hungarian-Szeged."""


def treebank_lemma(
    form: str, lemma: str, upos: str, xpos: str, feats: str, emmorph_lemma: str
) -> str | None:
    """The lemma that the treebank would give a NerKor token, or None where that is unclear."""
    return None if lemma == "_" and form != "_" else lemma
