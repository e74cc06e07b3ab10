"""Options and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence

import click
from rich.cells import cell_len

from hc_tui.console import fitted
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
    """A name from a file may hold anything."""
    for line in lines:
        # Left to choose, click would write UTF-8 to a stream that is ASCII.
        click.echo(inert(line), sys.stdout)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    cells = [[inert(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    print_lines("  ".join(map(fitted, row, widths)).rstrip() for row in cells)


def warn(message: str) -> None:
    click.echo(f"hc-tui: {inert(message)}", err=True)


def key_faults(keys: Mapping[str, tuple[str, ...]]) -> list[str]:
    """What is wrong under [keys] in the settings file, which only the screens can tell."""
    if not keys:
        return []
    # Imported late, since looking for clashes loads every rule set.
    from hc_tui.ui.bindings import Bindings

    return Bindings(keys).faults
