"""A career's briefings, and the cost of each battle."""

from collections.abc import Iterator, Sequence

from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.display.scene import Viewer
from hc_tui.engine.events import Event
from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.presenter import goal_words, mission_sheets
from hc_tui.rulesets.high_command.presenter.career import corps, words
from hc_tui.rulesets.high_command.presenter.career.desk import doctrine_rows
from hc_tui.rulesets.high_command.presenter.career.operations import labelled, title
from hc_tui.rulesets.high_command.presenter.career.record import service_record, verdict
from hc_tui.rulesets.high_command.presenter.sheets import ending
from hc_tui.rulesets.high_command.presenter.trait_words import what_the_card_does
from hc_tui.rulesets.high_command.rules import goals
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.career import aftermath, enemy
from hc_tui.rulesets.high_command.rules.career.effects import MOST_STAFF_CARDS, MOST_SUPPLY
from hc_tui.rulesets.high_command.rules.career.events import Answered
from hc_tui.rulesets.high_command.rules.career.state import Career, Entry
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.sides import Side


def briefing(view: View, career: Career, viewer: Viewer) -> tuple[Sheet, ...]:
    if career.fate:
        return (service_record(career, viewer),)
    if not career.command:
        paragraphs = career.scenario.briefing.strip().split("\n\n")
        rows = [each for text in paragraphs for each in (row(text, rule=Rule.CAREER), row())]
        return (Sheet(f"{career.scenario.title}, {words.date(career.fixture.month)}", tuple(rows[:-1])),)
    return (_corps(career),) if career.stop else (_orders(view, career, viewer), _corps(career))


def interludes(before: View, after: View, events: Sequence[Event], viewer: Viewer) -> tuple[Sheet, ...]:
    was, now = before.career, after.career
    assert was
    assert now
    sheets = [_gamble(now, event) for event in events if isinstance(event, Answered) and event.roll and was.signal]
    if len(now.diary) > len(was.diary):
        sheets.append(_cost(after.last_battle or after.battle, was, now))
    if now.fate and not was.fate:
        sheets.append(service_record(now, viewer))
    elif was.stop and not now.stop:
        sheets.append(_orders(after, now, viewer))
    return tuple(sheets)


def _corps(career: Career) -> Sheet:
    rows = [*doctrine_rows(career)]
    for division in career.corps:
        heading = Row((Span(division.name, Ink.HEADING),), corps.strength_spans(division, career.side), Rule.CORPS)
        rows += [row(), heading, *corps.portrait(division, career)]
    if career.stop and career.staff_cards:
        rows += [row(), *_card_rows(career.staff_cards, career)]
    return Sheet(f"{career.appointment.name}, {words.date(career.fixture.month)}", tuple(rows))


def _card_rows(cards: Sequence[str], career: Career, indent: str = "") -> Iterator[Row]:
    for card in (career.scenario.staff_cards[each] for each in cards):
        does = what_the_card_does(card, career.scenario.traits)
        yield Row((Span(f"{indent}Card, {card.name}. ", Ink.KEY), Span(does)), rule=card.id)


def _orders(view: View, career: Career, viewer: Viewer) -> Sheet:
    battle, own = view.battle, view.side or career.side
    assert battle.mission
    general = enemy.general(career)
    rows = [row(battle.mission.role(own is battle.setting.attacker).briefing.strip(), rule=Rule.MISSIONS)]
    rows.append(labelled("To win", f"{goal_words.ways_to_win(own, battle)}.", Rule.MISSIONS))
    if theirs := goal_words.way_to_lose(own, battle):
        rows.append(labelled("You lose", f"if he can first {theirs}.", Rule.MISSIONS))
    if bonus := goals.aim_of(own, battle).bonus:
        rows.append(labelled("Bonus", f"{goal_words.bonus_task(bonus, own, battle)}.", Rule.MISSIONS))
    is_computer = viewer.played is career.side and career.side.enemy not in viewer.commanders
    leaders = {
        career.side: career.appointment.name,
        career.side.enemy: f"{general.name} is {words.MANNERS[general.manner]}" if is_computer else general.name,
    }
    for side in (own, own.enemy):
        rows += [row(), row(f"{leaders[side]}.", Ink.text_of(side)), *_army(side, battle, career)]
    name = f"{career.sector.set_piece}: " if career.fixture.set_piece else ""
    return Sheet(f"{name}{goal_words.title(battle)}, {words.date(career.fixture.month)}", tuple(rows))


def _army(side: Side, battle: Battle, career: Career) -> Iterator[Row]:
    formations = [each for each in battle.formations.values() if each.side is side]
    shared = [trait for trait in formations[0].traits if all(trait in each.traits for each in formations)]
    yield from corps.trait_rows(shared, career, " ")
    for formation in formations:
        bases = counted(sum(base.formation == formation.id for base in battle.bases.values()), "base")
        yield Row((Span(f" {formation.name}", Ink.HEADING), Span(f", {bases}{mission_sheets.whereabouts(formation)}")))
        yield from corps.trait_rows((each for each in formation.traits if each not in shared), career, "   ")
    yield from _card_rows(battle.staff_cards.get(side, ()), career, " ")


def _gamble(career: Career, event: Answered) -> Sheet:
    assert event.roll
    reply = career.replies[-1]
    answer = career.war.signals[reply.signal].answers[reply.answer]
    upshot = words.effect_rows(answer.passed if reply.passed else answer.failed, reply.division, career.scenario)
    told = f"It {'comes' if reply.passed else 'does not come'} off (rolled {event.roll})."
    return Sheet(event.name, (row(told, Ink.HEADING, rule=reply.signal), *upshot))


def _cost(battle: Battle, was: Career, now: Career) -> Sheet:
    entry = now.diary[-1]
    result, is_won = entry.result, entry.result.winner is now.side
    bonus = goal_words.bonus_verdict(result, battle) if is_won else ""
    how = f"{goal_words.how_it_ended(result, battle) or ending(result)} {bonus}"
    rows = [
        row(verdict(entry, now).upper(), Ink.GOOD if is_won else Ink.BAD, f"after {counted(entry.turns, 'turn')}"),
        row(how.strip(), rule=Rule.MISSIONS),
        row(),
        row(now.appointment.name, Ink.text_of(now.side), "Went  Lost  Left  Enemy knocked out", Rule.CORPS),
        *(
            row(f" {each.name}", right=f"{each.bases:>4}{each.lost:>6}{each.bases - each.lost:>6}{each.kills:>19}")
            for each in entry.tolls
        ),
        *_fortunes(entry, was, now),
        row(),
        *_consequences(entry, battle, was, now),
    ]
    return Sheet(f"Result: {title(entry.mission, entry.place, now)}", tuple(rows))


def _fortunes(entry: Entry, was: Career, now: Career) -> Iterator[Row]:
    saved = sum(toll.saved for toll in entry.tolls)
    back = f"{counted(saved, 'base')} of yours came back from the box. " if saved else ""
    yield row(f"{back}The enemy has lost {entry.enemy_lost} for good.", Ink.DIM, rule=Rule.CORPS)
    for old in was.corps:
        new = now.division(old.id)
        if new.rebuilt > old.rebuilt:
            forgotten = f" It loses {corps.trait_names(old.traits[-1:], now)}." if old.traits else ""
            yield row(f"{new.name} was overrun.{forgotten}", Ink.BAD, rule=Rule.CORPS)
        if new.honours != old.honours:
            yield row(f"{new.name} has the honour of {new.honours[-1]}.", Ink.KEY, rule=Rule.CORPS)
        if old.missing and not new.missing and not now.fate and all(toll.division != old.id for toll in entry.tolls):
            yield row(f"{new.name} has rested, and is up to strength.", rule=Rule.CORPS)


def _consequences(entry: Entry, battle: Battle, was: Career, now: Career) -> Iterator[Row]:
    change = aftermath.confidence_from(entry.result, now.side, was.fixture, now.war.rates)
    text = f"Confidence {change:+}, to {entry.confidence} of {now.most_confidence}."
    if was.confidence + change > now.most_confidence:
        text = f"Confidence {change:+}, but it goes no higher than {now.most_confidence}."
    yield row(text, Ink.GOOD if change > 0 else Ink.BAD, rule=Rule.CONFIDENCE)
    if now.fate:
        return
    front = f"{'stays in' if now.front == entry.sector else 'moves to'} {words.within_a_sentence(now.sector.name)}"
    yield row(f"The front {front}, where {aftermath.arrivals(now)} supply reaches you.", rule=Rule.BUYING)
    if entry.reward and entry.result.winner is now.side:
        reward = now.war.rewards[entry.reward]
        taker = now.division(entry.rewarded).name if entry.rewarded else "No division"
        effect = words.effect_text(reward.effect, taker, now.scenario)
        yield Row((Span(f"{reward.name}: ", Ink.HEADING), Span(effect, Ink.GOOD)), rule=Rule.OPERATIONS)
    doctrine, is_won = now.appointment, entry.result.winner is now.side
    if own := doctrine.each_battle.supply + doctrine.each_victory.supply * is_won:
        yield row(f"Your doctrine: {own:+} supply.", rule=Rule.CAREER)
    limit = ", which is all that you can carry" if now.supply == MOST_SUPPLY else ""
    yield row(f"You have {now.supply} supply{limit}.", Ink.WARNING if limit else Ink.TEXT, rule=Rule.BUYING)
    if entry.unplayed == MOST_STAFF_CARDS and now.staff_cards != battle.staff_cards.get(now.side):
        yield row("Your hand was full, so its oldest card is given up.", Ink.WARNING, rule=Rule.STAFF_CARDS)
    for joined in now.corps[len(was.corps) :]:
        yield row(f"It is {joined.name}.", Ink.GOOD, rule=Rule.CORPS)
