"""The paragraphs of ParlaMint-HU, read from its TEI archive."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

_TEI = "{http://www.tei-c.org/ns/1.0}"
_SITTING = re.compile(r"ParlaMint-HU_(\d{4})-[^/]*\.xml$")


def read_paragraphs(archive: Path) -> Iterator[tuple[int, str]]:
    """The year and the text of each paragraph, in the order in which they were spoken."""
    with ZipFile(archive) as sittings:
        for name in sorted(sittings.namelist()):
            if sitting := _SITTING.search(name):
                for speech in ElementTree.fromstring(sittings.read(name)).iter(f"{_TEI}u"):
                    for paragraph in _speech_paragraphs(speech):
                        yield int(sitting[1]), paragraph


def _speech_paragraphs(speech: ElementTree.Element) -> list[str]:
    """One for each `seg`, except that a sentence cut by a noted interruption is rejoined."""
    paragraphs: list[str] = []
    for segment in speech.iter(f"{_TEI}seg"):
        text = " ".join("".join(segment.itertext()).split())
        if not text:
            continue
        if paragraphs and text[0] in ",.;:!?":
            paragraphs[-1] += text
        elif paragraphs and text[0].islower():
            paragraphs[-1] += " " + text
        else:
            paragraphs.append(text)
    return paragraphs
