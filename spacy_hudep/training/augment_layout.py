"""Documents laid out as users' are, for training the sentence-boundary model."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..annotations.batch import INSIDE
from ..annotations.copies import bare_copy
from ..formats.lines import read_lines
from .layout import prose
from .layout.fillers import Fillers
from .layout.headings import add_lines
from .layout.records import add_records, make_chat
from .layout.sentences import LaidSentence, follow_conventions, make_doc, read_sentences
from .layout.wrapping import break_anywhere, wrap
from .readers import Augmenter

_IS_ONE_SENTENCE = re.compile(r"[^.!?…]+[.!?]").fullmatch
_LAYOUTS = {"running": 9, "lines": 2, "article": 5, "list": 3, "dialogue": 3, "chat": 2, "form": 3}


@registry.augmenters("spacy_hudep.LayoutVariants.v1")
def create_layout_variants(
    share: float = 0.8, seed: int = 0, talk: Path | None = None
) -> Augmenter:
    """Give a share of the documents headings, lists, dialogue, chat, fields and hard wrapping.

    The text is rewritten and goes through the pipeline's tokenizer, so that the model meets the
    tokens it will be given. LaidSentence starts are the only annotation of the result.
    A document that has line breaks of its own keeps them.

    talk: a file of everyday sentences, one a line, to make some of the chat and dialogue from.
    """
    if not 0 <= share <= 1:
        raise ValueError(f"`share` must be from 0 to 1, not {share}.")
    lines = [line.strip() for _, line in read_lines(Path(talk))] if talk else []
    return LayoutVariants(share, seed, list(filter(_IS_ONE_SENTENCE, lines)))


class LayoutVariants:
    """Yields one example for each, with single newlines only: a blank line needs no model."""

    def __init__(self, share: float, seed: int, talk: list[str]) -> None:
        self.share, self.talk = share, talk
        self.random = Random(seed)

    def __call__(self, nlp: Language, example: Example) -> Iterator[Example]:
        doc = example.reference
        if not doc.has_annotation("SENT_START") or not (sentences := read_sentences(doc)):
            yield example
            return
        has_lines = any(sentence.gap == "\n" or "\n" in sentence.text for sentence in sentences)
        if not has_lines:
            follow_conventions(sentences, self.random)
        if self.random.random() < self.share:
            sentences = self._vary(sentences) if has_lines else self._lay_out(sentences, doc)
            # Line lengths mean less in a short text, and users send many.
            if self.random.random() < 0.2:
                sentences = sentences[: self.random.randint(1, 3)]
        reference = make_doc(nlp, sentences)
        yield Example(bare_copy(reference), reference)

    def _vary(self, sentences: list[LaidSentence]) -> list[LaidSentence]:
        """A stretch of a document, so that its lines meet other longest lines each time."""
        first = self.random.randrange(len(sentences)) if self.random.random() < 0.6 else 0
        sentences = sentences[first : first + self.random.randint(3, 30)]
        if self.random.random() < 0.2 and not any("\n" in sentence.text for sentence in sentences):
            wrap(sentences, self.random.randint(60, 100), hyphenate=False)
        self._change_case(sentences, lower=0.05)
        return sentences

    def _lay_out(self, sentences: list[LaidSentence], doc: Doc) -> list[LaidSentence]:
        random, fillers = self.random, Fillers(doc, self.random)
        [layout] = random.choices(list(_LAYOUTS), list(_LAYOUTS.values()))
        if self.talk and random.random() < (0.5 if layout in ("chat", "dialogue") else 0.05):
            sentences = [LaidSentence(text) for text in random.choices(self.talk, k=12)]
        if layout == "dialogue":
            prose.make_dialogue(sentences, random)
        elif random.random() < 0.6:
            prose.make_informal(sentences, fillers)
        else:
            prose.quote(sentences, random)
        if layout == "lines":
            for sentence in sentences:
                sentence.gap = sentence.gap if sentence.start == INSIDE else "\n"
        elif layout == "chat":
            sentences = make_chat(sentences, fillers)
        elif layout == "form":
            sentences = add_records(sentences, fillers)
        elif layout in ("article", "list"):
            sentences = add_lines(sentences, fillers.phrases, random, lists=layout == "list")
        if layout != "chat" and random.random() < (0.4 if layout == "running" else 0.2):
            width = random.randint(60 if layout == "form" else 20, 100)
            wrap(sentences, width, hyphenate=random.random() < 0.3)
        elif layout not in ("chat", "form") and random.random() < (
            0.8 if layout == "running" else 0.2
        ):
            break_anywhere(sentences, random)
        self._change_case(sentences, lower=0.3 if layout == "chat" else 0.1)
        return sentences

    def _change_case(self, sentences: list[LaidSentence], *, lower: float) -> None:
        chance = self.random.random()
        for sentence in sentences:
            if chance < lower:
                sentence.text = sentence.text.lower()
            elif chance > 0.98:
                sentence.text = sentence.text.upper()
            elif chance > 0.93:
                sentence.text = sentence.text[0].lower() + sentence.text[1:]
