"""`hudep anonymise`: the same text, with personal data replaced."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..formats.lines import STANDARD_INPUT, InputError
from .batches import BATCH_SIZE, Batches
from .loading import (
    DEFAULT_MODEL,
    CommandError,
    EncodingOption,
    FilesArgument,
    ModelOption,
    choose_format,
)
from .output import open_file

if TYPE_CHECKING:
    from ..formats.verbatim import Record
    from .progress import Progress

PERSONAL_KINDS = "PER,ADDRESS,PHONE,EMAIL,ID,BIRTHDATE"
FURTHER_KINDS = "LOC,ORG,DATE,MONEY"
_LIKE_JSON = re.compile(r'[\s\ufeff\[]*\{\s*"[^"]*"\s*:')


class CleanedFormat(str, Enum):
    text = "text"
    jsonl = "jsonl"
    csv = "csv"
    tsv = "tsv"


def anonymise(
    files: FilesArgument = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file in place of standard output.")
    ] = None,
    input_format: Annotated[
        CleanedFormat | None,
        typer.Option(
            "--from", "-f", help="By default each file's extension decides, or else text."
        ),
    ] = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND,...", help=f"What to replace; by default {PERSONAL_KINDS}."),
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND,...",
            help=f"Places, organisations, dates or amounts as well: any of {FURTHER_KINDS}.",
        ),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD",
            help="A field or column to leave as it is; repeat for more. All others are cleaned.",
        ),
    ] = None,
    model: ModelOption = DEFAULT_MODEL,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Replace names, addresses, telephone numbers, e-mail addresses, identifiers and birth dates.

    All else stays byte for byte, in the input's encoding. A placeholder such as [PER-1] means one
    person throughout a text file, a JSON record or a CSV row. Review the result: no method finds
    everything.

    \b
    hudep anonymise letter.txt
    hudep anonymise tickets.csv --keep ticket_id --add LOC,ORG -o clean.csv
    """
    output = None if output == Path("-") else output
    chosen = _read_kinds([*(kinds or [PERSONAL_KINDS]), *(add or [])])
    paths = files or [STANDARD_INPUT]
    formats = [choose_format(path, input_format) for path in paths]
    if "conllu" in formats:
        raise CommandError("CoNLL-U cannot be anonymised: clean the text, and then parse it")
    if keep and "text" in formats:
        raise CommandError("--keep needs JSON Lines or CSV: add --from jsonl or --from csv")
    # That codec would add a byte order mark, where plain UTF-8 keeps one only if it was there.
    encoding = "utf-8" if codecs.lookup(encoding).name == "utf-8-sig" else encoding
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in `parse`.

    from .anonymiser import Anonymiser
    from .progress import Progress

    progress = Progress(paths, encoding, to_file=output is not None)
    encode = codecs.getincrementalencoder(encoding)().encode
    with suppress(BrokenPipeError), open_file(output) as write, progress.bar:
        anonymiser = Anonymiser(model, chosen)
        for path, name in zip(paths, formats, strict=True):
            records = _read(progress, path, name, keep or [], is_guess=input_format is None)
            for batch in filter(None, Batches(records, BATCH_SIZE, progress.patience)):
                try:
                    data = encode("".join(anonymiser(batch)))
                except Exception as error:  # Its message may quote the text.
                    cause = f"the analysis failed at or after this line ({type(error).__name__})"
                    raise InputError(path, batch[0].line, cause) from None
                write(data)


def _read_kinds(lists: list[str]) -> set[str]:
    kinds = {kind.strip().upper() for text in lists for kind in text.split(",")}
    known = f"{PERSONAL_KINDS},{FURTHER_KINDS}"
    if unknown := sorted(kinds.difference(known.split(","))):
        raise CommandError(f"unknown kind {unknown[0]!r}; choose from {known}")
    return kinds


def _read(
    progress: "Progress", path: str, input_format: str, kept: list[str], *, is_guess: bool
) -> Iterator["Record"]:
    from ..formats import verbatim
    from ..formats.passages import LONGEST_PASSAGE

    limit = LONGEST_PASSAGE if input_format == "text" else -1
    lines = progress.read_lines(path, limit, verbatim=True)
    if input_format == "jsonl":
        yield from verbatim.read_records(lines, path, kept)
    elif input_format != "text":
        yield from verbatim.read_sheet(lines, path, kept, "\t" if input_format == "tsv" else "")
    else:
        for record in verbatim.read_text(lines):
            # As text, its escapes would hide names: `Kov\u00e1cs`.
            if is_guess and record.opens_document and _LIKE_JSON.match(record.raw):
                raise InputError(path, 1, "this looks like JSON: add --from jsonl, or --from text")
            yield record
