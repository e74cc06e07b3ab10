"""A battle on the table with no campaign round it: its forces, and its score."""

from hc_tui.geometry import grid, hexes
from hc_tui.rulesets.afrika_korps.rules.events import Ending, Result
from hc_tui.rulesets.afrika_korps.rules.kinds import Nation
from hc_tui.rulesets.afrika_korps.rules.scenario import Company, Scenario
from hc_tui.rulesets.afrika_korps.rules.state.table import Command, Stand, Status, Table
from hc_tui.rulesets.afrika_korps.rules.table import formation, sequence
from hc_tui.rulesets.afrika_korps.rules.table.formation import Detachment, OrderOfBattle
from hc_tui.sides import Side, leader

HOLDING_INCHES, POINTS_A_MARGIN, OUTRIGHT = 6, 10, 10


def order_of_battle(scenario: Scenario) -> OrderOfBattle:
    plan = scenario.battle
    assert plan
    forces = {side.value: [_detachment(group, scenario) for group in plan.party(side).groups] for side in Side}
    commands = {
        side.value: Command(
            name=party.name,
            side=side,
            is_shaky=party.nation is Nation.ITALIAN and not party.elite,
            entrenched=party.entrenched,
            bunkers=party.bunkers,
            men=sum(men for group in forces[side] for _, men in group.stands),
        )
        for side, party in ((side, plan.party(side)) for side in Side)
    }
    return commands, forces


def _detachment(group: Company, scenario: Scenario) -> Detachment:
    kinds = (scenario.stands[name] for name, number in group.stands.items() for _ in range(number))
    return Detachment(group.name, [(kind, kind.men) for kind in kinds], group.at, group.turn)


def begin(scenario: Scenario, moves: int) -> Table:
    plan, (commands, forces) = scenario.battle, order_of_battle(scenario)
    assert plan
    edges, drawing = {side: plan.party(side).edge for side in Side}, list(hexes.rows_of(plan.map).values())
    return formation.laid_out(
        scenario,
        drawing,
        forces,
        attacker=plan.attacker,
        edges=edges,
        hour=plan.hour,
        moves=moves,
        commands=commands,
        objective=plan.objective,
    )


def losses(side: Side, table: Table) -> int:
    """In replacement points."""

    def lost(stand: Stand) -> int:
        if stand.status is Status.SURRENDERED:
            return stand.kind.worth
        return stand.kind.men - stand.men + (stand.kind.points if stand.status is Status.DESTROYED else 0)

    return sum(lost(stand) for stand in table.stands.values() if stand.side is side)


def holder(table: Table) -> Side | None:
    """The side with steady men nearest the objective, if any are near it."""
    at = table.objective
    steady = (stand for stand in table.occupants.values() if stand.men and not stand.is_shaken)
    near = [stand for stand in steady if at and grid.within(stand.at, at, HOLDING_INCHES)]
    return min(near, key=lambda s: (grid.squared(s.at, at or s.at), s.side is table.attacker)).side if near else None


def points(side: Side, table: Table) -> int:
    assert table.scenario.battle
    return losses(side.enemy, table) + (table.scenario.battle.objective_points if holder(table) is side else 0)


def result(table: Table) -> Result:
    lead = points(Side.AXIS, table) - points(Side.ALLIES, table)
    margin = abs(lead) // POINTS_A_MARGIN * (1 if lead > 0 else -1)
    if len(left := [side for side in Side if sequence.holds_out(side, table)]) == 1:
        return Result(left[0], left[0].sign * max(OUTRIGHT, left[0].sign * margin), Ending.DESTROYED)
    return Result(leader(margin), margin, Ending.TIME)
