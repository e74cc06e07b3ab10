"""The briefing, and the result."""

from collections.abc import Iterator, Sequence

from hc_tui.display.rows import Ink, Row, Sheet, row
from hc_tui.display.scene import Viewer
from hc_tui.engine.events import Event
from hc_tui.engine.measures import counted, listed
from hc_tui.engine.tutor import closing_rows
from hc_tui.rulesets.western_desert.presenter.sentences import ending
from hc_tui.rulesets.western_desert.rules import victory
from hc_tui.rulesets.western_desert.rules.battle import Battle
from hc_tui.rulesets.western_desert.rules.knowledge import View
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.sides import Side

_HOW_TO_PLAY = (
    (
        "You have two action points a phase, and may roll for two more. Each buys one move, a move by an HQ (@) "
        "and all beside it, or one attack by any number of units.",
        Rule.ACTION_POINTS,
    ),
    ("You see only what your units see, and can attack only what they have identified.", Rule.IDENTIFICATION),
)


def briefing(view: View, viewer: Viewer) -> tuple[Sheet, ...]:
    battle, scenario = view.battle, view.battle.scenario
    rows = [line for paragraph in scenario.briefing.split("\n\n") if paragraph for line in (row(paragraph), row())]
    rows += [*_situation(battle, view.side), row(), *(row(text, Ink.DIM, rule=rule) for text, rule in _HOW_TO_PLAY)]
    return *_result(view), Sheet(f"{scenario.title}, {scenario.date}".rstrip(", "), tuple(rows))


def interludes(before: View, after: View, events: Sequence[Event], viewer: Viewer) -> tuple[Sheet, ...]:
    return () if before.battle.result else _result(after)


def _situation(battle: Battle, side: Side | None) -> Iterator[Row]:
    plan = battle.plan
    if battle.scenario.random:
        attack = "a flank attack" if plan.force(plan.attacker).flanks else "a frontal attack"
        kind = "an encounter" if plan.encounter else f"{attack} by the {plan.attacker.noun}"
        yield row(f"This is {kind}, from {plan.start}.", Ink.HEADING, rule=Rule.RANDOM_BATTLE)
    if side:
        first = "You move first." if side is plan.attacker else "The enemy moves first."
        yield row(f"You command the {side.noun}, from the {plan.force(side).base}. {first}", Ink.text_of(side))
    aim = f"After {counted(plan.turns, 'turn')}, an objective scores {victory.OBJECTIVE_POINTS} and a kill 1."
    yield row(
        f"{aim} A lead of {victory.WINNING_LEAD} wins, and so does breaking two thirds of the enemy.", rule=Rule.VICTORY
    )


def _result(view: View) -> tuple[Sheet, ...]:
    battle = view.battle
    if not (result := battle.result):
        return ()
    rows = [
        row(victory.verdict(result).upper(), Ink.text_of(result.winner), f"after {counted(battle.bound, 'turn')}"),
        row(ending(result), rule=Rule.VICTORY),
        *closing_rows(battle.scenario, result.winner, view.side),
    ]
    for side in Side:
        held, lost = counted(battle.holders.count(side), "objective"), [unit.kind.name for unit in battle.lost(side)]
        rows += [row(), row(side.noun, Ink.text_of(side), counted(victory.points(side, battle), "point"))]
        names = f": {listed(lost)}" if lost else ""
        rows.append(row(f" Holds {held}. Lost {len(lost)} of {battle.strength(side)}{names}."))
    return (Sheet(f"Result: {battle.scenario.title}", tuple(rows)),)
