"""A scenario as it was read, for its author."""

from collections.abc import Iterator

from hc_tui.display.ground import set_up_zone
from hc_tui.display.map import MapModel
from hc_tui.engine.measures import counted, listed
from hc_tui.rulesets.afrika_korps.presenter.ground import table_ground
from hc_tui.rulesets.afrika_korps.presenter.strategic_board import ground_of
from hc_tui.rulesets.afrika_korps.rules.dates import time_of
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.table import standalone
from hc_tui.sides import Side


def outline(scenario: Scenario) -> Iterator[str | MapModel]:
    if plan := scenario.battle:
        table = standalone.begin(scenario, plan.turns)
        yield MapModel(table_ground(table, (set_up_zone(side, table.zone(side).cells()) for side in Side)))
        yield f"{counted(plan.turns, 'turn')} from {time_of(plan.hour)}; the {plan.attacker.noun} attack."
        for side in Side:
            party = plan.party(side)
            yield f"{side.noun}: {party.name}, from the {party.edge}{', dug in' if party.entrenched else ''}"
            for group in party.groups:
                stands = listed(
                    scenario.stands[name].name for name, number in group.stands.items() for _ in range(number)
                )
                yield f"  {group.name}{f', from turn {group.turn}' if group.turn > 1 else ''}: {stands}"
    if campaign := scenario.campaign:
        yield MapModel(ground_of(scenario.theatre, campaign, holders={}))
        yield f"{counted(campaign.turns, 'turn')} from {campaign.start}."
        for side in Side:
            starts: dict[str, list[str]] = {}
            for row in (row for row in scenario.formations.values() if row.nation.side is side):
                starts.setdefault(row.at or row.arrives or "by an event", []).append(f"{row.name} {row.factors}")
            yield f"{side.noun}:"
            yield from (f"  {start}: {', '.join(names)}" for start, names in starts.items())
