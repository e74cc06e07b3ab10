"""The words around an order: its menu, its question, and why it cannot be given."""

from collections.abc import Callable, Sequence

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.errors import Refusal
from hc_tui.engine.measures import capital, counted
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.presenter.board import tag
from hc_tui.rulesets.desert_leader.presenter.controls import GRAMMAR
from hc_tui.rulesets.desert_leader.presenter.sheets import roster_text
from hc_tui.rulesets.desert_leader.rules import assault, indirect, movement, opportunity, routes, subjects, umpire
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Phase, Status
from hc_tui.rulesets.desert_leader.rules.game import View
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.units import Role

_CHECKS: dict[str, Callable[[str, Battle], object]] = {
    **dict.fromkeys(("move", "group", "load"), movement.mover),
    "fire": subjects.ready,
    "assault": assault.assaulter,
    "overrun": movement.overrunner,
}
"""The rule that each verb's first unit must pass."""
_NOTHING_TO = {
    "fire": ("It has no spotted enemy in range and in sight that it can hurt.", Rule.DIRECT_FIRE),
    "assault": ("It has no enemy beside it that it may assault.", Rule.CLOSE_ASSAULT),
    "overrun": ("It has no enemy in the open that it can reach with 2 movement to spare.", Rule.OVERRUN),
    "volley": ("No attack on that could do any harm.", Rule.RESULTS),
    "barrage": ("No free guns can be plotted on a spotted enemy there.", Rule.INDIRECT_FIRE),
    "plot": ("Plot a gun on a spotted enemy within its range.", Rule.INDIRECT_FIRE),
    "deploy": ("Nothing is waiting to enter in this phase.", Rule.ARRIVALS),
    "bomb": ("No aircraft can attack that.", Rule.AIRCRAFT),
    "load": ("A carrier loads a ready unit of its own hex, or unloads, for half its movement.", Rule.TRANSPORT),
    "include": ("Aim at one unit of a stack first.", Rule.DIRECT_FIRE),
    "stance": ("Only a Grant has a stance, which is set before your direct fire begins.", Rule.HULL_DOWN),
    "exchange": ("This scenario gives you no choice of types.", Rule.SET_UP),
    "site": ("You have no works to move there.", Rule.SET_UP),
}


def label(view: View, partial: Sequence[str], word: str) -> Row:
    battle = view.battle
    match partial:
        case ["answer"]:
            return row(capital(opportunity.describe(word)), right="now" * (word == battle.answer(battle.decider)))
        case ["call"] if chance := battle.force(battle.mover).chance:
            return row(roster_text(chance.groups[int(word) - 1], battle.scenario))
        case ["exchange", _]:
            return row(battle.scenario.units[word].name, right=battle.scenario.units[word].figures)
    unit = battle.units[word]
    load = (Span(f" + {battle.units[unit.load].name}"),) if unit.load and not unit.portee else ()
    where = str(unit.at) if unit.on_map else unit.kind.figures
    if partial[0] == "plot" and (at := indirect.plotted(unit, battle)):
        where = f"on {at}"
    elif partial[0] == "stance":
        where = f"{unit.at if unit.on_map else 'to come'}, {'hull-down' if unit.hull_down else 'both guns'}"
    return Row((*tag(unit, view), *load), (Span(where, Ink.DIM),))


def confirmation(view: View, words: Sequence[str]) -> str:
    battle = view.battle
    if words[0] == "concede":
        return "Concede the battle?"
    if words[0] == "end" and battle.attack and battle.now is not Phase.FLAK:
        return "Go on without rolling the attack that you have built?"
    if words[0] == "end" and battle.now in (Phase.SURPRISE, Phase.PLOT):
        batteries = (unit for unit in battle.having(Status.OFF_BOARD, battle.mover) if unit.kind.is_indirect)
        if idle := sum(not indirect.plotted(unit, battle) for unit in batteries):
            return f"Go on with {counted(idle, 'battery', 'batteries')} not plotted?"
    if words[0] == "move" and (route := routes.routes(battle.units[words[1]], battle).get(Cell.read(words[2]))):
        return "That way is through mines. Go on?" * bool(
            route.mines and battle.units[words[1]].kind.role not in (Role.ENGINEER, Role.FLAIL)
        )
    return ""


def why_not(view: View, partial: Sequence[str]) -> Refusal:
    battle = view.battle
    # Verbs share keys, and the phase says which was meant.
    alike = GRAMMAR.sharing_a_key_with(partial[0])
    verb = next(
        (verb for verb in alike if umpire.is_due(verb.order, battle)),
        next((v for v in alike if v.word in _CHECKS), alike[0]),
    )
    try:
        umpire.check_phase(verb.order, battle)
        if (attack := battle.attack) and partial[1:2] and partial[1] in attack.firers:
            return Refusal("It is in the attack already.", Rule.DIRECT_FIRE)
        if len(partial) > 1 and partial[1] in battle.units and verb.word in _CHECKS:
            _CHECKS[verb.word](partial[1], battle)
        elif len(partial) - 1 == len(verb.slots) and not verb.by_staff and verb.word not in _NOTHING_TO:
            umpire.check(GRAMMAR.read(view, [verb.word, *partial[1:]]), battle)
    except Refusal as refusal:
        return refusal
    return Refusal(*_NOTHING_TO.get(verb.word, ("That cannot be done now.", Rule.ORDERS)))
