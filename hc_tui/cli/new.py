"""hc-tui new"""

import shlex

import click

from hc_tui import rulesets
from hc_tui.catalog.drafts import start_draft
from hc_tui.cli import common
from hc_tui.console import locale_is_utf8, runnable
from hc_tui.engine.errors import BadInput


@click.command("new")
@click.argument("name")
@click.option("--from", "model", metavar="SCENARIO", help="Start from a copy of this scenario.")
@click.option("--ruleset", help=f"Whose template to start from; {rulesets.DEFAULT} by default.")
def command(name: str, model: str | None, ruleset: str | None) -> None:
    """Start a scenario of your own, in your scenario folder. A NAME that ends in .toml is a path."""
    if model and ruleset:
        raise BadInput("Give --from or --ruleset, not both: a copy keeps its own rule set.")
    entry = start_draft(name, model, ruleset or rulesets.DEFAULT)
    typed = runnable(shlex.quote(entry.id), ascii_only=not locale_is_utf8())
    common.print_lines(
        [f"Wrote {entry.path}", "Edit it, and then:", f"  hc-tui check {typed}", f"  hc-tui play {typed}"]
    )
