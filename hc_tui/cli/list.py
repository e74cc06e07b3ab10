"""hc-tui list"""

import click

from hc_tui.catalog.listing import listing
from hc_tui.cli import common


@click.command("list")
@common.as_json
def command(as_json: bool) -> None:
    """List the scenarios."""
    listed = listing()
    scenarios = [each.scenario for each in listed if each.scenario]
    if as_json:
        common.print_json([{"id": s.id, "title": s.title, "ruleset": s.ruleset, "kind": s.kind} for s in scenarios])
    else:
        common.print_table([(s.id, s.kind, s.title) for s in scenarios])
    for fault in filter(None, (each.fault for each in listed)):
        common.warn(str(fault))
