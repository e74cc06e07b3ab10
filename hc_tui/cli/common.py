"""Options and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Sequence

import click

from hc_tui.engine.text import inert


def _as_pairs(_context: click.Context, _parameter: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    pairs = {}
    for text in given:
        key, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter(f"write KEY=VALUE, such as hand=quick, not {text!r}.")
        pairs[key] = value
    return pairs


scenario_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_as_pairs,
    help="Set an option; may be repeated.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
ascii_only = click.option("--ascii", "ascii_only", is_flag=True, help="Draw borders with ASCII characters only.")


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def print_lines(lines: Iterable[str]) -> None:
    """A name from a file may hold anything, and the terminal may not have every letter."""
    encoding = sys.stdout.encoding
    for line in lines:
        click.echo(inert(line).encode(encoding, "replace").decode(encoding))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print_lines(["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()])
