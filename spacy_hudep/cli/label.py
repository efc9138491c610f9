"""`hudep label`: let a teacher pipeline label a corpus for training."""

from pathlib import Path
from typing import Annotated

import typer

from .loading import CommandError, EncodingOption, load_pipeline


def label(
    teacher: Annotated[str, typer.Argument(help="Any spaCy pipeline's name or folder.")],
    source: Annotated[
        Path,
        typer.Argument(
            exists=True,
            help="Text with a paragraph on each line, or a .conllu or .spacy file or a folder "
            "of .spacy files, whose tokens, sentences and annotation are kept.",
        ),
    ],
    output: Annotated[Path, typer.Argument(help="The folder for the labelled .spacy files.")],
    encoding: EncodingOption = "utf-8",
    gpu_id: Annotated[int, typer.Option(help="The GPU to use, or -1 for the CPU.")] = -1,
) -> None:
    """Label text with a teacher pipeline, as training data. Run it again to resume."""
    import spacy

    from ..training.labelling import label_to_folder

    try:
        if gpu_id >= 0:
            spacy.require_gpu(gpu_id)
        label_to_folder(load_pipeline(teacher), source, output, encoding)
    except ValueError as error:
        raise CommandError(" ".join(str(error).split())) from error
