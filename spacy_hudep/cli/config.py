"""`hudep config`: print a config for `spacy train`."""

from enum import Enum
from typing import Annotated

import typer


class Task(str, Enum):
    parser = "parser"
    ner = "ner"
    spancat = "spancat"
    textcat = "textcat"


def config(name: Annotated[Task, typer.Argument(help="What to train.")]) -> None:
    """Print a complete config for `spacy train`.

    `parser` is for a treebank of any language. The others add your own entity types, spans or text
    classes to the shipped pipeline, which stays as it is.
    """
    from ..training.user_configs import complete_config

    typer.echo(complete_config(name.value))
