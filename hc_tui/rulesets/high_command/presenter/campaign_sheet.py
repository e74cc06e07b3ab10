"""The campaign screen: the front, the battles so far, who is resting and who commands."""

from collections.abc import Iterator

from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.display.scene import Viewer
from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.rules.campaign import Campaign
from hc_tui.rulesets.high_command.rules.game import battle_verdict, campaign_verdict
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.scenario import Scenario, Theatre
from hc_tui.sides import Side, leader

_TRACK_WIDTH = 74
_MARGIN = 6


def campaign_sheet(view: View, campaign: Campaign, viewer: Viewer) -> Sheet:
    scenario = view.battle.scenario
    theatre = scenario.theatres[campaign.theatre_number]
    rows = [
        *track(theatre, campaign.front),
        row(),
        *_stakes(theatre, campaign, view.battle.house.battle_limit),
        row(),
        *_battles(campaign),
        *_resting(theatre, campaign),
        *(_commander(side, scenario, campaign, viewer) for side in Side),
        *_war(scenario, campaign),
    ]
    return Sheet(f"{theatre.name}, {theatre.date}".rstrip(", "), tuple(rows))


def track(theatre: Theatre, front: int) -> tuple[Row, ...]:
    """The places along the coast, named in turn above and below the line."""
    step = (_TRACK_WIDTH - 2 * _MARGIN) // max(1, len(theatre.track) - 1)
    names: tuple[list[Span], list[Span]] = ([], [])
    line = [Span(" " * (_MARGIN - 1))]
    for index, place in enumerate(theatre.track):
        holder = leader(front - index)
        labels = names[index % 2]
        used = sum(len(span.text) for span in labels)
        start = min(_MARGIN + index * step - len(place) // 2, _TRACK_WIDTH - len(place))
        labels += [Span(" " * max(start - used, bool(used))), Span(place, Ink.text_of(holder) if holder else Ink.KEY)]
        if index:
            held = Side.AXIS if index <= front else Side.ALLIES
            line.append(Span(("=" if held is Side.AXIS else "-") * (step - 3), Ink.text_of(held)))
        last_stand = index in (0, len(theatre.track) - 1)
        line.append(Span(">X<", Ink.KEY) if not holder else Span("[#]" if last_stand else "(o)", Ink.text_of(holder)))
    return tuple(Row(tuple(spans), rule=Rule.CAMPAIGN) for spans in (names[0], line, names[1]))


def commander(side: Side, scenario: Scenario, dismissals: int, viewer: Viewer) -> str:
    """The player's own name holds the post first, and then it passes down the scenario's list."""
    names = list(dict.fromkeys(name for theatre in scenario.theatres for name in theatre.deck(side).commanders))
    if player := viewer.commanders.get(side):
        if not dismissals:
            return player
        names, dismissals = [name for name in names if name != player], dismissals - 1
    return names[dismissals % len(names)] if names else f"Commander {dismissals + 1}"


def _stakes(theatre: Theatre, campaign: Campaign, limit: int) -> Iterator[Row]:
    if campaign.over:
        winner = leader(campaign.margin)
        yield row(f"It is over: {campaign_verdict(campaign)}.", Ink.text_of(winner), rule=Rule.CAMPAIGN)
        return
    number = f"Battle {len(campaign.battles) + 1}" + (f" of at most {limit}" if limit else "")
    yield row(f"{number} is at {theatre.track[campaign.front]}.", Ink.HEADING, rule=Rule.CAMPAIGN)
    cornered = {0: Side.AXIS, len(theatre.track) - 1: Side.ALLIES}.get(campaign.front)
    if cornered:
        yield row(f"This is the {cornered.adjective} last stand: a defeat here loses the campaign.", Ink.WARNING)
    else:
        yield row(
            "A victory moves the front one place, and a decisive one two. Win at the enemy's last stand [#] to end it.",
            Ink.DIM,
        )


def _battles(campaign: Campaign) -> Iterator[Row]:
    for number, record in enumerate(campaign.battles, 1):
        verdict = Span(battle_verdict(record.result), Ink.text_of(record.result.winner))
        points = f"Axis {record.points[Side.AXIS]:>2}  Allies {record.points[Side.ALLIES]:>2}"
        yield Row((Span(f"{number:>2}  {record.place:<20}"), verdict), (Span(points, Ink.DIM),), Rule.VICTORY)
    if campaign.battles:
        yield row()


def _resting(theatre: Theatre, campaign: Campaign) -> Iterator[Row]:
    for side in Side:
        names = ", ".join(card.name for card in theatre.deck(side).cards if card.id in campaign.resting) or "none"
        yield Row((Span(f"{side.adjective} resting".ljust(18), Ink.text_of(side)), Span(names)), rule=Rule.RESTING)


def _commander(side: Side, scenario: Scenario, campaign: Campaign, viewer: Viewer) -> Row:
    dismissals = campaign.dismissals[side]
    name = commander(side, scenario, dismissals, viewer)
    before = f", after {commander(side, scenario, dismissals - 1, viewer)}" if dismissals else ""
    record = f"won {campaign.wins[side]}, lost {campaign.wins[side.enemy]}"
    record += f", {counted(dismissals, 'dismissal')}" if dismissals else ""
    title = Span(f"{side.adjective} commander".ljust(18), Ink.text_of(side))
    return Row((title, Span(name, Ink.HEADING), Span(before)), (Span(record, Ink.DIM),), Rule.COMMANDER)


def _war(scenario: Scenario, campaign: Campaign) -> Iterator[Row]:
    if len(scenario.theatres) == 1:
        return
    yield row()
    yield row(
        f"The war: campaign {campaign.theatre_number + 1} of {len(scenario.theatres)}",
        Ink.HEADING,
        rule=Rule.DESERT_WAR,
    )
    for number, record in enumerate(campaign.finished, 1):
        winner = leader(record.margin)
        verdict = f"{'Total' if record.total else 'Narrow'} {winner.adjective} victory" if winner else "Draw"
        yield Row((Span(f"{number:>2}  {record.name:<28}"), Span(verdict, Ink.text_of(winner))))
