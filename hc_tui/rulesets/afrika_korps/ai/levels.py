"""The computer's levels of play, and what a player's staff does."""

from itertools import count

from attrs import evolve

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.orders import Answer, End, Order
from hc_tui.rulesets.afrika_korps.ai import approach, chief_of_staff, generalship, quartermaster, tactics
from hc_tui.rulesets.afrika_korps.ai.doctrine import RECRUIT, VETERAN
from hc_tui.rulesets.afrika_korps.rules import umpire
from hc_tui.rulesets.afrika_korps.rules.dates import DAWN, DUSK
from hc_tui.rulesets.afrika_korps.rules.orders import Delegate, Settle, Wait
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Phase, Way
from hc_tui.rulesets.afrika_korps.rules.state.operation import Operation
from hc_tui.rulesets.afrika_korps.rules.state.table import Phase as TablePhase
from hc_tui.rulesets.afrika_korps.rules.state.table import Table
from hc_tui.rulesets.afrika_korps.rules.state.war import Notes, View

Counsel = Advice[Order, Notes]
LEVELS = {
    "recruit": "Rash; never falls back, and lives hand to mouth.",
    "veteran": "Sound strategy and tactics.",
    "marshal": "Hard; weighs your reply to each of three plans.",
}
DOCTRINES = {"recruit": RECRUIT, "veteran": VETERAN, "marshal": VETERAN}


def advise(view: View, notes: Notes, level: str, dice: Dice) -> Counsel:
    layer = view.layer
    if isinstance(layer, Campaign):
        return Advice(_strategy(layer, notes, level), notes)
    return Advice(approach.next_orders(layer) if isinstance(layer, Operation) else tactics.next_orders(layer), notes)


def expand(view: View, notes: Notes, order: Order, dice: Dice) -> Counsel:
    if not isinstance(order, Delegate | Wait):
        return Advice((order,), notes)
    umpire.check(order, view.war)
    if isinstance(order, Delegate):
        return Advice((), evolve(notes, quartermaster=not notes.quartermaster))
    assert view.war.operation
    now = view.war.operation.hour
    return Advice(
        (End(),), evolve(notes, waits_until=next(hour for hour in count(now + 1) if hour % 24 in (DAWN, DUSK - 1)))
    )


def routine(view: View, notes: Notes, dice: Dice) -> Counsel | None:
    """Shipping opens on the quartermaster's proposal, and a player who has nothing to decide is not asked."""
    layer = view.layer
    if (
        isinstance(layer, Campaign)
        and layer.phase is Phase.SHIPPING
        and (notes.quartermaster or notes.proposed != layer.turn)
    ):
        orders = quartermaster.proposal(layer, VETERAN[layer.mover]) if notes.proposed != layer.turn else ()
        return Advice((*orders, *[End()] * notes.quartermaster), evolve(notes, is_player=True, proposed=layer.turn))
    if (
        isinstance(layer, Operation)
        and layer.hour < notes.waits_until
        and not (layer.deploying or layer.army(layer.mover.enemy))
    ):
        return Advice((End(),), notes)
    if isinstance(layer, Table) and layer.phase is TablePhase.FIRE and not layer.known_foes(layer.mover):
        return Advice((End(),), notes)
    if notes.waits_until or not notes.is_player:
        return Advice((), evolve(notes, is_player=True, waits_until=0))
    return None


def _strategy(view: Campaign, notes: Notes, level: str) -> tuple[Order, ...]:
    doctrine = DOCTRINES[level][view.decider]
    # The computer would rather roll, and says so once for all.
    answer = (Answer(Way.ROLL.value),) * (view.answers[view.decider] is Way.ASK and not notes.is_player)
    if view.phase is Phase.STAFF:
        return (chief_of_staff.next_order(view),)
    if view.contact:
        return (*answer, Settle(Way.ROLL.value))
    if view.aftermath:
        return (generalship.aftermath(view),)
    if view.phase is Phase.SHIPPING:
        return (*(() if notes.proposed == view.turn else quartermaster.proposal(view, doctrine)), End())
    if view.phase is Phase.COMBAT:
        return (*answer, *generalship.fighting(view, doctrine))
    plan = generalship.best_moves(view) if level == "marshal" else generalship.moves(view, doctrine)
    return (*answer, *plan.orders, End())
