"""The words that several orders take, and which units are offered for them."""

from collections.abc import Callable, Iterable, Iterator

from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Pick, Slot
from hc_tui.engine.slots import unit_slot
from hc_tui.geometry import hexes
from hc_tui.rulesets.desert_leader.rules import subjects
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Phase, Unit


def on_map(battle: Battle) -> list[Unit]:
    return battle.armies[battle.decider]


def all_own(battle: Battle) -> Iterator[Unit]:
    return (unit for unit in battle.units.values() if unit.side is battle.decider)


def passing(check: Callable[[str, Battle], object]) -> Callable[..., Iterator[Unit]]:
    return lambda battle, *_: (unit for unit in all_own(battle) if allowed(check, unit.id, battle))


def in_the_attack(battle: Battle, *_: str) -> list[Unit]:
    return battle.named(battle.attack.firers) if battle.attack else []


def stacked_with(battle: Battle, unit_id: str) -> list[Unit]:
    return battle.stacks[battle.units[unit_id].at]


def foes_near(battle: Battle, unit_id: str) -> list[Unit]:
    """Any that it could conceivably attack: those already aimed at first, and then the nearest."""
    unit, begun = battle.units[unit_id], battle.attack or battle.overrun
    reach = unit.chassis.move if battle.now is Phase.VEHICLES else unit.kind.reach

    def apart(foe: Unit) -> int:
        return hexes.distance(unit.at, foe.at) if unit.on_map else 0

    near = (foe for foe in battle.armies[unit.side.enemy] if apart(foe) <= reach)
    return sorted(near, key=lambda foe: (not begun or foe.id not in begun.targets, apart(foe)))


def from_list(name: str, units: Callable[..., Iterable[Unit]]) -> Slot:
    """For units that may not be on the map, and so cannot be pointed at."""
    return unit_slot(name, units, pick=Pick.OPTION)


OWN = unit_slot("unit", on_map)
READY = unit_slot("unit", on_map, subjects.ready)
TARGET = unit_slot("target", foes_near)
