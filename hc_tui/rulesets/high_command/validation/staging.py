"""Faults in a scenario's places, missions and goals. Every start pays for these, so they only read text."""

import re
from collections.abc import Iterator

from hc_tui.engine.drawings import bounds
from hc_tui.engine.errors import unknown
from hc_tui.engine.validation import Fault, Place
from hc_tui.geometry.grid import Area
from hc_tui.rulesets.high_command.rules import drawing
from hc_tui.rulesets.high_command.rules.goals import LEAVING
from hc_tui.rulesets.high_command.rules.missions import BATTLE, Mission, Role
from hc_tui.rulesets.high_command.rules.places import OPEN, Battlefield
from hc_tui.rulesets.high_command.rules.plan import Aim, Deed, Goals, Objective
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.table import BASE_WIDTH, IMPASSABLE, Table
from hc_tui.rulesets.high_command.rules.task_forces import LEAST_ROOM, has_hq
from hc_tui.rulesets.high_command.rules.terrain import drawn
from hc_tui.rulesets.high_command.rules.units import Arm
from hc_tui.rulesets.high_command.validation.ground import most_bases
from hc_tui.sides import Side

_BERTH = re.compile(f"[^{''.join(IMPASSABLE)}]{{{BASE_WIDTH}}}")


def place_faults(scenario: Scenario) -> Iterator[Fault]:
    plan, area = scenario.battle, drawn(scenario.battle).area
    yield from _off_the_map({("battle", "landmarks", n): each.area for n, each in enumerate(plan.landmarks)}, area)
    bases = {side: most_bases(side, scenario, to_place=True) for side in Side}
    for key, field in scenario.places.items():
        if key == OPEN:
            yield Fault(("places", key), f"'{OPEN}' means the table that is no place. Choose another id.")
        if faults := list(drawing.faults(field.map, 0, ("places", key, "map"))):
            yield from faults
        elif not plan.place:
            yield from _misfits(("places", key), field, bases, scenario)


def mission_faults(scenario: Scenario) -> Iterator[Fault]:
    table = drawn(scenario.battle)
    if isinstance(victory := scenario.battle.victory, Goals):
        yield from _ground_faults(("battle", "victory"), victory.ground, table)
        for side in Side:
            dumps = len(scenario.battle.army(side.enemy).supply)
            yield from _aim_faults(("battle", "victory", side), victory.aim(side), victory.ground, dumps)
    for key, mission in scenario.missions.items():
        place = ("missions", key)
        if key == BATTLE:
            yield Fault(place, f"'{BATTLE}' means the scenario's own battle. Choose another id.")
        if any(scenario.battle.army(side).formations for side in Side) or not (scenario.theatres or scenario.career):
            yield Fault(
                place, "A mission draws both armies from the cards of [[theatres]], and has no fixed formations."
            )
        if mission.attacker.zone.overlaps(mission.defender.zone):
            yield Fault((*place, "defender", "zone"), "The two set-up zones overlap. Keep them apart.")
        yield from _ground_faults(place, mission.ground, table)
        yield from _role_faults((*place, "attacker"), mission.attacker, mission.defender, mission, scenario)
        yield from _role_faults((*place, "defender"), mission.defender, mission.attacker, mission, scenario)


def _misfits(place: Place, field: Battlefield, bases: dict[Side, int], scenario: Scenario) -> Iterator[Fault]:
    """Why the scenario's armies could not be put on this ground."""
    table, usual = drawing.table_of(field.map, 0), drawn(scenario.battle).area
    if table.area != usual:
        sizes = f"{table.area.width} by {table.area.height}, and the battle's is {usual.width} by {usual.height}"
        yield Fault((*place, "map"), f"This map is {sizes}. Make them alike, or give the battle a 'place'.")
        return
    yield from _off_the_map({(*place, "landmarks", n): each.area for n, each in enumerate(field.landmarks)}, usual)
    for number, landmark in enumerate(field.landmarks):
        if landmark.key and not room_in(landmark.area, table):
            yield Fault((*place, "landmarks", number), f"No base can stand on {landmark.name}, so it cannot be key.")
    for side in Side:
        army = scenario.battle.army(side)
        fixed = (at for card in army.formations for at in (*card.places, card.entry) if at)
        if blocked := next((at for at in (*army.supply, *fixed) if not table.has_room(at)), None):
            yield Fault((*place, "map"), f"The {side.noun} have a base at {blocked}. Leave the ground open there.")
        if (room := room_in(army.zone, table) - 2 * len(army.supply)) < bases[side]:
            yield Fault(
                (*place, "map"), f"The {side.adjective} zone has room here for {room} bases, not {bases[side]}."
            )


def _role_faults(place: Place, role: Role, enemy: Role, mission: Mission, scenario: Scenario) -> Iterator[Fault]:
    table = drawn(scenario.battle)
    areas = {(*place, "zone"): role.zone} | ({(*place, "defences"): role.defences} if role.defences else {})
    yield from _off_the_map(areas, table.area)
    yield from _aim_faults(place, Aim(goals=role.goals, bonus=role.bonus), mission.ground, len(enemy.supply))
    if (role.mines or role.trenches) and not role.defences:
        yield Fault((*place, "defences"), "Mines and trenches need an area of 'defences'. Add one.")
    if role.mines and role.defences and role.defences.overlaps(enemy.zone):
        yield Fault((*place, "defences"), "Mines here could fill the enemy's zone. Keep them apart.")
    if not role.forces or role.forces[0].arrives > 1:
        yield Fault((*place, "forces"), "The first force must be there in turn 1.")
    if role.zone.width // BASE_WIDTH * role.zone.height < LEAST_ROOM:
        yield Fault((*place, "zone"), f"Make this large enough for {LEAST_ROOM} bases, of two columns by one row.")
    bases = sum(force.bases for force in role.forces)
    for number, goal in enumerate(role.goals):
        if goal.to in (*LEAVING, Deed.REACH) and goal.count > bases:
            yield Fault((*place, "goals", number), f"These forces have only {bases} bases. Ask for no more.")
        if goal.after >= mission.turns:
            yield Fault((*place, "goals", number), f"There is no turn after {goal.after}. Add turns, or start sooner.")
    for deck in (theatre.deck(side) for theatre in scenario.theatres for side in Side if len(role.forces) > 1):
        if sum(has_hq(card, scenario) for card in deck.cards) < len(role.forces):
            yield Fault((*place, "forces"), "Each force needs a card with an HQ, and a deck has too few of those.")
    infantry = [key for key, kind in scenario.units.items() if kind.arm is Arm.INFANTRY]
    for number, force in enumerate(role.forces):
        if force.mounted_as and force.mounted_as not in infantry:
            yield Fault(
                (*place, "forces", number, "mounted_as"), unknown("type of infantry", force.mounted_as, infantry)
            )
        if force.post and (force.arrives or not mission.ground):
            yield Fault((*place, "forces", number, "post"), "A post needs the mission's 'ground', and no 'arrives'.")


def _aim_faults(place: Place, aim: Aim, ground: Objective | None, dumps: int) -> Iterator[Fault]:
    goals = {(*place, "goals", number): goal for number, goal in enumerate(aim.goals)}
    for where, goal in goals.items():
        if goal.to in (Deed.SPARE, Deed.WIN):
            yield Fault(where, f"To {goal.to} can only be a bonus, since it is met before anything is done.")
    if {Deed.EXIT, Deed.ESCAPE} <= (deeds := {goal.to for goal in aim.goals}):
        yield Fault((*place, "goals"), "A side has only one way out. Ask it to exit or to escape, not both.")
    if (bonus := aim.bonus) and bonus.to in LEAVING and bonus.to not in deeds:
        yield Fault((*place, "bonus"), f"No base may {bonus.to} unless that is one of the goals.")
    elif bonus and any(last.to is bonus.to and last.count < bonus.count for last in aim.goals[-1:]):
        yield Fault((*place, "bonus"), "The last goal would end the battle before this could be met. Ask for less.")
    for where, goal in (goals | ({(*place, "bonus"): aim.bonus} if aim.bonus else {})).items():
        if goal.after >= goal.by > 0:
            yield Fault(where, f"No turn is after {goal.after} and yet by {goal.by}.")
        if goal.to in (Deed.HOLD, Deed.REACH) and not ground:
            yield Fault(where, f"There is no 'ground' to {goal.to}. Add one.")
        if goal.to is Deed.BURN and goal.count > dumps:
            yield Fault(where, f"The enemy's 'supply' has only {dumps} to burn.")


def _ground_faults(place: Place, ground: Objective | None, table: Table) -> Iterator[Fault]:
    if ground and not (table.area.encloses(ground.area) and room_in(ground.area, table)):
        yield Fault((*place, "ground"), f"No base can stand on {ground.name}. {bounds(table.area)}")


def _off_the_map(areas: dict[Place, Area], table: Area) -> Iterator[Fault]:
    return (
        Fault(at, f"{area} is off the map. {bounds(table)}") for at, area in areas.items() if not table.encloses(area)
    )


def room_in(area: Area, table: Table) -> int:
    """How many bases it would hold. Making the cells of every place would take too long."""
    return sum(len(_BERTH.findall(row, area.left, area.right + 1)) for row in table.rows[area.top : area.bottom + 1])
