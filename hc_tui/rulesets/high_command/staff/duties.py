"""What a player's staff does besides taking orders: proposing set-ups, and obeying and reviewing standing orders."""

from attrs import evolve

from hc_tui.engine.decisions import STAFF_LEVEL, Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.orders import End, Order
from hc_tui.rulesets.high_command.ai import levels
from hc_tui.rulesets.high_command.rules.battle import Phase
from hc_tui.rulesets.high_command.rules.career.state import Career
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Notes, StaffAdvice
from hc_tui.rulesets.high_command.rules.remarks import Halted
from hc_tui.rulesets.high_command.rules.tutor import TUTOR
from hc_tui.rulesets.high_command.rules.victory import BreakOff
from hc_tui.rulesets.high_command.staff import assignments
from hc_tui.rulesets.high_command.staff.directives import standing_strikes
from hc_tui.rulesets.high_command.staff.winning import up_to_victory

_BEFORE_SET_UP = -1


def advise(view: View, notes: Notes, level: str, dice: Dice) -> StaffAdvice:
    """The computer's orders. A player's staff obeys the standing orders, and uses its judgement for the rest."""
    if view.career:
        # Imported late, since most games are not careers.
        from hc_tui.rulesets.high_command.ai.career import counsel, retreat

        if view.career.stop:
            return Advice((counsel.at_a_stop(view.career),), notes)
        if not notes.has_commander and retreat.should_break_off(view.career, view.battle):
            return Advice((BreakOff(),), notes)
    if moves := _standing_moves(view, notes):
        card = levels.card_to_play(view, level)
        return Advice((card,) if card else moves, notes)
    return levels.advise(view, notes, level, dice)


def intercept(view: View, notes: Notes, order: Order) -> StaffAdvice | None:
    """Standing orders are obeyed before a movement phase ends."""
    moves = _standing_moves(view, notes) if order == End() and not view.game.stop else ()
    return Advice(moves, notes, more=True) if moves else None


def routine(view: View, notes: Notes, dice: Dice) -> StaffAdvice | None:
    if not notes.has_commander and (view.career or view.battle.army(view.battle.decider).manner):
        return Advice((), evolve(notes, has_commander=True), more=True)
    if view.career and view.career.stop:
        return _line_up(view.career, notes)
    return _proposal(view, notes, dice) or _review(view, notes) or TUTOR.counsel(view, notes)


def _line_up(career: Career, notes: Notes) -> StaffAdvice | None:
    """Open the preparations with the divisions that the staff reckoned on when it gave its odds."""
    step = (len(career.diary), _BEFORE_SET_UP)
    if not career.operation or notes.proposed == step:
        return None
    from hc_tui.rulesets.high_command.ai.career.counsel import line_up

    return Advice(line_up(career), evolve(notes, proposed=step))


def _proposal(view: View, notes: Notes, dice: Dice) -> StaffAdvice | None:
    """Open each step of the set-up on a proposal, which the player may accept or adjust."""
    step = (view.battles_fought, view.battle.step)
    if view.battle.phase not in (Phase.MINES, Phase.DEPLOYMENT) or notes.proposed == step:
        return None
    advice = levels.advise(view, notes, STAFF_LEVEL, dice)
    proposal = tuple(order for order in advice.orders if order != End())
    return Advice(proposal, evolve(advice.notes, proposed=step))


def _standing_moves(view: View, notes: Notes) -> tuple[Order, ...]:
    """What is left to do under standing orders in this phase, up to the first roll."""
    battle, given = view.battle, notes.orders_in(view.battles_fought)
    if battle.phase is not Phase.MOVEMENT:
        return ()
    directives = notes.directives_in(view.battles_fought)
    orders: list[Order] = [*standing_strikes(directives.air_target, battle)] if directives.air_target else []
    for division in (division for division in battle.formations if division in given):
        moves, after = assignments.carry_out(division, given[division], directives.intent_of(division), battle)
        orders += moves
        if after is None:
            break
        battle = after
    return up_to_victory(orders, view.battle)


def _review(view: View, notes: Notes) -> StaffAdvice | None:
    """As a movement phase opens, stop each order that has run its course or met with news, and say so."""
    battle, now = view.battle, (view.battles_fought, view.battle.half_turn)
    if battle.phase is not Phase.MOVEMENT or not notes.standing or notes.reviewed == now:
        return None
    given, directives = notes.orders_in(view.battles_fought), notes.directives_in(view.battles_fought)
    kept, remarks = {}, []
    for division in (division for division in battle.formations if division in given and battle.division(division)):
        if why := assignments.halt(division, given[division], directives.intent_of(division), battle):
            remarks.append(Halted(battle.mover, battle.formations[division].name, why, battle.ids_in(division)))
        else:
            kept[division] = assignments.renewed(division, given[division], battle)
    return Advice((), evolve(notes, standing=kept, reviewed=now), remarks=tuple(remarks))
