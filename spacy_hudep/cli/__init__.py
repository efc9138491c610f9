"""The `hudep` command. Commands import spaCy only once they run, so that `--help` is quick."""

import signal
import sys

import typer

from ..formats.lines import InputError
from . import anonymise, config, evaluate, label, parse
from .loading import CommandError

app = typer.Typer(
    help="Sentences, tags, lemmas, dependency trees and entities for Hungarian text.",
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(parse.parse)
app.command()(anonymise.anonymise)
app.command()(evaluate.evaluate)
app.command()(label.label)
app.command()(config.config)


def main() -> None:
    # Leaving by an exception removes unfinished output and stops the workers.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="hudep")
    except (CommandError, InputError) as error:
        sys.exit(f"hudep: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"hudep: {place}{error.strerror or error}")
