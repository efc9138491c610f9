"""E-mail addresses, also as they are disguised from robots: `anna (kukac) example.com`."""

import re

from .text import Find, Text

_SIGN = re.compile(r"@|kukac|[(\[]at[)\]]")
_AT = r"@| ?@ ?(?=[\w-]+\.[a-z])| ?[(\[](?:kukac|at)[)\]] ?| kukac (?=\w+(?:\.[a-z]| pont ))"
_DOT = r"\.| ?[(\[](?:pont|dot)[)\]] ?| pont "
# A match is tried only from a word's first character, which keeps the time linear.
_EMAIL = re.compile(rf"(?<![\w.+%-])[\w.+%-]+(?:{_AT})[\w-]+(?:(?:{_DOT})[\w-]+)*")


def find_emails(text: Text) -> list[Find]:
    return list(text.find_all(_EMAIL, "EMAIL")) if _SIGN.search(text.folded) else []
