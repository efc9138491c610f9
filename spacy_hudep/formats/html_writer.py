"""Write a self-contained page that shows each sentence's entities and tree, with displaCy."""

from collections.abc import Sequence
from html import escape
from typing import Any

from spacy.displacy import DependencyRenderer, EntityRenderer
from spacy.tokens import Doc

from .extras import NO_EXTRAS, Extras
from .passages import Passage
from .word_columns import WordColumns, sort_features

PAGE_START = """<!DOCTYPE html>
<html lang="hu">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Trees and entities</title>
<style>
body { font: 16px Arial, sans-serif; margin: 1rem 2rem; color: #000; background: #fff }
section { border-bottom: 1px solid #ddd; padding: 1rem 0 }
.entities { font-size: 1.15em; overflow-wrap: anywhere }
.tree { overflow-x: auto }
.displacy-label { letter-spacing: 0 }
.displacy-lemma { font-style: italic; fill: #555 }
.displacy-tag { font-size: 0.8em; fill: #1a5fb4 }
.features { font-size: 0.7em; fill: #555 }
</style>
</head>
<body>
"""
PAGE_END = "</body>\n</html>\n"

_FEATURE_HEIGHT = 15
_COLOURS = {"PER": "#c7b8fd", "LOC": "#ffc49a", "ORG": "#9ef0ee", "MISC": "#d9e8a8"}


def format_html(
    docs: Sequence[Doc], passages: Sequence[Passage], extras: Extras = NO_EXTRAS
) -> str:
    """The sections that go between `PAGE_START` and `PAGE_END`."""
    words = WordColumns(docs, passages, extras)
    starts, ends, heads = words.starts.tolist(), words.ends.tolist(), words.heads.tolist()
    # displaCy escapes the text of words and sentences, but not lemmas, tags or labels.
    forms, lemmas = words.column("ORTH"), words.column("LEMMA", escape)
    tags, labels = words.column("POS", escape), words.column("DEP", escape)
    features = words.column("MORPH", lambda morph: escape(sort_features(morph)))
    highlighter = EntityRenderer({"colors": _COLOURS})
    groups = [group for group in (words.entities, words.ontonotes) if group is not None]
    sections = []
    for doc, passage, sentences in zip(docs, passages, words.sentences, strict=True):
        text = doc.text
        for number, span in enumerate(sentences, 1):
            offset = starts[span.start]
            sentence = text[offset : ends[span.stop - 1]].replace("\n", " ")
            heading = ""
            for mentions in groups:
                marked = [
                    {
                        "start": starts[mention.words.start] - offset,
                        "end": ends[mention.words.stop - 1] - offset,
                        "label": escape(mention.label),
                    }
                    for mention in mentions.within(span)
                ]
                heading += highlighter.render_ents(sentence, marked, None)
            nodes = [
                {"text": forms[i], "lemma": lemmas[i], "tag": tags[i], "features": features[i]}
                for i in range(span.start, span.stop)
            ]
            tree = _draw_tree(f"{passage.number}-{number}", nodes, heads[span], labels[span])
            sections.append(f'<section>{heading}<div class="tree">{tree}</div></section>\n')
    return "".join(sections)


class _FeatureRenderer(DependencyRenderer):
    """displaCy's tree, with each word's features listed under its tag."""

    def __init__(self, options: dict[str, Any], nodes: list[dict[str, Any]]) -> None:
        super().__init__(options)
        self._features = [list(filter(None, node["features"].split("|"))) for node in nodes]

    def render_word(self, text: str, tag: str, lemma: str | None, i: int) -> str:
        needed = self.offset_y + 3 * self.word_spacing + _FEATURE_HEIGHT * len(self._features[i])
        self.height: float = max(self.height, needed + 5)
        place = f'x="{self.offset_x + i * self.distance}" dy="{_FEATURE_HEIGHT}"'
        rows = "".join(f'<tspan class="features" {place}>{f}</tspan>' for f in self._features[i])
        return super().render_word(text, tag, lemma, i).replace("</text>", f"{rows}</text>")


def _draw_tree(name: str, nodes: list[dict[str, Any]], heads: list[int], labels: list[str]) -> str:
    arcs = [
        {
            "start": min(index, head - 1),
            "end": max(index, head - 1),
            "label": label,
            "dir": "left" if index < head else "right",
        }
        for index, (head, label) in enumerate(zip(heads, labels, strict=True))
        if head > 0
    ]
    # displaCy spaces words evenly, in pixels, so the longest one decides.
    distance = min(max(120, *(9 * len(node["text"]) for node in nodes)), 220)
    options = {"distance": distance, "offset_x": distance // 2}
    renderer = _FeatureRenderer(options | {"word_spacing": 30, "arrow_spacing": 10}, nodes)
    # Under a short arc a label's letters run together, so labels go on top.
    return renderer.render_svg(f"s{name}", nodes, arcs).replace('dy="1.25em"', 'dy="-0.3em"')
