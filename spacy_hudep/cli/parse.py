"""`hudep parse`: analyse text of any size."""

import os
import sys
from contextlib import closing, suppress
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..formats.lines import STANDARD_INPUT
from .loading import DEFAULT_MODEL, CommandError, EncodingOption, ModelOption
from .output import open_file, open_shards

if TYPE_CHECKING:
    from .sources import Sources

# Characters in a batch and in a DocBin shard, and the seconds that piped input gets to fill one.
BATCH_SIZE = 30_000
SHARD_SIZE = 500_000
PATIENCE = 0.05


class InputFormat(str, Enum):
    text = "text"
    lines = "lines"
    jsonl = "jsonl"
    conllu = "conllu"


class OutputFormat(str, Enum):
    conllu = "conllu"
    jsonl = "jsonl"
    docbin = "docbin"
    html = "html"
    table = "table"


_JSON_SUFFIXES = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_INPUT_SUFFIXES = _JSON_SUFFIXES | {".conllu": "conllu", ".conll": "conllu"}
_OUTPUT_SUFFIXES = _JSON_SUFFIXES | {".html": "html", ".htm": "html", ".spacy": "docbin"}


def parse(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE", help="Input files; standard input if none, or for -."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A file (for docbin, a folder) in place of standard output."
        ),
    ] = None,
    input_format: Annotated[
        InputFormat | None,
        typer.Option(
            "--from",
            "-f",
            help="Running text, one sentence a line, JSON Lines or CoNLL-U. "
            "By default each file's extension decides, or else text.",
        ),
    ] = None,
    output_format: Annotated[
        OutputFormat | None,
        typer.Option("--to", "-t", help="By default --output's extension decides, or else conllu."),
    ] = None,
    model: ModelOption = DEFAULT_MODEL,
    processes: Annotated[
        int, typer.Option("--processes", "-p", min=1, metavar="N", help="Processes to work in.")
    ] = 1,
    encoding: EncodingOption = "utf-8",
    text_field: Annotated[
        str, typer.Option(metavar="NAME", help="The field of JSON Lines that holds the text.")
    ] = "text",
    keep_tags: Annotated[
        bool, typer.Option("--keep-tags", help="Keep the tags and lemmas that CoNLL-U input has.")
    ] = False,
) -> None:
    """Find the sentences, tags, lemmas, trees and entities of a text.

    In running text a blank line separates documents. Output is always UTF-8.

    \b
    echo "Anna Szegeden él." | hudep parse --to table
    hudep parse news.jsonl --output parsed.jsonl --processes 4
    """
    output = None if output == Path("-") else output
    formats = [
        (path, input_format.value if input_format else _by_suffix(path, _INPUT_SUFFIXES, "text"))
        for path in files or [STANDARD_INPUT]
    ]
    if keep_tags and any(name != "conllu" for _, name in formats):
        raise CommandError("--keep-tags needs CoNLL-U input: add --from conllu")
    # BLAS reads this when NumPy is imported. Its threads gain nothing on matrices as small as
    # ours, and several processes would fight over the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if processes > 1:
        os.environ.setdefault("OMP_NUM_THREADS", "1")

    from .sources import Sources

    chosen = output_format or OutputFormat(_by_suffix(output or "", _OUTPUT_SUFFIXES, "conllu"))
    with suppress(BrokenPipeError):  # The reader, such as `head`, has all that it wants.
        _run(Sources(formats, encoding, text_field), output, chosen, model, processes, keep_tags)


def _by_suffix(path: str | Path, formats: dict[str, str], default: str) -> str:
    return formats.get(Path(path).suffix.lower(), default)


def _run(
    sources: "Sources",
    output: Path | None,
    output_format: OutputFormat,
    model: str,
    processes: int,
    keep_tags: bool,
) -> None:
    from tqdm import tqdm

    from ..formats.writers import WRITERS
    from .batches import Batches
    from .workers import Job, run_job

    writer = WRITERS[output_format.value]
    total = sources.count_bytes()
    if output_format is OutputFormat.docbin:
        destination, size, patience = open_shards(output), SHARD_SIZE, None
    else:
        destination, size = open_file(output), BATCH_SIZE
        patience = PATIENCE if total is None and output is None else None
    # A bar would get mixed up with results that go to the same terminal.
    has_bar = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
    tqdm.monitor_interval = 0  # No thread may be running when workers are forked.
    bar = tqdm(total=total, unit="B", unit_scale=True, delay=1, disable=not has_bar)
    batches = Batches(sources.read(bar.update if has_bar else None), size, patience)
    pieces = run_job(Job(model, writer.formatter, keep_tags), batches, processes)
    with destination as write, bar, closing(pieces):
        if writer.start:
            write(writer.start.encode())
        for piece in pieces:
            write(piece)
        if writer.end:
            write(writer.end.encode())
