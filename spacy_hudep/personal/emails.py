"""E-mail addresses, also as they are disguised from robots: `anna (kukac) example.com`."""

import re

from .text import Find, Text

_SIGN = re.compile(r"@|kukac|[(\[{]at[)\]}]| dot ")
_SPELLED_DOT = r" ?[(\[{](?:pont|dot)[)\]}] ?| pont | dot "
_AT = r"@| ?@\s?(?=[\w-]{1,63}\.[a-z])"
_SPELLED_AT = (
    r" ?[(\[{](?:kukac|at)[)\]}] ?| at (?=\w{1,63} dot (?:com|hu|org|net)\b)"
    r"|(?: kukac |kukac)(?=[\w-]{1,63}(?:\.[a-z]| pont ))"
)
_PART = r"[\w.+%-]+"
# A match is tried only from a word's first character, which keeps the time linear.
_EMAIL = re.compile(
    rf"(?<![\w.+%-]){_PART}"
    rf"(?:(?:['’]{_PART})?(?:{_AT})|(?:(?:{_SPELLED_DOT}){_PART}){{0,2}}(?:{_SPELLED_AT}))"
    rf"(?![\d.]+(?![\w-]))[\w-]+(?:(?:,|\.\s)(?:com|hu)\b|(?:(?:\.|{_SPELLED_DOT})[\w-]+)*)"
)


def find_emails(text: Text) -> list[Find]:
    return list(text.find_all(_EMAIL, "EMAIL")) if _SIGN.search(text.folded) else []
