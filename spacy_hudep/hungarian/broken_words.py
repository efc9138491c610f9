"""Words that a hyphen breaks over two lines, as in text from a PDF."""

import re

from .attested import read_table, seam

# Bodies and patterns for verbose regular expressions.
LOWER = r"a-záéíóöőúüű\ufb00-\ufb06"
UPPER = "A-ZÁÉÍÓÖŐÚÜŰ"
LINE_BREAK = r"[\ \t]{0,9}(?:\r?\n|\r)\f?[\ \t]{0,40}"
# A hyphen before one of these stands for a shared part, as in "bel- és külföld".
_CONJUNCTIONS = "(?i:és|s|vagy|vagyis|avagy|azaz|ill|illetve|illetőleg|valamint|hanem)"
_NO_CONJUNCTION = rf"(?!{_CONJUNCTIONS}\b)"
# A hyphen and the line break after it, if the word goes on. Careful printers repeat a real hyphen.
BREAKING_HYPHEN = rf"""
    (?:
        -{LINE_BREAK}(?:(?<=[^\W\d]-\n)-|(?<=[^\W\d]-\r\n)-)?(?=[{LOWER}])
      | (?<=[{UPPER}]{{2}})-{LINE_BREAK}(?=[{UPPER}]{{2}})
      | (?<=[{LOWER}]{{2}})-{LINE_BREAK}(?=[{UPPER}][{LOWER}]{{1,30}}(?![\w:]))
    )
    {_NO_CONJUNCTION}
"""
BREAKING_SOFT_HYPHEN = rf"\xad(?={LINE_BREAK}[^\W_])"

_BREAKS = re.compile(rf"-{LINE_BREAK}(-?)(?=[^\W_]){_NO_CONJUNCTION}")
_LINE_BREAKS = re.compile(r"([-\xad\u2010\u2011])\s*[\r\n]\s*[-\u2010\u2011]?")
# A long digraph is written out on both sides of a break: asszony, asz-szony.
DIGRAPHS = ("cs", "gy", "ly", "ny", "sz", "ty", "zs")


def mend(word: str) -> str:
    """The word as it is spelled within a line, with its hyphen only if that belongs to it."""
    left, *rest = _BREAKS.split(word)
    parts = []
    for repeated, right in zip(rest[::2], rest[1::2], strict=True):
        parts.append(left + "-" if repeated else _join(left, right))
        left = right
    return "".join([*parts, left])


def on_one_line(word: str) -> str:
    """The word as typed, hyphens included, for formats that cannot hold a line break."""
    return _LINE_BREAKS.sub(r"\1", word)


def _join(left: str, right: str) -> str:
    """What becomes of the part before a break."""
    end = left[-2:]
    # Printers break between letters of one case, and leave no letter alone: e-mail, 2019-ben,
    # Apple-t, EU-ban and Új-Zéland have hyphens of their own.
    is_plain = len(end + right[:2]) == 4 and (end + right[:2]).isalpha()
    if not is_plain or end[-1].isupper() != right[0].isupper():
        return left + "-"
    if end == 2 * right[0] or seam(left, "-", right) in read_table("seams"):  # Kiss-sel, egy-egy
        return left + "-"
    if end.lower() in DIGRAPHS and right.lower().startswith(end.lower()):
        return left if seam(left, "+", right) in read_table("seams") else left[:-1]
    return left
