"""The briefing, and the result."""

from collections.abc import Iterator, Sequence

from hc_tui.display.rows import Ink, Sheet, row
from hc_tui.display.scene import Viewer
from hc_tui.engine.events import Event
from hc_tui.engine.measures import counted, listed
from hc_tui.engine.throws import Throw
from hc_tui.engine.tutor import closing_rows
from hc_tui.geometry.grid import Area
from hc_tui.rulesets.desert_leader.presenter import sentences
from hc_tui.rulesets.desert_leader.presenter.board import WORKS
from hc_tui.rulesets.desert_leader.rules import victory
from hc_tui.rulesets.desert_leader.rules.battle import Status
from hc_tui.rulesets.desert_leader.rules.knowledge import View
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.scenario import Force, Points, Roster, Scenario
from hc_tui.sides import Side


def briefing(view: View, viewer: Viewer) -> tuple[Sheet, ...]:
    battle, scenario, own = view.battle, view.battle.scenario, view.side or Side.AXIS
    rows = [line for paragraph in scenario.briefing.split("\n\n") if paragraph for line in (row(paragraph), row())]
    first = battle.force(scenario.battle.first).name
    rows.append(
        row(f"{counted(battle.turns, 'turn')}, {first} first. In each, you fire and then move.", rule=Rule.SEQUENCE)
    )
    for side in (own, own.enemy):
        force = battle.force(side)
        whose = " (yours)" if side is view.side else ""
        rows += [row(), row(f"{force.name}{whose}, morale {force.morale.upper()}", Ink.text_of(side), rule=Rule.MORALE)]
        rows.append(row(f" Scores {scoring(battle.points(side), battle.ground.area)}", rule=Rule.VICTORY))
        rows += [row(f" {line}", Ink.DIM, rule=Rule.UNITS) for line in order_of_battle(force, scenario)]
    return *_result(view), Sheet(f"{scenario.title}, {scenario.date}".rstrip(", "), tuple(rows))


def interludes(before: View, after: View, events: Sequence[Event], viewer: Viewer) -> tuple[Sheet, ...]:
    return () if before.battle.result else _result(after)


def scoring(points: Points, whole: Area) -> str:
    def within(area: Area) -> str:
        return "on the map" if area.encloses(whole) else f"between {_span(area, 'and')}"

    parts = [f"{each} for each {arm}" for arm, each in points.kills.items()]
    parts += [f"{points.kill} for each kill"] if points.kill else []
    parts += [f"{points.exit.points} for each unit that leaves by {_edge(points.exit.area)}"] if points.exit else []
    parts += [f"{points.left.points} for each enemy left {within(points.left.area)}"] if points.left else []
    parts += [f"{award.points} for each unit that ends {within(award.area)}" for award in points.ground]
    return f"{'; '.join(parts) or 'nothing'}."


def roster_text(roster: Roster, scenario: Scenario) -> str:
    return listed(scenario.units[name].name for name, number in roster.items() for _ in range(number))


def order_of_battle(force: Force, scenario: Scenario) -> Iterator[str]:
    if force.units:
        yield f"{roster_text(force.units, scenario)}."
    if force.works:
        yield f"Works: {listed(WORKS[work].name for work, number in force.works.items() for _ in range(number))}."
    for wave in force.arrivals:
        yield f"Turn {wave.turn}, by {_edge(wave.entry)}: {roster_text(wave.units, scenario)}."
    if chance := force.chance:
        roll = Throw.at_most(chance.on, Rule.ARRIVALS) if chance.on else "doubles"
        groups = " or ".join(roster_text(group, scenario) for group in chance.groups)
        yield f"On a roll of {roll}, by {_edge(chance.entry)}: {groups}."
    if column := force.column:
        yield f"Until turn {column.turns}, by {_edge(column.entry)}: {counted(column.rolls, 'diced group')} a turn."


def _edge(area: Area) -> str:
    if area.width == 1:
        return "the right edge" if area.left else "the left edge"
    return ("the bottom edge" if area.top else "the top edge") if area.height == 1 else _span(area)


def _span(area: Area, link: str = "to") -> str:
    return f"{area.left},{area.top} {link} {area.right},{area.bottom}"


def _result(view: View) -> tuple[Sheet, ...]:
    battle = view.battle
    if not (result := battle.result):
        return ()
    rows = [
        row(victory.verdict(result).upper(), Ink.text_of(result.winner), f"after {counted(battle.turn, 'turn')}"),
        row(sentences.ending(result), rule=Rule.VICTORY),
        *closing_rows(battle.scenario, result.winner, view.side),
    ]
    for side in Side:
        score, lost = victory.score(side, battle), [unit.name for unit in battle.having(Status.ELIMINATED, side)]
        rows += [row(), row(battle.force(side).name, Ink.text_of(side), counted(sum(score), "point"))]
        rows.append(
            row(f" {score.kills} for kills, {score.exits} for exits, and {score.at_the_end} for where units stand.")
        )
        rows.append(row(f" Lost: {listed(lost) or 'nothing'}.", Ink.DIM))
    return (Sheet(f"Result: {battle.scenario.title}", tuple(rows)),)
