"""The menu lines and confirmations that the controls point at."""

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.controls import Words
from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.presenter.armies import loaded
from hc_tui.rulesets.high_command.presenter.board import tag
from hc_tui.rulesets.high_command.presenter.standing_orders import INTENTS
from hc_tui.rulesets.high_command.rules import air, movement, victory
from hc_tui.rulesets.high_command.rules.battle import FIRING, SETTING_UP, Phase
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Intent


def replacement_line(view: View, _words: Words, unit: str) -> Row:
    base = view.battle.bases[unit]
    formation = view.battle.formations[base.formation].name
    return Row(tag(base, view), (Span(f"{formation}, saves {base.kind.points} VP", Ink.DIM),))


def intent_line(view: View, words: Words, word: str) -> Row:
    present = view.directives.intent_of(view.battle.bases[words[1]].division)
    return row(INTENTS[Intent(word)], right="now" if word == present else "")


def confirm_end(view: View, _words: Words) -> str:
    """It asks only if something would be wasted."""
    battle = view.battle
    if battle.phase not in SETTING_UP and victory.may_claim(battle):
        return "You could claim victory now. End the phase without doing so?"
    if battle.phase in FIRING and (shots := len(loaded(view))):
        return f"{counted(shots, 'shot is', 'shots are')} unused. End the phase?"
    has_air_target = view.directives.air_target and battle.division(view.directives.air_target)
    if battle.phase is Phase.MOVEMENT and not has_air_target and (aircraft := air.free_aircraft(battle)):
        return f"{counted(aircraft, 'aircraft has', 'aircraft have')} no target. End the phase?"
    if battle.phase is Phase.MOVEMENT and not (battle.acted or view.standing_orders) and movement.movers(battle):
        return "No base has moved. End the phase?"
    if battle.phase is Phase.REPLACEMENT:
        return "A replacement cannot be saved for later. Go on without one?"
    return ""
