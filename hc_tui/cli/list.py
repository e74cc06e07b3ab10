"""hc-tui list"""

import click

from hc_tui.catalog import shelf
from hc_tui.cli import common


@click.command("list")
@common.as_json
def command(as_json: bool) -> None:
    """List the scenarios."""
    scenarios = shelf.listing()
    if as_json:
        common.print_json([{"id": s.id, "title": s.title, "ruleset": s.ruleset, "kind": s.kind} for s in scenarios])
    else:
        common.print_table([(s.id, s.kind, s.title) for s in scenarios])
