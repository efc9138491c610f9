"""Noun chunks from trees in the style of UD Hungarian-Szeged."""

from collections.abc import Iterator

from spacy.errors import Errors
from spacy.tokens import Doc, Span, Token

_NOMINAL_TAGS = ("NOUN", "PROPN", "PRON")
# These stand in for the tags in a pipeline that has a parser alone.
_NOMINAL_RELATIONS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative")
_NEVER_HEADS = ("flat", "compound", "case", "fixed")
# The other nmod and advmod dependents of a noun belong to the clause whose predicate it is.
_MODIFIERS = ("det", "amod", "nummod", "nmod:att", "nmod:poss", "compound", "flat")


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Yield (start, end, label) for each noun with the attributes before it, without overlaps.

    A chunk grows word by word from its head, because `left_edge` is unreliable where arcs cross.
    An attribute that other words cut off from its noun is left out, and may be a chunk itself.
    """
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    if len(doclike) == 0:
        return
    label = doc.vocab.strings.add("NP")
    first, limit = doclike[0].i, doclike[-1].i + 1
    chunks = []
    # From the right, since a Hungarian noun follows the nouns that it contains.
    for index in range(limit - 1, first - 1, -1):
        if index < limit and _heads_chunk(doc[index]):
            start, end = _start(doc[index], first), _end(doc[index], limit)
            if end < limit and _closes_mark(doc[end], doc[start:end]):
                end += 1
            chunks.append((start, end, label))
            limit = start
    yield from reversed(chunks)


def _heads_chunk(token: Token) -> bool:
    if token.is_space or token.dep_.startswith(_NEVER_HEADS):
        return False
    return token.pos_ in _NOMINAL_TAGS if token.pos else token.dep_.startswith(_NOMINAL_RELATIONS)


def _start(head: Token, first: int) -> int:
    start = head.i
    for index in range(head.i - 1, first - 1, -1):
        token = head.doc[index]
        if token.is_sent_end:
            break
        if token.is_space or token.is_punct:  # inside a chunk only if a word before them is
            continue
        if not _modifies(token, head):
            break
        start = index
    return start


def _modifies(token: Token, head: Token) -> bool:
    for ancestor in token.ancestors:
        if ancestor.i == head.i:
            return token.dep_.startswith(_MODIFIERS)
        token = ancestor
    return False


def _end(head: Token, limit: int) -> int:
    """The end of the name that the head begins."""
    end = head.i + 1
    for token in head.doc[end:limit]:
        if token.dep_.startswith("flat") and head.i <= token.head.i < token.i:
            end = token.i + 1
        elif not token.is_space:
            break
    return end


def _closes_mark(token: Token, chunk: Span) -> bool:
    """Whether the token closes a quotation or bracket left open in the chunk: a „Nyugat”."""
    return token.is_right_punct and sum(word.is_quote or word.is_bracket for word in chunk) % 2 == 1
