"""Making up the forces of a mission from the cards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from hc_tui.engine.errors import BadInput
from hc_tui.geometry.grid import Cell, squared
from hc_tui.rulesets.high_command.rules import deployment, goals, trenches
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.missions import Force, Post
from hc_tui.rulesets.high_command.rules.plan import Card
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.staging import forces_of
from hc_tui.rulesets.high_command.rules.table import footprint
from hc_tui.rulesets.high_command.rules.terrain import drawn
from hc_tui.rulesets.high_command.rules.units import Arm
from hc_tui.sides import Side

USUAL_HAND = 4
"""A quick hand makes every force a quarter smaller, and a long one a quarter larger."""
BEYOND = 10
"""Inches from the middle of the ground to a force that is posted beyond it."""
LEAST_ROOM = 12
"""Bases that a mission's zone must hold."""
_NEAR_ENOUGH = 1
"""Bases by which a force may fall short without taking another card."""


def check_fit(battle: Battle) -> None:
    """A player's own mission and place may each be sound, and yet not suit each other."""
    assert battle.mission
    misfit = f"{battle.mission.name} cannot be fought {f'at {battle.place.name}' if battle.place else 'on this table'}"
    for side in Side:
        if _room(side, battle) < LEAST_ROOM:
            raise BadInput(f"{misfit}: the {side.adjective} zone has no room for {LEAST_ROOM} bases.")
    for name, area in battle.plan.objectives.items():
        if not deployment.berths(area, battle.table):
            raise BadInput(f"{misfit}: no base can stand on {name}. Give the place a key landmark.")


def sized_forces(side: Side, battle: Battle) -> list[Force]:
    """At their size for this hand. Those that are set up never outgrow their zone."""
    room = _room(side, battle) // 2
    forces = []
    for force in forces_of(side, battle.scenario, battle.setting):
        bases = force.bases * (USUAL_HAND + battle.house.extra_cards) // USUAL_HAND
        if not (force.arrives or force.post):
            bases = min(bases, room)
            room -= bases
        forces.append(evolve(force, bases=bases, entry=force.entry and _on_this_table(force.entry, battle)))
    return forces


def made_up(side: Side, cards: Sequence[Card], battle: Battle) -> Iterator[tuple[Card, Force]]:
    """Each force takes cards from the top of the pack, and they are cut down to its size."""
    scenario, left, forces = battle.scenario, list(cards), sized_forces(side, battle)
    for number, force in enumerate(forces, 1):
        taken = _taken(left, force, len(forces) - number, scenario)
        left = [card for card in left if card not in taken]
        host = next((card.id for card in taken if has_hq(card, scenario)), "")
        kept = _cut_down([scenario.strength(card) for card in taken], force, scenario)
        for card, bases in zip(taken, kept, strict=True):
            whole = evolve(card, attached_to="" if has_hq(card, scenario) else host, nation=scenario.nation(card, side))
            yield in_force(whole, bases, force, scenario), force


def in_force(card: Card, bases: dict[str, int], force: Force, scenario: Scenario) -> Card:
    return evolve(card, row="", bases=_mounted(bases, force, scenario), arrives=force.arrives, entry=force.entry)


def post(formation_id: str, where: Post, battle: Battle) -> Battle:
    """Put a formation down about its post, with a garrison's troops on the ground itself and dug in."""
    formation, centre = battle.formations[formation_id], goals.ground(battle).centre
    if where is Post.BEYOND:
        centre = centre.shifted(BEYOND * battle.army(formation.side).edge.outward)
    battle = evolve(battle, formations=battle.formations | {formation_id: evolve(formation, posted=True)})
    nearest_first = sorted(battle.table.standing_room, key=lambda at: (squared(at, centre), at))
    bases = [base for base in battle.bases.values() if base.formation == formation_id]
    for base in sorted(bases, key=lambda base: (not base.kind.is_hq, base.kind.arm is not Arm.INFANTRY)):
        obstacles = Obstacles.of(battle, base.side)
        at = next(at for at in nearest_first if obstacles.can_stop(base, at) and at not in obstacles.stand_off)
        battle = battle.with_bases(down := evolve(base, status=Status.ON_TABLE, at=at))
        if where is Post.GROUND and base.kind.digs_in:
            battle = trenches.with_trench(down, battle)
    return battle


def without_crowding(battle: Battle) -> Battle:
    """A formation for which its zone has no room comes on in the first turn instead."""
    late = {}
    for side in Side:
        free = _free_berths(side, battle)
        for key, formation in battle.formations.items():
            if formation.side is side and not (formation.arrives or formation.posted):
                bases = sum(base.formation == key for base in battle.bases.values())
                if bases > free:
                    late[key] = evolve(formation, arrives=1)
                else:
                    free -= bases
    return evolve(battle, formations=battle.formations | late)


def _free_berths(side: Side, battle: Battle) -> int:
    taken = {cell for base in battle.bases.values() if base.on_table for cell in footprint(base.at)}
    return sum(taken.isdisjoint(footprint(at)) for at in deployment.berths(deployment.zone(side, battle), battle.table))


def _on_this_table(entry: Cell, battle: Battle) -> Cell:
    """An entry on the map's south edge moves down with a deeper table."""
    if entry.y < drawn(battle.plan).area.bottom:
        return entry
    wanted = Cell(entry.x, battle.table.area.bottom)
    return wanted if battle.table.has_room(wanted) else entry


def _room(side: Side, battle: Battle) -> int:
    return deployment.room(side, deployment.zone(side, battle), battle.plan, battle.table)


def _taken(cards: Sequence[Card], force: Force, forces_to_come: int, scenario: Scenario) -> list[Card]:
    """Enough to fill it, with an HQ among them, but leaving an HQ for each force to come."""
    spare_hqs = sum(has_hq(card, scenario) for card in cards) - forces_to_come
    taken: list[Card] = []
    bases = hqs = 0
    for card in cards:
        leads, is_short = has_hq(card, scenario), bases + _NEAR_ENOUGH < force.bases
        if (leads and not hqs) or (is_short and (hqs < spare_hqs or not leads)):
            taken.append(card)
            bases += sum(scenario.strength(card).values())
            hqs += leads
    return taken


def has_hq(card: Card, scenario: Scenario) -> bool:
    return any(scenario.units[kind].is_hq for kind in scenario.strength(card))


def _cut_down(strengths: Sequence[dict[str, int]], force: Force, scenario: Scenario) -> list[dict[str, int]]:
    """Bases go from whichever kind has kept the largest share. A card keeps its HQ and one other base."""
    kept = [dict(each) for each in strengths]

    def troops(card: int) -> list[str]:
        return [kind for kind, count in kept[card].items() if count and not scenario.units[kind].is_hq]

    def share_left(choice: tuple[int, str]) -> tuple[int, int]:
        card, kind = choice
        return 1000 * (2 * kept[card][kind] - 1) // strengths[card][kind], card

    for _ in range(sum(sum(each.values()) for each in kept) - force.bases):
        able = (card for card in range(len(kept)) if sum(kept[card][kind] for kind in troops(card)) > 1)
        if choices := [(card, kind) for card in able for kind in troops(card)]:
            card, kind = max(choices, key=share_left)
            kept[card][kind] -= 1
    return kept


def _mounted(bases: dict[str, int], force: Force, scenario: Scenario) -> dict[str, int]:
    quicker, mounted = scenario.units.get(force.mounted_as), Counter[str]()
    for kind_id, count in bases.items():
        kind = scenario.units[kind_id]
        mounted[quicker.id if quicker and kind.arm is Arm.INFANTRY and kind.move < quicker.move else kind_id] += count
    return dict(mounted)
