"""Digging in, and what becomes of a captured trench."""

from collections.abc import Iterable

from attrs import evolve

from hc_tui.engine.errors import Refusal
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle, Ruling, Trench
from hc_tui.rulesets.high_command.rules.events import Entrenched, TrenchRemoved, Who
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.table import wholly_in
from hc_tui.rulesets.high_command.rules.traits import Knack, has
from hc_tui.sides import Side

UNDISTURBED = 6
"""Inches within which an enemy keeps a base from digging during the battle."""
MOST_TRENCHES = 600


def trenches_left(side: Side, battle: Battle) -> int:
    return battle.army(side).trenches - sum(trench.side is side for trench in battle.trenches)


def in_defences(side: Side, at: Cell, battle: Battle) -> bool:
    defences = battle.army(side).defences
    return defences is not None and wholly_in(defences, at)


def check_digging(base: Base, battle: Battle) -> None:
    """Whether a base that is being set up may dig a trench, or fill the one that it is in."""
    army = battle.army(base.side)
    if army.all_dug_in or not army.trenches:
        raise Refusal(f"{'Every' if army.all_dug_in else 'No'} base starts dug in on this side.", Rule.DUG_IN)
    if not base.on_table:
        raise Refusal("Place it first.", Rule.SET_UP)
    if base.at in battle.trench_owners:
        return
    if not in_defences(base.side, base.at, battle):
        raise Refusal("Trenches go only in your Defences zone, the darker shading.", Rule.DUG_IN)
    if not trenches_left(base.side, battle):
        raise Refusal(f"All {army.trenches} trenches are dug. Fill one first.", Rule.DUG_IN)


def with_trench(base: Base, battle: Battle) -> Battle:
    return evolve(battle, trenches=(*battle.trenches, Trench(base.side, base.at)))


def can_dig(base: Base, battle: Battle) -> bool:
    """Once the battle has begun."""
    is_free = all(base.at.shifted(dx) not in battle.trench_owners for dx in (-1, 0, 1))
    return base.kind.digs_in and is_free and len(battle.trenches) < MOST_TRENCHES


def dig_in(bases: Iterable[Base], battle: Battle) -> Ruling:
    dug = []
    for base in bases:
        if can_dig(base, battle):
            battle = with_trench(base, battle)
            dug.append(Entrenched(Who.of(base, battle)))
    return battle, tuple(dug)


def spadework(battle: Battle) -> Ruling:
    """As a movement phase ends."""
    enemy = battle.deployed(battle.mover.enemy)
    idle = (base for base in battle.troops(battle.mover) if has(base.kind, Knack.DIGS) and base.id not in battle.acted)
    return dig_in([base for base in idle if not enemy.within(base.at, UNDISTURBED)], battle)


def without_trench(at: Cell, battle: Battle) -> Battle:
    return evolve(battle, trenches=tuple(trench for trench in battle.trenches if trench.at != at))


def arrive(base: Base, battle: Battle) -> Ruling:
    """Put a base at its new position, which may capture a trench."""
    battle = battle.with_bases(base)
    if battle.house.remove_captured and battle.trench_owners.get(base.at) is base.side.enemy:
        return without_trench(base.at, battle), (TrenchRemoved(Who.of(base, battle)),)
    return battle, ()
