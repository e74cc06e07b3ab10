"""A scenario as it was read, for its author."""

from collections.abc import Iterator

from hc_tui.engine.drawings import key_to, legend_of
from hc_tui.rulesets.desert_leader.ground import Terrain
from hc_tui.rulesets.desert_leader.presenter.board import drawn
from hc_tui.rulesets.desert_leader.presenter.sheets import order_of_battle, scoring
from hc_tui.rulesets.desert_leader.scenario import Scenario
from hc_tui.sides import Side


def outline(scenario: Scenario) -> Iterator[str]:
    plan, area = scenario.battle, scenario.ground.area
    yield f"Map: {area.width} by {area.height} hexes"
    yield "    " + "".join(f"{x:^3} " for x in range(area.width)).rstrip()
    for line, spans in enumerate(drawn(scenario.ground, (), ())):
        yield f"{'' if line % 2 else line // 2:>3} {''.join(span.text for span in spans)}".rstrip()
    yield from (
        f"{key_to(legend_of(Terrain))}   : dune   / ridge   % crest",
        "",
        f"{plan.turns} turns; the {plan.first.noun} move first.",
    )
    for side in Side:
        force = plan.force(side)
        yield from (
            "",
            f"{side.noun}: {force.name}, morale {force.morale.upper()}; {len(scenario.zones[side])} hexes to set up in",
        )
        yield from (f"  {line}" for line in (*order_of_battle(force, scenario), scoring(force.points, area)))
