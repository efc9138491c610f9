"""The options that commands share, and loading the pipeline that one of them names."""

import io
from enum import Enum
from typing import TYPE_CHECKING, Annotated

import typer

from ..formats.extras import ONTONOTES
from ..formats.suffixes import input_format_of, is_office_file

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_MODEL = "spacy_hudep"


class CommandError(Exception):
    """A failure that the user can put right, reported as one line without a traceback."""


def _check_encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding=name)
    except LookupError:
        raise CommandError(f"unknown encoding {name!r}; try utf-8, cp1250 or iso-8859-2") from None
    return name


ModelOption = Annotated[
    str, typer.Option("--model", "-m", metavar="NAME", help="A spaCy pipeline's name or folder.")
]
FilesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="FILE", help="Input files; standard input if none, or for -."),
]
EncodingOption = Annotated[
    str,
    typer.Option(
        metavar="NAME", callback=_check_encoding, help="The input's encoding, such as cp1250."
    ),
]


def choose_format(path: str, given: Enum | None) -> str:
    """The name of the format that `--from` gives, or else the file's extension."""
    if given:
        return given.value
    # Some would pass for text, and come out of `anonymise` with their names in them.
    if is_office_file(path):
        raise CommandError(f"{path}: cannot read this format; save it as plain text or CSV")
    return input_format_of(path)


def load_pipeline(model: str) -> "Language":
    import spacy

    try:
        return spacy.load(model)
    except Exception as error:  # A damaged folder fails in whichever library reads the file.
        cause = " ".join(str(error).split()) or type(error).__name__
        raise CommandError(f"cannot load the pipeline {model!r}: {cause}") from error


def enable_ontonotes(nlp: "Language", model: str, option: str) -> None:
    if ONTONOTES not in nlp.component_names:
        cause = f"{option} needs a component named {ONTONOTES!r}"
        raise CommandError(f"{cause}, and the pipeline {model!r} has none")
    nlp.enable_pipe(ONTONOTES)


def require_confidence(nlp: "Language", model: str) -> None:
    from ..pipeline.confidence import Judge

    if not any(isinstance(component, Judge) for _, component in nlp.pipeline):
        cause = "--confidence needs this package's parser or entity recognizer"
        raise CommandError(f"{cause}, and the pipeline {model!r} has neither")
