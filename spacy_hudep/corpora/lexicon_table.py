"""Build the lexicon from the Hunspell dictionary, Wiktionary and the lists of names."""

import gc
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from ..formats.files import write_whole
from ..lexicon.arrays import NAME
from ..lexicon.building import build_lexicon
from ..lexicon.lexicon import Lexicon
from . import wiktionary
from .dictionary import read_grammar
from .dictionary_pieces import FIRST_CLASSES, Grammar
from .name_lists import read_name_lists


def build(
    grammar: Grammar, forms: Iterable[tuple[str, str]], names: Mapping[str, frozenset[str]]
) -> Lexicon:
    """`forms` are pairs of an inflected form and its lemma, and `names` has each word's lists."""
    pieces = [*grammar.pieces, *wiktionary.missing_words(grammar, forms)]
    known = {piece.lemma for piece in pieces if piece.traits & NAME}
    pieces += [piece for name in names if name not in known for piece in grammar.name(name)]
    listed = (
        piece._replace(lists=names[piece.lemma])
        if piece.traits & NAME and piece.lemma is not None and piece.lemma in names
        else piece
        for piece in pieces
    )
    return build_lexicon(listed, FIRST_CLASSES)


def main(
    downloads: Path,
    output: Path,
    names: Annotated[Path, typer.Option(exists=True, file_okay=False)] = Path("data/names"),
) -> None:
    """Write the lexicon to the file OUTPUT, from the corpora in DOWNLOADS."""
    forms = wiktionary.read_forms(downloads / wiktionary.FOLDER / wiktionary.TRAINING_FILE)
    lexicon = build(read_grammar(downloads), forms, read_name_lists(downloads, names))
    write_whole(output, lexicon.to_bytes())
    print(f"{len(lexicon.tables.pieces)} pieces and {len(lexicon.feature_names)} flags")


if __name__ == "__main__":
    gc.disable()  # It would scan the pieces again and again, and free none.
    typer.run(main)
