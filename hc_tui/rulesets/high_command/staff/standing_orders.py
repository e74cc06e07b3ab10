"""The standing orders, and how the staff takes one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.grammar import Slot
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order
from hc_tui.geometry.grid import Cell, squared
from hc_tui.rulesets.high_command.rules import lookup
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Assignment, Notes, StaffAdvice, Standing
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.remarks import Ordered
from hc_tui.rulesets.high_command.rules.slots import base_slot, place_slot
from hc_tui.rulesets.high_command.rules.table import BASE_WIDTH
from hc_tui.rulesets.high_command.staff import assignments, ranks
from hc_tui.rulesets.high_command.staff.winning import up_to_victory

FALL_BACK_INCHES = 12


@frozen
class StandingOrder(Order, ABC):
    """What a base's whole division is to do, this turn and after."""

    unit: str

    @abstractmethod
    def mission(self, division: Sequence[Base], battle: Battle) -> Standing:
        """The order as it is kept in the notes, or a Refusal."""


def take(order: StandingOrder, battle: Battle) -> tuple[str, Standing]:
    """The division that an order is for and what it is to do, or a Refusal."""
    base = lookup.own(order.unit, battle)
    if not base.on_table:
        raise Refusal(f"{base.name} is not on the table.", Rule.STANDING_ORDERS)
    standing = order.mission(battle.division(base.division), battle)
    return base.division, assignments.renewed(base.division, standing, battle)


def _expand(view: View, notes: Notes, order: StandingOrder, _dice: Dice) -> StaffAdvice:
    """An order is acted on as it is given, and then each time that a movement phase is ended."""
    battle = view.battle
    division, standing = take(order, battle)
    moves, _ = assignments.carry_out(
        division, standing, notes.directives_in(view.battles_fought).intent_of(division), battle
    )
    given, now = notes.orders_in(view.battles_fought) | {division: standing}, (view.battles_fought, battle.half_turn)
    name, target = battle.formations[division].name, assignments.target_name(standing, battle)
    remark = Ordered(battle.mover, name, standing.mission, standing.goal, target, battle.ids_in(division))
    return Advice(up_to_victory(moves, battle), evolve(notes, standing=given, reviewed=now), remarks=(remark,))


def _rule(order: type[StandingOrder], word: str, *slots: Slot) -> OrderRule[StandingOrder, Battle]:
    troops = base_slot("unit", lambda battle: battle.troops(battle.mover), lookup.own)
    return OrderRule(order, word=word, phases=[Phase.MOVEMENT], slots=[troops, *slots], expand=_expand)


@frozen
class Advance(StandingOrder):
    to: Cell

    def mission(self, division: Sequence[Base], battle: Battle) -> Standing:
        if not battle.table.area.holds(self.to):
            raise Refusal("That is off the table.", Rule.STANDING_ORDERS)
        return Standing(Assignment.ADVANCE, self.to)


ADVANCE = _rule(Advance, "advance", place_slot(lambda _, battle: battle.table.area.cells()))


@frozen
class Attack(StandingOrder):
    target: str

    def mission(self, division: Sequence[Base], battle: Battle) -> Standing:
        quarry = lookup.enemy(self.target, battle, Rule.STANDING_ORDERS)
        return Standing(Assignment.ATTACK, target=quarry.division or quarry.id)


def _quarries(battle: Battle, unit: str) -> list[Base]:
    """The nearest base of each enemy formation comes first, so that next-target goes from one to another."""
    here = battle.bases[unit].at
    enemies = sorted(battle.on_table(battle.mover.enemy), key=lambda enemy: squared(here, enemy.at))
    nearest = {enemy.division or enemy.id: enemy.id for enemy in reversed(enemies)}
    return sorted(enemies, key=lambda enemy: enemy.id not in nearest.values())


ATTACK = _rule(Attack, "attack", base_slot("target", _quarries))


@frozen
class Hold(StandingOrder):
    def mission(self, division: Sequence[Base], battle: Battle) -> Standing:
        return Standing(Assignment.HOLD)


HOLD = _rule(Hold, "hold")


@frozen
class FallBack(StandingOrder):
    def mission(self, division: Sequence[Base], battle: Battle) -> Standing:
        here = ranks.anchor(division)
        x = here.x + FALL_BACK_INCHES * battle.army(battle.mover).edge.outward
        return Standing(
            Assignment.FALL_BACK, Cell(min(max(x, BASE_WIDTH), battle.table.area.right - BASE_WIDTH), here.y)
        )


FALL_BACK = _rule(FallBack, "fall-back")


@frozen
class Breach(StandingOrder):
    site: Cell

    def mission(self, division: Sequence[Base], battle: Battle) -> Standing:
        assignments.working_place(self.site, division, battle)
        return Standing(Assignment.BREACH, self.site)


def _breach_sites(base: Base, battle: Battle) -> Iterator[Cell]:
    division = battle.division(base.division)
    mined = (site for field in battle.minefields if field.side is not base.side for site in field.area.cells())
    return (site for site in mined if allowed(assignments.working_place, site, division, battle))


BREACH = _rule(Breach, "breach", place_slot(_breach_sites, remote=True))


@frozen
class LeaveToStaff(StandingOrder):
    def mission(self, division: Sequence[Base], battle: Battle) -> Standing:
        return Standing(Assignment.STAFF)


LEAVE = _rule(LeaveToStaff, "leave")
