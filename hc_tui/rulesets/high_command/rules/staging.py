"""The plan of a battle once it has been given a place and a mission."""

from typing import Annotated

from attrs import evolve, frozen

from hc_tui.engine.serialization import within
from hc_tui.geometry.grid import Area, Cell, squared
from hc_tui.rulesets.high_command.rules.drawing import table_of
from hc_tui.rulesets.high_command.rules.missions import Force, Mission, Role
from hc_tui.rulesets.high_command.rules.plan import (
    Aim,
    Army,
    Deed,
    Edge,
    Goal,
    Goals,
    Manner,
    Objective,
    Plan,
    SetUpStep,
)
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.table import BASE_WIDTH, Table, footprint
from hc_tui.rulesets.high_command.rules.units import MOST_BASES
from hc_tui.sides import Side

_MOST_KEPT = 256
"""A career makes a plan for every line-up that is looked at."""
_COUNTED = (Deed.REACH, Deed.EXIT, Deed.ESCAPE, Deed.DESTROY, Deed.SPARE)


@frozen(kw_only=True)
class Contingent:
    """What a side brings to a mission, if that is not what the mission lists."""

    side: Side
    bases: Annotated[int, within(1, MOST_BASES)]
    aircraft: Annotated[int, within(-99, 99)] = 0
    """Beyond the mission's."""
    staff_cards: tuple[str, ...] = ()
    manner: Manner | None = None


@frozen(cache_hash=True)
class Setting:
    """Where a battle is fought, and what for. By default it is as the scenario has it."""

    place: str = ""
    mission: str = ""
    attacker: Side | None = None
    """A mission always has one."""
    contingents: tuple[Contingent, ...] = ()


def staged(scenario: Scenario, setting: Setting) -> Plan:
    if (plan := scenario.plans.get(setting)) is None:
        plan = _at(setting.place, scenario) if setting.place else scenario.battle
        if setting.mission and setting.attacker:
            plan = _for(_resized(scenario.missions[setting.mission], setting), setting.attacker, plan)
        for each in setting.contingents:
            army = plan.army(each.side)
            aircraft = max(0, army.aircraft + each.aircraft)
            army = evolve(army, aircraft=aircraft, staff_cards=each.staff_cards, manner=each.manner)
            plan = evolve(plan, axis=army) if each.side is Side.AXIS else evolve(plan, allies=army)
        if len(scenario.plans) >= _MOST_KEPT:
            scenario.plans.clear()
        scenario.plans[setting] = plan
    return plan


def forces_of(side: Side, scenario: Scenario, setting: Setting) -> list[Force]:
    """With their entries where they are on this table."""
    assert setting.attacker
    mission, fit = scenario.missions[setting.mission], _Fit(staged(scenario, setting), setting.attacker)
    role = mission.role(side is setting.attacker)
    return [evolve(force, entry=force.entry and fit.footings((force.entry,))[0]) for force in role.forces]


def mirrored(area: Area, table: Table) -> Area:
    return area._replace(left=table.area.right - area.right, right=table.area.right - area.left)


def _resized(mission: Mission, setting: Setting) -> Mission:
    """Trenches, and goals that count bases or losses, grow and shrink with the army that they are about."""
    if not (sizes := {each.side is setting.attacker: each.bases for each in setting.contingents}):
        return mission

    def scaled(count: int, attacks: bool) -> int:
        usual = mission.role(attacks).bases
        return count and max(1, (2 * count * sizes[attacks] + usual) // (2 * usual))

    def resized(goal: Goal, attacks: bool) -> Goal:
        if goal.to not in _COUNTED:
            return goal
        return evolve(goal, count=scaled(goal.count, not attacks if goal.to is Deed.DESTROY else attacks))

    attacker, defender = (
        evolve(
            role,
            goals=tuple(resized(goal, attacks) for goal in role.goals),
            bonus=role.bonus and resized(role.bonus, attacks),
            trenches=scaled(role.trenches, attacks),
        )
        for attacks, role in ((True, mission.attacker), (False, mission.defender))
    )
    return evolve(mission, attacker=attacker, defender=defender)


def _at(place: str, scenario: Scenario) -> Plan:
    field, plan = scenario.places[place], scenario.battle
    table = table_of(field.map, 0)

    def army(side: Side) -> Army:
        """Impassable ground on the south edge runs on down a deeper table, and leaves no room for a dump."""
        dumps = plan.army(side).deep_supply
        return evolve(plan.army(side), deep_supply=tuple(at for at in dumps if table.has_room(at)))

    return evolve(
        plan,
        place=place,
        map=field.map,
        width=0,
        landmarks=field.landmarks,
        scatter_terrain=False,
        axis=army(Side.AXIS),
        allies=army(Side.ALLIES),
    )


def _for(mission: Mission, attacker: Side, plan: Plan) -> Plan:
    fit, defender = _Fit(plan, attacker), attacker.enemy
    roles = {defender: mission.defender, attacker: mission.attacker}
    armies = {side: fit.army(role, plan.army(side)) for side, role in roles.items()}
    aims = {side: Aim(goals=role.goals, bonus=role.bonus) for side, role in roles.items()}
    victory = Goals(
        rule="goals",
        ground=mission.ground and fit.ground(mission.ground),
        otherwise={"attacker": attacker, "defender": defender}.get(mission.otherwise),
        axis=aims[Side.AXIS],
        allies=aims[Side.ALLIES],
    )
    steps = (
        *(SetUpStep(side=side, places="mines") for side in roles),
        *(SetUpStep(side=side, places="troops") for side in roles),
    )
    return evolve(
        plan,
        first=attacker,
        set_up=steps,
        turns=mission.turns,
        dusk=mission.dusk,
        victory=victory,
        axis=armies[Side.AXIS],
        allies=armies[Side.ALLIES],
    )


class _Fit:
    """Turns a mission to face its attacker, and moves its points to where the ground has room."""

    def __init__(self, plan: Plan, attacker: Side) -> None:
        self._table: Table = table_of(plan.map, plan.width)
        self._keys = [Objective(name=each.name, area=each.area) for each in plan.landmarks if each.key]
        self._is_mirrored = plan.army(attacker).edge is Edge.EAST

    def army(self, role: Role, usual: Army) -> Army:
        return Army(
            edge=usual.edge,
            manner=usual.manner,
            staff_cards=usual.staff_cards,
            zone=self._area(role.zone),
            defences=role.defences and self._area(role.defences),
            mines=role.mines,
            trenches=role.trenches,
            aircraft=role.aircraft,
            supply=self.footings(role.supply),
        )

    def ground(self, usual: Objective) -> Objective:
        area = self._area(usual.area)
        # What matters is whose part of the table it is in.
        nearest = min(self._keys, key=lambda key: abs(key.area.centre.x - area.centre.x), default=None)
        return nearest or evolve(usual, area=area)

    def footings(self, points: tuple[Cell, ...]) -> tuple[Cell, ...]:
        """Room for a base at each, or as near as there is any."""
        found: list[Cell] = []
        for x, y in points:
            wanted = Cell(self._table.area.width - BASE_WIDTH - x if self._is_mirrored else x, y)
            free = self._table.standing_room - {cell for at in found for cell in (at.shifted(-1), *footprint(at))}
            found.append(wanted if wanted in free else min(free, key=lambda at: (squared(at, wanted), at)))
        return tuple(found)

    def _area(self, area: Area) -> Area:
        return mirrored(area, self._table) if self._is_mirrored else area
