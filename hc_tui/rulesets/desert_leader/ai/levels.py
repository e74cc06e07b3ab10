"""The computer's levels of play, and what a player's staff does."""

from attrs import evolve

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.orders import Answer, End, Group, Order, Volley
from hc_tui.rulesets.desert_leader.ai import columns, conduct, forming_up, manoeuvre, rush, volleys
from hc_tui.rulesets.desert_leader.ai.conduct import Counsel
from hc_tui.rulesets.desert_leader.ai.doctrine import MARSHAL_ATTACKING, MARSHAL_DEFENDING, RECRUIT, VETERAN
from hc_tui.rulesets.desert_leader.ai.missions import is_attacker
from hc_tui.rulesets.desert_leader.rules import movement, subjects, umpire
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Phase, Unit
from hc_tui.rulesets.desert_leader.rules.game import View
from hc_tui.rulesets.desert_leader.rules.notes import Notes
from hc_tui.rulesets.desert_leader.rules.orders import Barrage, Deploy, PlotFire
from hc_tui.rulesets.desert_leader.rules.pages import Rule

LEVELS = {
    "recruit": "Rash; ignores shelter, and attacks in twos.",
    "veteran": "Sound tactics.",
    "marshal": "Hard; risks no soft unit until its armour has won.",
}
YARDSTICKS = ("rush",)
DOCTRINES = {
    "recruit": RECRUIT,
    "veteran": VETERAN,
    "marshal": MARSHAL_ATTACKING,
    "rush": evolve(VETERAN, overruns=False, haste=0, answer_on_the_move="4-1"),
}


def advise(view: View, notes: Notes, level: str, dice: Dice) -> Counsel:
    battle, doctrine = view.battle, DOCTRINES[level]
    if level == "marshal" and not is_attacker(battle.decider, battle):
        doctrine = MARSHAL_DEFENDING
    # A player's staff leaves the standing answer as the player has set it.
    stands = (
        ()
        if notes.proposed or not umpire.is_due(Answer, battle) or battle.interruption
        else conduct.answer(battle, doctrine)
    )
    if battle.now is Phase.SET_UP:
        return Advice((*stands, *(() if notes.proposed else forming_up.proposal(battle, dice, doctrine)), End()), notes)
    advice = conduct.counsel(battle, notes, doctrine, rush.charge if level == "rush" else manoeuvre.next_order)
    return evolve(advice, orders=(*stands, *advice.orders))


def expand(view: View, notes: Notes, order: Order, dice: Dice) -> Counsel:
    battle = view.battle
    if not isinstance(order, Volley | Barrage | Group | Deploy):
        return Advice((order,), notes)
    umpire.check_phase(type(order), battle)
    if isinstance(order, Volley):
        if not (attack := volleys.best(subjects.enemy(order.target, battle), battle)):
            raise Refusal("No attack on it could do any harm.", Rule.RESULTS)
        return Advice(volleys.orders_for(attack, battle), notes)
    if isinstance(order, Barrage):
        if not (guns := volleys.barrage(order.to, battle)):
            raise Refusal("No free guns can be plotted on a spotted enemy there.", Rule.INDIRECT_FIRE)
        return Advice(tuple(PlotFire(gun.id, order.to) for gun in guns), notes)
    return _column(order, battle, notes)


def routine(view: View, notes: Notes, dice: Dice) -> Counsel | None:
    """Open the set-up on a proposal, which the player may accept or adjust."""
    if notes.proposed:
        return None
    orders = forming_up.proposal(view.battle, dice) if view.battle.now is Phase.SET_UP else ()
    return Advice(orders, evolve(notes, proposed=True))


def _column(order: Group | Deploy, view: Battle, notes: Notes) -> Counsel:
    """One move at a time, since each may be fired on. The notes remember who is still to go."""
    task = f"{view.turn} {view.phase} {order.unit if isinstance(order, Group) else ''} {order.to}"
    party = notes.party if notes.task == task else columns.in_order(_party(order, view), order.to)
    for number, unit in enumerate(view.named(party), 1):
        if move := columns.step(unit, order.to, view):
            rest = party[number:]
            return Advice((move,), evolve(notes, task=task * bool(rest), party=rest), more=bool(rest))
    return Advice((), evolve(notes, task="", party=()))


def _party(order: Group | Deploy, view: Battle) -> list[Unit]:
    if order.to not in view.ground.land:
        raise Refusal("That is water, or off the map.", Rule.TERRAIN)
    if isinstance(order, Deploy):
        if not (late := movement.must_enter(view)):
            raise Refusal("Nothing is waiting to enter in this phase.", Rule.ARRIVALS)
        return late
    if (leader := movement.mover(order.unit, view)).used:
        raise Refusal("A group's leader must not have begun its move.", Rule.MOVEMENT)
    return columns.party(leader, view)
