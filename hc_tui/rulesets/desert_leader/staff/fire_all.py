"""Firing or plotting as many units as it takes, for a player who has named the target."""

from collections.abc import Iterator

from attrs import frozen

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order, Volley
from hc_tui.engine.slots import cell_slot, unit_slot
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai import volleys
from hc_tui.rulesets.desert_leader.ai.conduct import Counsel
from hc_tui.rulesets.desert_leader.rules import indirect, subjects
from hc_tui.rulesets.desert_leader.rules.battle import ATTACKING, PLOTTING, Battle, Unit, Way
from hc_tui.rulesets.desert_leader.rules.indirect import PlotFire
from hc_tui.rulesets.desert_leader.rules.knowledge import View
from hc_tui.rulesets.desert_leader.rules.notes import Notes
from hc_tui.rulesets.desert_leader.rules.odds import assess
from hc_tui.rulesets.desert_leader.rules.pages import Rule


@frozen
class Barrage(Order):
    to: Cell


def targets(view: Battle) -> Iterator[Unit]:
    """The likeliest to be harmed first."""
    if "volleys" not in view.memo:
        found = ((foe, attack) for foe in view.armies[view.decider.enemy] if (attack := volleys.best(foe, view)))
        view.memo["volleys"] = sorted(
            found, key=lambda each: -volleys.total_harm(each[1], view) // len(each[1].targets)
        )
    return (foe for foe, _ in view.memo["volleys"])


def volley(view: View, notes: Notes, order: Volley, _dice: Dice) -> Counsel:
    if not (attack := volleys.best(subjects.enemy(order.target, view.battle), view.battle)):
        raise Refusal("No attack on it could do any harm.", Rule.RESULTS)
    return Advice(volleys.orders_for(attack, view.battle), notes)


_TARGET = unit_slot("target", targets, aimed=True, exact=True)
VOLLEY: OrderRule[Volley, Battle] = OrderRule(Volley, word="volley", phases=ATTACKING, slots=[_TARGET], expand=volley)


def guns_for(at: Cell, view: Battle) -> list[Unit]:
    """The fewest free guns that bring every unit in the hex to the best odds that all of them could."""
    if at not in indirect.spotted_hexes(view):
        return []
    guns = sorted((gun for gun in volleys.free_guns(view) if indirect.reaches(gun, at)), key=lambda gun: gun.on_map)
    laid = indirect.gunners(at, indirect.lands(view), view)

    def columns(size: int) -> list[int | None]:
        return [assess(Way.INDIRECT, [*laid, *guns[:size]], [target], view).column for target in view.stacks[at]]

    return guns[: next((size for size in range(1, len(guns)) if columns(size) == columns(len(guns))), len(guns))]


def barrage(view: View, notes: Notes, order: Barrage, _dice: Dice) -> Counsel:
    if not (guns := guns_for(order.to, view.battle)):
        raise Refusal("No free guns can be plotted on a spotted enemy there.", Rule.INDIRECT_FIRE)
    return Advice(tuple(PlotFire(gun.id, order.to) for gun in guns), notes)


_MARK = cell_slot(
    "place", lambda view: (at for at in indirect.spotted_hexes(view) if guns_for(at, view)), aimed=True, exact=True
)
BARRAGE: OrderRule[Barrage, Battle] = OrderRule(Barrage, word="barrage", phases=PLOTTING, slots=[_MARK], expand=barrage)
