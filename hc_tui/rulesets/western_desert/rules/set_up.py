"""Setting up. Every unit, HQ and mine starts somewhere legal, and the player's orders only rearrange them."""

from collections.abc import Iterator
from itertools import count

from attrs import evolve

from hc_tui.engine.errors import Refusal
from hc_tui.engine.orders import Exchange, Place
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.rules import subjects
from hc_tui.rulesets.western_desert.rules.artillery import SMOKE_SCREENS
from hc_tui.rulesets.western_desert.rules.battle import Battle, Ruling, Unit
from hc_tui.rulesets.western_desert.rules.events import Arranged
from hc_tui.rulesets.western_desert.rules.ground import ground_of
from hc_tui.rulesets.western_desert.rules.knowledge import SPECTATOR
from hc_tui.rulesets.western_desert.rules.orders import Face, Flank, LayMines
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.scenario import Edge, Plan, Scenario
from hc_tui.rulesets.western_desert.rules.units import Arm, Kind
from hc_tui.sides import Side

MOST_TANKS = 5
_PREFIXES = {Side.AXIS: "x", Side.ALLIES: "a"}
"""An id is this and a number, which says nothing of what the unit is."""


def begin(scenario: Scenario, plan: Plan) -> Battle:
    units: list[Unit] = []
    mines = list(plan.mines)
    for side in Side:
        sites = open_sites(side, plan)
        units += _mustered(side, iter(sites), scenario, plan)
        mines += [at for at in reversed(sites) if at not in plan.objectives][: plan.force(side).mines]
    return Battle(
        scenario=scenario,
        plan=plan,
        units={unit.id: unit for unit in units},
        mines=tuple(mines),
        holders=(None if plan.encounter else plan.attacker.enemy,) * len(plan.objectives),
        air={side: plan.force(side).air for side in Side},
        smoke_left=dict.fromkeys(Side, SMOKE_SCREENS),
        mover=plan.attacker.enemy,
    )


def open_sites(side: Side, plan: Plan) -> list[Cell]:
    passable = ground_of(plan.map).passable
    return [at for at in plan.force(side).zone.cells() if at in passable and at not in plan.mines]


def completed(battle: Battle) -> Battle:
    """A unit that starts on an objective holds it. Both sides know who was to hold each."""
    held = zip(battle.plan.objectives, battle.holders, strict=True)
    holders = tuple(battle.occupants[at].side if at in battle.occupants else was for at, was in held)
    return evolve(battle, holders=holders, believed=dict.fromkeys((*map(str, Side), SPECTATOR), battle.holders))


def free_sites(view: Battle) -> list[Cell]:
    return [at for at in open_sites(view.mover, view.plan) if at not in view.occupants and at not in view.mines]


def check_place(order: Place, view: Battle) -> None:
    subjects.own(order.unit, view)
    if order.to not in free_sites(view):
        raise Refusal("A unit is set up on an empty hex of its zone, with no mines.", Rule.SET_UP)


def place(battle: Battle, order: Place) -> Ruling:
    unit = evolve(battle.units[order.unit], at=order.to)
    return _told(battle.with_units(unit), f"{unit.kind.name} is set up at {unit.at}.")


def check_face(order: Face, view: Battle) -> None:
    if order.direction not in tuple(Direction) or subjects.own(order.unit, view).facing == order.direction:
        raise Refusal(f"Turn it to another of: {', '.join(Direction)}.", Rule.FACING)


def face(battle: Battle, order: Face) -> Ruling:
    unit = evolve(battle.units[order.unit], facing=Direction(order.direction))
    return _told(battle.with_units(unit), f"{unit.kind.name} faces {unit.facing}.")


def excess(kinds: list[Kind]) -> str:
    """What a force for a random battle has too many of, if anything."""
    if sum(kind.arm is Arm.TANK for kind in kinds) > MOST_TANKS:
        return f"A force has at most {MOST_TANKS} tanks."
    return next((f"A force has at most {k.most} of {k.name}." for k in kinds if kinds.count(k) > k.most), "")


def check_exchange(order: Exchange, view: Battle) -> None:
    unit, kind = subjects.own(order.unit, view, on_map=False), view.scenario.units.get(order.kind)
    if not view.force(unit.side).picks:
        raise Refusal("This scenario's forces are fixed.", Rule.RANDOM_BATTLE)
    if not kind or kind.side is unit.side.enemy or kind == unit.kind:
        raise Refusal("Choose another of your own side's unit types.", Rule.RANDOM_BATTLE)
    others = [other.kind for other in view.units.values() if other.side is unit.side and other.id != unit.id]
    if fault := excess([*others, kind]):
        raise Refusal(fault, Rule.RANDOM_BATTLE)


def exchange(battle: Battle, order: Exchange) -> Ruling:
    old, kind = battle.units[order.unit], battle.scenario.units[order.kind]
    unit = evolve(old, kind=kind, dug_in=old.on_map and _starts_dug_in(kind, old.side, battle.plan))
    return _told(battle.with_units(unit), f"{kind.name} takes the place of {old.kind.name}.", Rule.RANDOM_BATTLE)


def own_mines(view: Battle) -> list[Cell]:
    zone = view.force(view.mover).zone
    return [at for at in view.mines if zone.holds(at) and at not in view.plan.mines]


def check_mines(order: LayMines, view: Battle) -> None:
    if order.start not in own_mines(view):
        raise Refusal("You have no minefield there to move.", Rule.SET_UP)
    if order.to not in free_sites(view) or order.to in view.plan.objectives:
        raise Refusal("Mines go on an empty hex of your zone, which is not an objective.", Rule.SET_UP)


def lay_mines(battle: Battle, order: LayMines) -> Ruling:
    mines = tuple(order.to if at == order.start else at for at in battle.mines)
    return _told(evolve(battle, mines=mines), f"Mines are laid at {order.to}.")


def flank_edges(view: Battle) -> list[Edge]:
    force = view.force(view.mover)
    taken = {unit.entry or force.base.of(view.ground.area) for unit in view.in_reserve(view.mover)}
    edges = (edge for edge in Edge if edge is not view.force(view.mover.enemy).base)
    return [edge for edge in edges if force.flanks and taken and edge.of(view.ground.area) not in taken]


def check_flank(order: Flank, view: Battle) -> None:
    if order.edge not in flank_edges(view):
        raise Refusal(
            "Only a flank attack chooses its reserves' edge, which is any but the enemy's.", Rule.RANDOM_BATTLE
        )


def flank(battle: Battle, order: Flank) -> Ruling:
    entry = Edge(order.edge).of(battle.ground.area)
    reserves = (evolve(unit, entry=entry) for unit in battle.in_reserve(battle.mover))
    return _told(battle.with_units(*reserves), f"The reserves will enter from the {order.edge}.", Rule.RANDOM_BATTLE)


def _mustered(side: Side, sites: Iterator[Cell], scenario: Scenario, plan: Plan) -> Iterator[Unit]:
    force, ids = plan.force(side), (f"{_PREFIXES[side]}{number}" for number in count(1))
    facing = force.base.direction.turned(3)
    kinds = (scenario.units[name] for name, number in force.units.items() for _ in range(number))
    for number, kind in enumerate(kinds):
        dug_in = _starts_dug_in(kind, side, plan)
        yield Unit(
            id=next(ids), side=side, kind=kind, at=next(sites), facing=facing, hq=number < force.hqs, dug_in=dug_in
        )
    for wave in force.reserves:
        for kind in (scenario.units[name] for name, number in wave.units.items() for _ in range(number)):
            yield Unit(id=next(ids), side=side, kind=kind, facing=facing, arrives=max(1, wave.turn), entry=wave.entry)


def _starts_dug_in(kind: Kind, side: Side, plan: Plan) -> bool:
    return kind.digs_in and side is not plan.attacker and not plan.encounter


def _told(battle: Battle, text: str, about: Rule = Rule.SET_UP) -> Ruling:
    return battle, (Arranged(battle.mover, text, about),)
