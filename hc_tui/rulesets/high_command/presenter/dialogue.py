"""The menu lines and confirmations that the controls point at."""

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.controls import Words
from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.presenter.armies import loaded
from hc_tui.rulesets.high_command.presenter.board import tag
from hc_tui.rulesets.high_command.presenter.standing_orders import INTENTS
from hc_tui.rulesets.high_command.presenter.trait_words import card_in_brief
from hc_tui.rulesets.high_command.rules import air, movement, staff_cards, victory
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import FIRING, SETTING_UP, Phase
from hc_tui.rulesets.high_command.rules.career import aftermath
from hc_tui.rulesets.high_command.rules.career.state import Career
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Intent


def replacement_line(view: View, _words: Words, unit: str) -> Row:
    base = view.battle.bases[unit]
    formation = view.battle.formations[base.formation].name
    return Row(tag(base, view), (Span(f"{formation}, saves {base.kind.points} VP", Ink.DIM),))


def intent_line(view: View, words: Words, word: str) -> Row:
    present = view.directives.intent_of(view.battle.bases[words[1]].division)
    return row(INTENTS[Intent(word)], right="now" if word == present else "")


def staff_card_line(view: View, words: Words, word: str) -> Row:
    battle = view.battle
    card = battle.scenario.staff_cards[words[1] if words[1:] else word]
    if not words[1:]:
        return row(f"{card.name}: {card_in_brief(card, battle.scenario.traits)}", rule=card.id)
    whom = battle.formations[word].name if word in battle.formations else "Play it now"
    return row(whom, right=counted(len(staff_cards.affected(card, word, battle)), "base"), rule=card.id)


def confirm_break_off(view: View, _words: Words) -> str:
    question = "Break off? It is a defeat, and the enemy has one more turn."
    if not (career := view.career) or view.side is not career.side:
        return question
    boxed = sum(base.status is Status.DISPERSED for base in view.battle.bases_of(career.side))
    return f"{question} All that is in the box is saved: {counted(boxed, 'base')} so far. {_disgrace(career)}"


def confirm_concession(view: View, _words: Words) -> str:
    if view.game.stop:
        return "Resign your command? That ends the career."
    if (career := view.career) and view.side is career.side:
        return f"Concede this battle? All that is in the box is lost to the corps. {_disgrace(career)}"
    return "Concede this battle? It counts as the worst kind of defeat."


def _disgrace(career: Career) -> str:
    cost = aftermath.cost_of_defeat(career.fixture, career.war.rates, is_given_up=True)
    if cost >= career.confidence or career.battle == len(career.fixtures):
        return "It ends your career."
    return f"It costs {cost} of your {career.confidence} confidence."


def confirm_end(view: View, _words: Words) -> str:
    """It asks only if something would be wasted."""
    battle = view.battle
    if view.game.stop:
        return ""
    if battle.phase not in SETTING_UP and victory.may_claim(battle):
        return "You could claim victory now. End the phase without doing so?"
    if battle.phase in FIRING and (shots := len(loaded(view))):
        return f"{counted(shots, 'shot is', 'shots are')} unused. End the phase?"
    has_air_target = view.directives.air_target and battle.division(view.directives.air_target)
    if air.can_strike(battle) and not has_air_target:
        return f"{counted(air.free_aircraft(battle), 'aircraft has', 'aircraft have')} no target. End the phase?"
    if battle.phase is Phase.MOVEMENT and not (battle.acted or view.standing_orders) and movement.movers(battle):
        return "No base has moved. End the phase?"
    if battle.phase is Phase.REPLACEMENT:
        return "A replacement cannot be saved for later. Go on without one?"
    return ""
