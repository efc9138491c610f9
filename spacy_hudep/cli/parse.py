"""`hudep parse`: analyse text of any size."""

import os
from contextlib import closing, suppress
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..formats.extras import Extras
from ..formats.lines import STANDARD_INPUT
from ..formats.suffixes import output_format_of
from .batches import BATCH_SIZE, Batches
from .loading import (
    DEFAULT_MODEL,
    CommandError,
    EncodingOption,
    FilesArgument,
    ModelOption,
    choose_format,
)
from .output import open_file, open_shards

if TYPE_CHECKING:
    from .sources import Sources

# Characters in a DocBin shard.
SHARD_SIZE = 500_000


class InputFormat(str, Enum):
    text = "text"
    lines = "lines"
    jsonl = "jsonl"
    csv = "csv"
    tsv = "tsv"
    conllu = "conllu"


class OutputFormat(str, Enum):
    conllu = "conllu"
    jsonl = "jsonl"
    docbin = "docbin"
    html = "html"
    table = "table"


def parse(
    files: FilesArgument = None,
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
            help="Running text, one sentence a line, JSON Lines, CSV, TSV or CoNLL-U (Plus). "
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
        str, typer.Option(metavar="NAME", help="The field or column that holds the text.")
    ] = "text",
    keep_tags: Annotated[
        bool, typer.Option("--keep-tags", help="Keep the tags and lemmas that CoNLL-U input has.")
    ] = False,
    ontonotes: Annotated[
        bool, typer.Option("--ontonotes", help="Also find dates, amounts and finer entity types.")
    ] = False,
    confidence: Annotated[
        bool, typer.Option("--confidence", help="Give each arc's and entity's probability. Slower.")
    ] = False,
) -> None:
    """Find the sentences, tags, lemmas, trees and entities of a text.

    In running text a blank line separates documents. Output is always UTF-8.
    Files whose names end in .gz are compressed, in and out.

    \b
    echo "Anna Szegeden él." | hudep parse --to table
    hudep parse news.jsonl --output parsed.jsonl --processes 4
    """
    output = None if output == Path("-") else output
    formats = [(path, choose_format(path, input_format)) for path in files or [STANDARD_INPUT]]
    if keep_tags and any(name != "conllu" for _, name in formats):
        raise CommandError("--keep-tags needs CoNLL-U input: add --from conllu")
    chosen = output_format or OutputFormat(output_format_of(output or ""))
    if confidence and chosen in (OutputFormat.docbin, OutputFormat.html):
        raise CommandError(
            f"{chosen.value} has no place for --confidence: use conllu, jsonl or table"
        )
    # BLAS reads this when NumPy is imported. Its threads gain nothing on matrices as small as
    # ours, and several processes would fight over the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if processes > 1:
        os.environ.setdefault("OMP_NUM_THREADS", "1")

    from .progress import Progress
    from .sources import Sources

    progress = Progress([path for path, _ in formats], encoding, to_file=output is not None)
    sources, extras = Sources(formats, text_field, progress), Extras(ontonotes, confidence)
    with suppress(BrokenPipeError):  # The reader, such as `head`, has all that it wants.
        _run(sources, output, chosen, model, processes, keep_tags, extras)


def _run(
    sources: "Sources",
    output: Path | None,
    output_format: OutputFormat,
    model: str,
    processes: int,
    keep_tags: bool,
    extras: Extras,
) -> None:
    from ..formats.long_records import join_long_records
    from ..formats.writers import WRITERS
    from .workers import Job, run_job

    writer = WRITERS[output_format.value]
    if output_format is OutputFormat.docbin:
        # A record has to be whole to become one Doc.
        batches = Batches(sources.read(cut_records=False), SHARD_SIZE, None)
        destination = open_shards(output)
    else:
        batches = Batches(sources.read(cut_records=True), BATCH_SIZE, sources.progress.patience)
        destination = open_file(output)
    results = run_job(Job(model, writer.formatter, keep_tags, extras), batches, processes)
    is_json = output_format is OutputFormat.jsonl
    pieces = join_long_records(results) if is_json else (piece for _, piece in results)
    with destination as write, sources.progress.bar, closing(results):
        # A page's opening alone is no finished part to keep, so it waits for the first piece.
        start = writer.start.encode()
        for piece in pieces:
            write(start + piece)
            start = b""
        if writer.end:
            write(start + writer.end.encode())
