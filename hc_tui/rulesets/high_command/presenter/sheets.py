"""The briefing, and the result of a battle."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.display.scene import Viewer
from hc_tui.engine.events import Event
from hc_tui.engine.measures import counted
from hc_tui.engine.tutor import closing_rows
from hc_tui.rulesets.high_command.presenter import goal_words, mission_sheets
from hc_tui.rulesets.high_command.presenter.armies import listed
from hc_tui.rulesets.high_command.presenter.endings import aftermath, consequences, standing
from hc_tui.rulesets.high_command.presenter.scene import score
from hc_tui.rulesets.high_command.rules import forces
from hc_tui.rulesets.high_command.rules.battle import Battle, Ending, Phase, Result
from hc_tui.rulesets.high_command.rules.campaign import BattleRecord, Casualties, casualties, record_of
from hc_tui.rulesets.high_command.rules.game import battle_verdict
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Goals, Manner, Points
from hc_tui.sides import Side

_MANNERS = {
    Manner.BOLD: "The enemy's commander is bold: expect him to come on from the first turn.",
    Manner.METHODICAL: "The enemy's commander is methodical: expect him to keep close order, and not to hurry.",
    Manner.RAIDER: "The enemy's commander is a raider: expect him to try your flanks, your dumps and your guns.",
}


def briefing(view: View, viewer: Viewer) -> tuple[Sheet, ...]:
    if view.campaign:
        return standing(view, view.campaign, viewer), _background(view, viewer)
    return (*interludes_at_end(view), _background(view, viewer))


def interludes(before: View, after: View, events: Sequence[Event], viewer: Viewer) -> tuple[Sheet, ...]:
    was, now = before.campaign, after.campaign
    if before.battle.phase is Phase.CARDS and after.battle.formations and not after.battle.result and was == now:
        return (_armies_sheet(after.battle),)
    if not (was and now):
        return interludes_at_end(after) if not before.battle.result else ()
    if now.fought == was.fought or not now.last_battle:
        return ()
    upshot = tuple(consequences(after.battle.scenario, was, now, viewer))
    result = _result_sheet(now.last_battle, now.casualties, "", upshot)
    opening = (
        (_background(after, viewer), standing(after, now, viewer)) if now.theatre_number != was.theatre_number else ()
    )
    return (result, *aftermath(after, was, now, viewer), *opening)


def interludes_at_end(view: View) -> tuple[Sheet, ...]:
    battle = view.battle
    if not battle.result:
        return ()
    record, result = record_of(battle, battle.result, goal_words.title(battle)), battle.result
    closing = closing_rows(battle.scenario, result.winner, view.side)
    if isinstance(battle.plan.victory, Goals):
        how = f"{goal_words.how_it_ended(result, battle) or ending(result)} {goal_words.bonus_verdict(result, battle)}"
        marks = closing or tuple(goal_words.marks_rows(result, battle))
        return (_result_sheet(record, casualties(battle), score(battle), marks, how.strip()),)
    own_measure = "" if isinstance(battle.plan.victory, Points) else score(battle)
    return (_result_sheet(record, casualties(battle), own_measure, closing),)


def ending(result: Result) -> str:
    loser = result.winner.enemy if result.winner else Side.AXIS
    return {
        Ending.TIME: "Time has run out.",
        Ending.SUPPLY: f"Every {loser.adjective} Supply Base is destroyed.",
        Ending.WIPED_OUT: f"The {loser.adjective} army is wiped out.",
        Ending.CONCEDED: f"The {loser.adjective} commander has conceded.",
        Ending.BROKE_OUT: f"The {loser.enemy.adjective} column has broken out.",
        Ending.TRAPPED: f"Too few {loser.adjective} bases are left to break out.",
        Ending.ACHIEVED: f"The {loser.enemy.adjective} mission is accomplished.",
        Ending.FOILED: f"The {loser.adjective} mission has failed.",
        Ending.BROKEN_OFF: f"The {loser.adjective} commander has broken off the battle.",
    }[result.ending]


def how_the_day_went(record: BattleRecord, losses: Sequence[Casualties]) -> str:
    """A battle for points that runs its time is decided by the loser's losses."""
    result = record.result
    if result.ending is not Ending.TIME:
        return ending(result)
    if not result.winner:
        return "Night fell with neither army beaten."
    loser, facts = result.winner.enemy, []
    hit = [each for each in losses if each.side is loser and each.destroyed + each.dispersed]
    if worst := max(hit, key=lambda each: each.destroyed + each.dispersed, default=None):
        lost = worst.destroyed + worst.dispersed
        facts.append(f"{worst.name} had lost {lost} of {counted(worst.bases, 'base')}")
    if burnt := record.burnt.count(loser):
        facts.append(f"{counted(burnt, f'{loser.adjective} Supply Base')} had been burnt")
    return f"By nightfall {', and '.join(facts)}." if facts else "Night fell."


def _background(view: View, viewer: Viewer) -> Sheet:
    battle: Battle = view.battle
    scenario, theatre = battle.scenario, battle.theatre
    introduction = "" if view.campaign and view.campaign.theatre_number else scenario.briefing
    texts = [] if battle.mission else [introduction, theatre.briefing if theatre else ""]
    paragraphs = [paragraph.strip() for text in texts for paragraph in text.split("\n\n") if paragraph.strip()]
    rows = [line for paragraph in paragraphs for line in (row(paragraph), row())]
    if not view.campaign:
        rows[:0] = mission_sheets.place_rows(battle)
    if isinstance(victory := battle.plan.victory, Points) and view.campaign:
        aim = f"In each battle, a lead of {victory.victory} victory points wins, and {victory.decisive} is decisive."
        rows += [row(f"{aim} Destroying every enemy Supply Base wins at once.", rule=Rule.VICTORY), row()]
    if isinstance(victory, Goals):
        rows += mission_sheets.orders(view.side, battle)
    elif view.side:
        rows.append(
            row(f"You command the {view.side.noun}, from the {battle.army(view.side).edge}.", Ink.text_of(view.side))
        )
    rows += _manner_rows(battle, viewer)
    if view.campaign:
        # The sheet beside this one has the campaign's name.
        number, count = view.campaign.theatre_number + 1, len(scenario.theatres)
        return Sheet(f"Briefing: campaign {number} of {count}" if count > 1 else "Briefing", tuple(rows))
    return Sheet(f"{goal_words.title(battle)}, {'' if battle.mission else scenario.date}".rstrip(", "), tuple(rows))


def _manner_rows(battle: Battle, viewer: Viewer) -> tuple[Row, ...]:
    """Only the computer plays in a manner, so nothing is said of an enemy who is a person."""
    if not viewer.played or viewer.played.enemy in viewer.commanders:
        return ()
    manner = battle.army(viewer.played.enemy).manner
    return (row(), row(_MANNERS[manner])) if manner else ()


def _armies_sheet(battle: Battle) -> Sheet:
    rows = []
    for side in Side:
        formations = [formation for formation in battle.formations.values() if formation.side is side]
        troops = [base for base in battle.bases_of(side) if base.formation]
        rows.append(row(side.noun, Ink.text_of(side), counted(len(troops), "base"), Rule.FORCE_CARDS))
        for formation in formations:
            own = sorted(
                (base for base in troops if base.formation == formation.id), key=lambda base: -base.kind.points
            )
            name = Span(f"   {formation.name}{mission_sheets.whereabouts(formation)}: ", Ink.HEADING)
            rows.append(Row((name, Span(listed(base for base in own if not base.kind.is_hq)))))
        dealt = min(forces.hand_size(side, battle), len(forces.pack(side, battle)) + 1)
        if battle.theatre and battle.theatre.deck(side).blank and len(formations) < dealt and not battle.mission:
            rows.append(row(f"   Blank. {battle.theatre.deck(side).blank}", Ink.WARNING, rule=Rule.FORCE_CARDS))
        rows.append(row())
    note = (row(), row(mission_sheets.deal_note(battle), Ink.DIM, rule=Rule.MISSIONS)) if battle.mission else ()
    return Sheet("The cards are dealt", (*rows[:-1], *note))


def _result_sheet(
    record: BattleRecord,
    losses: tuple[Casualties, ...],
    own_measure: str,
    consequences: tuple[Row, ...] = (),
    how: str = "",
) -> Sheet:
    result = record.result
    points = "Victory points: " + ", ".join(f"{side.noun} {record.points[side]}" for side in Side)
    told = ending(result) if own_measure else how_the_day_went(record, losses)
    rows = [
        row(battle_verdict(result).upper(), Ink.text_of(result.winner), f"after {counted(record.turns, 'turn')}"),
        row(how, rule=Rule.MISSIONS) if how else row(f"{told} {own_measure or points}.", rule=Rule.VICTORY),
        *([row(f"{own_measure}. {points}.", Ink.DIM)] if how else []),
        *consequences,
    ]
    for side in Side:
        rows += [row(), row(f"{side.adjective} losses", Ink.text_of(side), "Bases  Destroyed  Dispersed")]
        rows += [
            Row((Span(f" {lost.name}"),), (Span(f"{lost.bases:>5}{lost.destroyed:>11}{lost.dispersed:>11}"),))
            for lost in losses
            if lost.side is side
        ]
    return Sheet(f"Result: {record.place}", tuple(rows))
