"""One plain spelling for what exports, mailers and typesetting write in many ways."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from ..hungarian.broken_words import LOWER, UPPER
from ..hungarian.visible_text import as_seen, needs_cleaning

# Each of these has a plain equal of one character: spaces, dashes and full-width forms.
_ODD_CHARACTER = re.compile(r"\r(?=\n)|[^\S \t\n]|(?<=\d)[‒–—―−](?=\d)|[\uff01-\uff5e]")
# Escapes of JSON, HTML, URLs and quoted-printable mail. In `C:\nagy`, `\n` is none.
_ESCAPE = re.compile(
    rf"""\\u0[01][\da-fA-F]{{2}} | \\[nrt](?![{LOWER}])
    | &(?:\#\d{{2,4}}|\#x[\da-fA-F]{{2,4}}|[A-Za-z]{{2,7}});
    | [%=][cC][2-5][%=][89abAB][\da-fA-F] | %(?:20|40|2[bB])""",
    re.VERBOSE,
)
_PADDING = re.compile(r" (?:(?<=[\n\t] ) *| *(?=[\n\t])| {2,})")
_BREAK = re.compile(rf"-\n(?<=[^\W\d_]{{2}}-\n)(?=[{LOWER}]{{2}})")
_NAME = re.compile(rf"\b[{UPPER}]\w+\b(?!-\n)")
_LAST_WORD = re.compile(r"\w+\Z")


class Respelled(NamedTuple):
    """For each character of `text`, the offsets in the original at which it starts and ends."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def replace(self, changes: list[tuple[re.Match[str], str]]) -> "Respelled":
        """Each match becomes one character or none."""
        if not changes:
            return self
        parts, position = [], 0
        starts: list[int] = []
        ends: list[int] = []
        for match, character in changes:
            parts += [self.text[position : match.start()], character]
            starts += self.starts[position : match.start() + len(character)]
            ends += self.ends[position : match.start()]
            ends += self.ends[match.end() - len(character) : match.end()]
            position = match.end()
        starts += self.starts[position:]
        ends += self.ends[position:]
        return Respelled("".join(parts) + self.text[position:], starts, ends)


def respell(original: str) -> Respelled:
    """Accents are composed, escapes decoded, broken words joined, and padding dropped or a tab."""
    if needs_cleaning(original):
        plain = Respelled(*as_seen(original))
    else:
        plain = Respelled(original, range(len(original)), range(1, len(original) + 1))
    decoded = ((match, _decode(match[0])) for match in _ESCAPE.finditer(plain.text))
    plain = plain.replace([change for change in decoded if len(change[1]) == 1])
    plain = plain._replace(text=_ODD_CHARACTER.sub(_plain_character, plain.text))
    plain = plain.replace([(match, _unpad(match)) for match in _PADDING.finditer(plain.text)])
    breaks = list(_BREAK.finditer(plain.text))
    # In `Kovács-ügy` the hyphen is the word's own, and the name before it has to stay a word.
    names = set(_NAME.findall(plain.text)) if breaks else set()
    return plain.replace([(match, "") for match in breaks if _word_before(match) not in names])


def _decode(escape: str) -> str:
    if escape[0] == "\\":
        return escape.encode().decode("unicode_escape")
    if escape[0] == "&":
        return html.unescape(escape)
    return bytes.fromhex(re.sub("[%=]", "", escape)).decode()


def _plain_character(match: re.Match[str]) -> str:
    if match[0].isspace():
        return "\n" if match[0] == "\r" and not match.string.startswith("\n", match.end()) else " "
    return normalize("NFKC", match[0]) if match[0] >= "\uff01" else "-"


def _unpad(spaces: re.Match[str]) -> str:
    """Spaces that align columns become a tab, unless something else parts the columns."""
    start, end = spaces.span()
    around = {spaces.string[start - 1 : start] or "\n", spaces.string[end : end + 1]}
    return "" if around & {"\n", "\t"} else " " if around & {"|", ";", ","} else "\t"


def _word_before(match: re.Match[str]) -> str:
    word = _LAST_WORD.search(match.string, max(0, match.start() - 30), match.start())
    return word[0] if word else ""
