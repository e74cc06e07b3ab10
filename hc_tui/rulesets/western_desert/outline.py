"""A scenario as it was read, for its author."""

from collections import Counter
from collections.abc import Iterator, Mapping

from hc_tui.engine.drawings import key_to, legend_of
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.ground import Terrain, ground_of
from hc_tui.rulesets.western_desert.scenario import Plan, Scenario
from hc_tui.sides import Side

_ZONES = {Side.AXIS: "<", Side.ALLIES: ">"}


def outline(scenario: Scenario) -> Iterator[str]:
    if scenario.random:
        yield "The dice make the map, the objectives and the engagement."
        yield from (f"{side.noun}: {_listed(Counter(getattr(scenario.random, side)), scenario)}" for side in Side)
    if not (plan := scenario.battle):
        return
    yield from _map(plan)
    kind = "an encounter" if plan.encounter else f"the {plan.attacker.enemy.noun} defend"
    yield from ("", f"{plan.turns} turns from {plan.start}; {plan.attacker.noun} first; {kind}.")
    for side in Side:
        force = plan.force(side)
        yield from ("", f"{side.noun}: {force.base} edge; zone {force.zone}; HQs {force.hqs}; air support {force.air}")
        yield f"  {_listed(force.units, scenario)}"
        for wave in force.reserves:
            yield f"  From turn {wave.turn}, by {wave.entry or 'its own edge'}: {_listed(wave.units, scenario)}"


def _map(plan: Plan) -> Iterator[str]:
    ground = ground_of(plan.map)

    def drawn(at: Cell) -> str:
        terrain, zones = ground.terrain[at], (_ZONES[side] for side in Side if plan.force(side).zone.holds(at))
        char = "*" if at in plan.mines else next(zones, terrain) if terrain is Terrain.DESERT else terrain
        return f"[{char}] " if at in plan.objectives else f" {char}  "

    yield f"Map: {ground.area.width} by {ground.area.height} hexes"
    yield "    " + "".join(f"{x:^3} " for x in range(ground.area.width)).rstrip()
    for y in range(ground.area.height):
        yield f"{y:>3} {'  ' * (y % 2)}" + "".join(drawn(Cell(x, y)) for x in range(ground.area.width)).rstrip()
    yield key_to(legend_of(Terrain))
    yield "< Axis zone   > Allied zone   + + objective   * mines"


def _listed(roster: Mapping[str, int], scenario: Scenario) -> str:
    return ", ".join(f"{scenario.units[name].name} x{count}" for name, count in roster.items())
