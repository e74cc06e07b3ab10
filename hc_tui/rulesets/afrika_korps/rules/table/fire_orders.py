"""Giving stands a target, and the odds of a shot. Nothing is rolled until both sides have chosen."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.grammar import Slot
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Fire, Order, Volley
from hc_tui.engine.slots import unit_slot
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.table import Ruling, Stand, Table
from hc_tui.rulesets.afrika_korps.rules.state.war import Segment
from hc_tui.rulesets.afrika_korps.rules.table import aiming, artillery, direct_fire, harm
from hc_tui.rulesets.afrika_korps.rules.table.aiming import Mode, Shot
from hc_tui.rulesets.afrika_korps.rules.table.events import KILLED
from hc_tui.rulesets.afrika_korps.rules.table.orders import OWN_STAND, own


@frozen
class Engage(Order):
    unit: str
    target: str


def foe(name: str, table: Table) -> Stand:
    stand = table.stands.get(name)
    if not (stand and stand.side is not table.mover and stand.on_table and stand.spotted):
        raise Refusal("Name an enemy stand that has been discovered.", Rule.DISCOVERY)
    return stand


def able(stands: Sequence[Stand], name: str, table: Table) -> list[Stand]:
    """Those of them that could shoot at this enemy."""
    target = foe(name, table)
    if firers := [stand for stand in stands if aiming.can_fire(stand, table) and aiming.shots_at(stand, target, table)]:
        return firers
    if aiming.in_melee(target, table):
        raise Refusal("Nobody fires into a melee.", Rule.MELEE)
    if not any(aiming.can_fire(stand, table) for stand in stands):
        raise Refusal("It is unarmed, at work, pinned, shaken or in a melee.", Rule.FIRE)
    raise Refusal("That is out of range or of sight, or proof against the weapon.", Rule.FIRE)


def odds(shot: Shot, table: Table) -> Preview:
    """For a shell, the chance is that of its falling on the target."""
    sure = harm.IN_THE_DARK.chance if direct_fire.is_halved(shot, table) else 1
    if shot.mode is Mode.SHOT:
        throw = harm.shot_throw(shot.firer.kind, shot.target, shot.firer.at)
        return Preview({KILLED: throw}, {KILLED: throw.chance * sure}, deferred=True)
    if shot.mode in (Mode.SHELL, Mode.INDIRECT):
        throw = Throw.needing(artillery.ON_TARGET, Rule.ARTILLERY)
        return Preview({"on-target": throw}, {"on-target": throw.chance * sure}, deferred=True)
    men = (aiming.exposed(shot.target, table) or shot.target).men
    lost = [min(men, direct_fire.casualties(die, shot, table)) for die in range(1, 7)]
    return Preview(
        chances={f"lost-{number}": Fraction(lost.count(number), 6) for number in sorted(set(lost))}, deferred=True
    )


def preview_fire(order: Fire, table: Table) -> Preview:
    return odds(aiming.shots_at(table.stands[order.unit], table.stands[order.target], table)[0], table)


def _fire_rule(
    order: type[Fire | Engage | Volley], word: str, stands: Callable[[Any, Table], Sequence[Stand]], *slots: Slot
) -> OrderRule[Any, Table]:
    def firers(order: Fire | Engage | Volley, table: Table) -> list[Stand]:
        return able(stands(order, table), order.target, table)

    def aim(table: Table, order: Fire | Engage | Volley, dice: Dice) -> Ruling:
        return table.with_stands(evolve(stand, target=order.target) for stand in firers(order, table)), ()

    return OrderRule(order, word=word, phases=[Segment.TABLE_FIRE], slots=slots, check=firers, apply=aim)


_TARGET = unit_slot("target", lambda table, *_: table.armies[table.mover.enemy])

FIRE = evolve(
    _fire_rule(Fire, "fire", lambda order, table: [own(order.unit, table)], OWN_STAND, _TARGET), preview=preview_fire
)
ENGAGE = _fire_rule(Engage, "engage", lambda order, table: table.group(own(order.unit, table)), OWN_STAND, _TARGET)
VOLLEY = _fire_rule(Volley, "volley", lambda _, table: table.armies[table.mover], _TARGET)
