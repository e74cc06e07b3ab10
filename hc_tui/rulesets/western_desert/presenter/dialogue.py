"""The words around an order: its menu, its question, and why it cannot be given."""

from collections.abc import Callable, Sequence

from attrs import evolve

from hc_tui.display.badges import facing_badge
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.errors import Refusal
from hc_tui.engine.keys import Key
from hc_tui.engine.measures import counted
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.ai import gunnery
from hc_tui.rulesets.western_desert.grammar import GRAMMAR
from hc_tui.rulesets.western_desert.presenter.board import counter, tag
from hc_tui.rulesets.western_desert.rules import (
    action_points,
    air,
    artillery,
    combat,
    headquarters,
    movement,
    subjects,
    umpire,
)
from hc_tui.rulesets.western_desert.rules.battle import Battle, Phase
from hc_tui.rulesets.western_desert.rules.game import View
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.staff import groups

_CHECKS: dict[str, Callable[[str, Battle], object]] = {
    "move": movement.able,
    "face": movement.able,
    "group": groups.party,
    "activate": headquarters.group_of,
    "fire": subjects.firer,
    "dig": movement.digger,
    "clear": movement.sweeper,
    "smoke": artillery.smoker,
    "volley": combat.target_named,
}
"""The rule that each verb's first unit must pass."""
_NOTHING_TO = {
    "fire": ("It has no identified enemy in range, in its arc and in sight.", Rule.COMBAT),
    "volley": ("No attack can be made with the points in hand.", Rule.COMBAT),
    "group": ("Put the cursor on a unit with an HQ (@).", Rule.HEADQUARTERS),
    "enter": ("No reserve can enter now.", Rule.RESERVES),
    "strike": ("Air support needs a recon unit to see the target.", Rule.AIR_SUPPORT),
    "replace": ("None of your HQs is lost.", Rule.HEADQUARTERS),
    "transfer": ("An HQ goes from its unit to one that has none.", Rule.HEADQUARTERS),
    "stand-down": ("That unit is not in an attack.", Rule.COMBAT),
    "exchange": ("This scenario's forces are fixed.", Rule.RANDOM_BATTLE),
    "flank": ("Only a flank attack chooses its reserves' edge.", Rule.RANDOM_BATTLE),
    "mine": ("You have no mines to move there.", Rule.SET_UP),
    "follow-up": ("One of the infantry that attacked must advance.", Rule.ADVANCE),
}


def label(view: View, partial: Sequence[str], word: str) -> Row:
    battle = view.battle
    match partial:
        case ["face", name]:
            turned = counter(evolve(battle.units[name], facing=Direction(word)), view)
            return Row((facing_badge(turned, view.side), Span(f" {word}")))
        case ["exchange", _]:
            kind = battle.scenario.units[word]
            return row(kind.name, right=f"Rng {kind.range} Def {kind.defence:<2} Mv {kind.group_move or kind.move}")
        case ["exchange" | "enter"]:
            unit = battle.units[word]
            return Row(tag(unit, view), (Span(str(unit.at) if unit.on_map else "reserve", Ink.DIM),))
    return row(word.capitalize())


def confirmation(view: View, words: Sequence[str]) -> str:
    battle = view.battle
    if words[0] == "concede":
        return "Concede the battle?"
    if words[0] == "face" and battle.phase is Phase.ACTION and words[1] not in battle.action.turning:
        return f"{battle.units[words[1]].kind.name} has not just moved. Use its move to wheel?"
    if words[0] == "strike" and not any(str(foe.at) == words[1] for foe in battle.on_map(battle.mover.enemy)):
        return "You see no enemy in that hex. Bomb it?"
    if words[0] in ("push", "end") and battle.phase is Phase.ACTION:
        if any(gunnery.is_free(attack, battle) for _, attack in gunnery.attacks(battle)):
            return f"An AT gun still has a free shot. {'Roll' if words[0] == 'push' else 'End the phase'} without it?"
        if words[0] == "end" and battle.points:
            return f"End the phase with {counted(battle.points, 'action point')} unspent?"
        if words[0] == "end" and action_points.throws_left(battle):
            return "End the phase without rolling for another point?"
    return ""


def why_not(view: View, partial: Sequence[str]) -> Refusal:
    battle, verb = view.battle, GRAMMAR.verbs[partial[0]]
    # Four verbs share a key, and the phase says which was meant.
    word = "move" if verb.key is Key.MOVE and battle.phase is Phase.ACTION else verb.word
    try:
        umpire.check_phase(GRAMMAR.verbs[word].order, battle)
        if not verb.slots:
            umpire.check(verb.order(), battle)
        if word == "strike":
            air.check_available(battle)
        elif len(partial) > 1 and partial[1] in battle.units and battle.phase is Phase.ACTION:
            _CHECKS.get(word, subjects.own)(partial[1], battle)
        if battle.phase is Phase.ACTION and word in ("move", "group", "enter", "replace", "transfer", "face"):
            action_points.check_point(battle)
    except Refusal as refusal:
        return refusal
    return Refusal(*_NOTHING_TO.get(word, ("That cannot be done now.", Rule.ORDERS)))
