"""The service record: the story of a career, to be read at its end or sent to a friend."""

from collections.abc import Iterator

from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.display.scene import Viewer
from hc_tui.engine.measures import capital, counted, joined, spelt
from hc_tui.rulesets.high_command.presenter.career import corps, maps, words
from hc_tui.rulesets.high_command.presenter.career.epilogues import epilogue, next_time
from hc_tui.rulesets.high_command.presenter.career.operations import labelled, title
from hc_tui.rulesets.high_command.rules.battle import Ending
from hc_tui.rulesets.high_command.rules.career import enemy
from hc_tui.rulesets.high_command.rules.career.outcome import VERDICTS
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Entry, Finish, Reply
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Deed

_GIVEN_UP = {Ending.BROKEN_OFF: "Broken off", Ending.CONCEDED: "Conceded"}
_UPSHOTS = {
    # If the attacker failed, and if he did not.
    Deed.HOLD: ("The attack did not win the ground", "The attack won the ground"),
    Deed.EXIT: ("The column was stopped", "The column broke out"),
    Deed.BURN: ("The raid failed", "The raiders burnt the dumps, and got away"),
    Deed.REACH: ("The relief did not get through", "The relief got through"),
}


def service_record(career: Career, viewer: Viewer) -> Sheet:
    names = (viewer.commanders.get(career.side), career.appointment.name if career.command else "")
    rows = [*_summing_up(career)]
    if career.diary:
        rows += [row(), row("The battles", Ink.HEADING), *_battles(career)]
        rows += [row(), row("The divisions", Ink.HEADING), *_divisions(career)]
    if career.fate and career.diary:
        rows += [row(), labelled("Next time", next_time(career), Rule.CAREER)]
    heading = f"Service record: {', '.join(filter(None, names))}".removesuffix(": ")
    return Sheet(heading, tuple(rows), maps.route_map(career) if career.diary else None)


def verdict(entry: Entry, career: Career) -> str:
    result = entry.result
    if result.winner is career.side:
        return "Decisive victory" if result.decisive else "Victory"
    return _GIVEN_UP.get(result.ending, "Defeat") if result.winner else "Draw"


def _summing_up(career: Career) -> Iterator[Row]:
    tally = f"{career.victories} of {counted(len(career.diary), 'battle')} won"
    terms = f"a {career.length} career for the {career.side.noun}, at posting {career.posting}"
    if career.fate:
        ink = Ink.GOOD if career.fate in (Finish.WON, Finish.UNOPPOSED) else Ink.BAD
        yield row(f"{VERDICTS[career.fate]}, {words.date(career.fixture.month)}.", ink, rule=Rule.CAREER)
    yield row(f"{tally if career.diary else 'No battle fought'}, in {terms}.")
    if career.fate:
        yield from (row(), row(epilogue(career, career.fate)))


def _battles(career: Career) -> Iterator[Row]:
    sectors = list(career.war.sectors.values())
    for number, (entry, fixture) in enumerate(zip(career.diary, career.fixtures, strict=False), 1):
        yield from (_reply(reply, career) for reply in career.replies if reply.battle == number)
        if entry.rested:
            yield row("  - Rested the corps.", rule=Rule.CORPS)
        is_won = entry.result.winner is career.side
        place = career.scenario.places[entry.place].name
        name = (
            f"{sectors[entry.sector].set_piece}, {place}"
            if fixture.set_piece
            else title(entry.mission, entry.place, career)
        )
        general = enemy.general(career, fixture.month).name
        lead = Span(f"{number:>2}  {words.date(fixture.month, is_brief=True)}  ", Ink.DIM)
        result = Span(f"{verdict(entry, career)}.", Ink.GOOD if is_won else Ink.BAD)
        yield Row((lead, Span(f"{name}. ", Ink.HEADING), result))
        yield row(
            f"    {'Against' if entry.attacks else 'Attacked by'} {general}. {_upshot(entry, career)}{_deeds(entry)}",
            Ink.DIM,
        )


def _upshot(entry: Entry, career: Career) -> str:
    result, mission = entry.result, career.scenario.missions[entry.mission]
    is_won, turn = result.winner is career.side, f"turn {entry.turns}"
    if result.ending is Ending.WIPED_OUT:
        return f"{'He' if is_won else 'The force'} was wiped out in {turn}. "
    if result.ending in _GIVEN_UP:
        return f"{'He' if is_won else 'The corps'} gave up in {turn}. "
    if not result.winner:
        return ""
    has_attacker_won = is_won == entry.attacks
    if any(goal.to is Deed.ESCAPE for goal in mission.defender.goals):
        return f"The rearguard {'was caught' if has_attacker_won else 'got away'}. "
    deed = next((goal.to for goal in mission.attacker.goals if goal.to in _UPSHOTS), None)
    return f"{_UPSHOTS[deed][has_attacker_won]}. " if deed else ""


def _deeds(entry: Entry) -> str:
    best, worst = max(entry.tolls, key=lambda toll: toll.kills), max(entry.tolls, key=lambda toll: toll.lost)
    deeds = [f"{best.name} knocked out {best.kills}"] if best.kills else []
    if overrun := [toll.name for toll in entry.tolls if toll.rebuilt]:
        deeds.append(f"{joined(overrun)} {'were' if overrun[1:] else 'was'} overrun")
    elif worst.lost:
        lost = f"lost {worst.lost} of its {worst.bases}"
        deeds = [f"{deeds[0]}, and {lost}"] if deeds and worst is best else [*deeds, f"{worst.name} {lost}"]
    return f"{'; '.join(deeds) or 'No losses on either side'}."


def _reply(reply: Reply, career: Career) -> Row:
    answer = career.war.signals[reply.signal].answers[reply.answer]
    luck = {None: "", True: ", and was lucky", False: ", and was not lucky"}[reply.passed]
    return row(f"  - {capital(words.about(answer.told or answer.label, reply.division))}{luck}.", rule=reply.signal)


def _divisions(career: Career) -> Iterator[Row]:
    for division in sorted(career.corps, key=lambda each: -each.kills):
        yield Row((Span(f"  {division.name}. ", Ink.text_of(career.side)), Span(_story(division, career))))


def _story(division: Division, career: Career) -> str:
    if not division.battles:
        return "It never came into action."
    parts = [f"In {spelt(division.battles, 'battle')} it knocked out {division.kills} and lost {division.lost}"]
    if division.rebuilt:
        parts.append("It was overrun" + (f" {spelt(division.rebuilt)} times" if division.rebuilt > 1 else " once"))
    if division.traits:
        parts.append(f"Known for: {corps.trait_names(division.traits, career)}")
    if division.honours:
        parts.append(f"Honours: {', '.join(division.honours)}")
    return ". ".join(parts) + "."
