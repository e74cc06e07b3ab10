"""Menu lines, questions and excuses."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.presenter.armies import loaded
from hc_tui.rulesets.high_command.presenter.board import tag
from hc_tui.rulesets.high_command.presenter.controls import GRAMMAR
from hc_tui.rulesets.high_command.rules import air, deployment, fire, lookup, mines, movement, umpire, victory
from hc_tui.rulesets.high_command.rules.battle import FIRING, SETTING_UP, Battle, Phase
from hc_tui.rulesets.high_command.rules.game import View
from hc_tui.rulesets.high_command.rules.pages import Rule

_CHECKS = {
    "move": movement.mover_named,
    "withdraw": movement.withdrawer,
    "exit": movement.escaper,
    "clear": mines.gap_site,
    "fire": fire.firer_named,
    "strike": air.air_target,
    "place": deployment.deployer,
    "dig": deployment.digger,
    "exchange": deployment.exchangeable,
}
"""The rule that each verb's first base must pass."""
_NOTHING_TO = {
    "mine": ("All your mines are laid. Lift a field first.", Rule.MINEFIELDS),
    "block": ("All your mines are laid. Lift a field first.", Rule.MINEFIELDS),
    "lift": ("You have no mines there.", Rule.MINEFIELDS),
    "dig": ("No base can dig in here.", Rule.DUG_IN),
    "attach": ("Only a formation without an HQ is attached, and to another HQ.", Rule.ATTACHMENT),
    "exchange": ("Only the British tanks of a force card can be exchanged.", Rule.TANK_MIX),
    "clear": ("Clearing a gap takes infantry, unmoved and right against enemy mines.", Rule.GAPS),
    "withdraw": ("No base is within a move of your own edge.", Rule.WITHDRAWAL),
    "exit": ("No base can leave by the far edge.", Rule.BREAKOUT),
    "strike": ("You have no aircraft free.", Rule.AIR_STRIKES),
    "fire": ("It has no spotted enemy in range and in sight.", Rule.SPOTTING),
    "volley": ("No base has a shot.", Rule.FIRING),
    "breach": ("A breach takes infantry, and enemy mines to clear.", Rule.GAPS),
    "replace": ("No base can come back.", Rule.REPLACEMENTS),
}


def label(view: View, partial: Sequence[str], word: str) -> Row:
    if base := view.battle.bases.get(word):
        formation = view.battle.formations[base.formation].name
        return Row(tag(base, view), (Span(f"{formation}, saves {base.kind.points} VP", Ink.DIM),))
    return row(word)


def confirmation(view: View, words: Sequence[str]) -> str:
    battle = view.battle
    if words[0] == "concede":
        return "Concede this battle? It counts as the worst kind of defeat."
    if words[0] != "end":
        return ""
    if battle.phase not in SETTING_UP and allowed(victory.check_claim, battle):
        return "You could claim victory now. End the phase without doing so?"
    if battle.phase in FIRING and (shots := len(loaded(view))):
        return f"{counted(shots, 'shot is', 'shots are')} unused. End the phase?"
    if battle.phase is Phase.MOVEMENT and (aircraft := air.free_aircraft(battle)):
        return f"{counted(aircraft, 'aircraft has', 'aircraft have')} no target. End the phase?"
    if battle.phase is Phase.MOVEMENT and not (battle.acted or view.standing_orders) and movement.movers(battle):
        return "No base has moved. End the phase?"
    if battle.phase is Phase.REPLACEMENT:
        return "A replacement cannot be saved for later. Go on without one?"
    return ""


def why_not(view: View, partial: Sequence[str]) -> Refusal:
    try:
        _check(view.battle, partial)
    except Refusal as refusal:
        return refusal
    return Refusal(*_NOTHING_TO.get(partial[0], ("There is no move left to make.", Rule.MOVEMENT)))


def _check(battle: Battle, partial: Sequence[str]) -> None:
    umpire.check_phase(battle, GRAMMAR.verbs[partial[0]].order)
    match partial:
        case ["end"]:
            umpire.check_end(battle)
        case ["claim"]:
            victory.check_claim(battle)
        case ["group", base, *_]:
            _CHECKS["move" if battle.phase is Phase.MOVEMENT else "place"](base, battle)
        case [verb, base, *_] if base in battle.bases:
            _CHECKS.get(verb, lookup.own)(base, battle)
