"""Reduce a multilingual transformer's input embeddings to a small table of subword vectors."""

import json
import string
from collections import Counter
from pathlib import Path
from typing import Any

import numpy
import typer
from spacy.vocab import Vocab

from ..checksums import list_checksums
from ..training.labelling import read_source
from ..vectors.subwords import WORD_START, Subwords
from ..vectors.vocab_vectors import FILE_NAME, TABLE_NAMES

_ALPHABET = frozenset(string.ascii_letters + "áéíóöőúüűÁÉÍÓÖŐÚÜŰ" + WORD_START)
_CLIP_DEVIATIONS = 5


def build_table(name: str, words: Counter[str], n_pieces: int, width: int) -> Subwords:
    """Keep the pieces of `words`, then the model's commonest others in our alphabet.

    The others serve names and loanwords. The vectors keep their `width` principal components.
    """
    from transformers import AutoModel, AutoTokenizer

    tokenizer: Any = AutoTokenizer.from_pretrained(name)
    pieces, scores = zip(
        *json.loads(tokenizer.backend_tokenizer.to_str())["model"]["vocab"], strict=True
    )
    used = Counter(
        piece
        for ids in tokenizer(list(words), add_special_tokens=False)["input_ids"]
        for piece in ids
    )
    ranked = sorted(range(len(pieces)), key=lambda row: (row not in used, -scores[row]))
    kept = [
        row
        for row in ranked
        if row not in tokenizer.all_special_ids and (row in used or set(pieces[row]) <= _ALPHABET)
    ][:n_pieces]
    embeddings = AutoModel.from_pretrained(name).get_input_embeddings().weight.detach().numpy()
    vectors = embeddings[kept].astype("float64")
    # The axes are those along which the pieces of our own text differ most.
    weights = numpy.log1p([used[row] for row in kept])
    vectors -= numpy.average(vectors, axis=0, weights=weights)
    _, axes = numpy.linalg.eigh((vectors.T * weights) @ vectors)
    reduced = vectors @ axes[:, ::-1][:, :width]
    reduced /= reduced.std(axis=0) ** 0.5
    integers = (reduced / reduced.std() * 127 / _CLIP_DEVIATIONS).round().clip(-127, 127)
    return Subwords(
        "\n".join(pieces[row] for row in kept),
        numpy.array([scores[row] for row in kept], "float32"),
        integers.astype("int8"),
        scale=0.25 * _CLIP_DEVIATIONS / 127,
    )


def main(
    output: Path,
    sources: list[Path],
    model: str = "FacebookAI/xlm-roberta-large",
    pieces: int = 48000,
    width: int = 256,
) -> None:
    """Write the table into the folder OUTPUT. SOURCES are training texts, never dev or test."""
    words: Counter[str] = Counter()
    for source in sources:
        for item in read_source(source, Vocab()):
            words.update(item.split() if isinstance(item, str) else (word.text for word in item))
    output.mkdir(parents=True, exist_ok=True)
    (output / FILE_NAME).write_bytes(build_table(model, words, pieces, width).to_bytes())
    list_checksums(output, TABLE_NAMES)


if __name__ == "__main__":
    typer.run(main)
