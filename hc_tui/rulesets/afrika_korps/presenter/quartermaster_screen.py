"""The quartermaster's screen: the convoy as cards, under a summary of his books."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.display.scene import Card
from hc_tui.engine.measures import capital, counted, percent
from hc_tui.rulesets.afrika_korps.presenter.grammar import GRAMMAR
from hc_tui.rulesets.afrika_korps.rules.dates import DAYS_A_TURN
from hc_tui.rulesets.afrika_korps.rules.items import Items, added, points_of, scaled, tons_of
from hc_tui.rulesets.afrika_korps.rules.kinds import MAN
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.rounding import nearest
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.state.campaign import PARTS, Campaign, Phase, Route, Ship, Source, Status
from hc_tui.rulesets.afrika_korps.rules.state.war import View, War
from hc_tui.rulesets.afrika_korps.rules.strategic import arrivals, convoys, loading, losses, supply
from hc_tui.rulesets.afrika_korps.rules.theatre import Port
from hc_tui.sides import Side

_ROUTES = {Route.CAPE: "by the Cape", Route.MEDITERRANEAN: "by the Med"}
_FORECAST_TURNS = 3


def item_name(item: str, scenario: Scenario) -> str:
    return "men" if item == MAN else scenario.stands[item].name


def goods_text(items: Items, scenario: Scenario) -> str:
    return ", ".join(f"{number} {item_name(item, scenario)}" for item, number in items.items())


def forecast(side: Side, campaign: Campaign, loaded: Sequence[Ship] = ()) -> list[int]:
    """Days in hand after each of the next turns, if there is no more fighting and the ships have average luck."""
    depot, lifeline = campaign.depots[side], campaign.scenario.lifelines[side]
    days = Fraction(supply.stock(side, campaign) + sum(depot.stocks.values()) - supply.due(side, campaign))
    landing = (
        sum(ship.days * _chance(ship, side, campaign) for ship in (*depot.ships, *loaded))
        if lifeline.days
        else supply.FULL
    )
    if not lifeline.days and side is campaign.mover and campaign.phase in (Phase.STAFF, Phase.SHIPPING):
        days += max(0, supply.FULL - depot.stocks.get(depot.port, 0))
    most = supply.FULL * (lifeline.counters + 1) if not lifeline.days else 9999
    return [max(0, min(most, nearest(days + turns * (landing - DAYS_A_TURN)))) for turns in range(_FORECAST_TURNS + 1)]


def banner(campaign: Campaign) -> Iterator[Row]:
    side, depot, kinds = campaign.mover, campaign.depot, campaign.scenario.stands
    now, *later = forecast(side, campaign, convoys.convoy(campaign))
    at_sea = sum(convoys.tonnage(ship, campaign) for ship in depot.ships)
    quay = sum(tons_of(items, kinds) for items in loading.on_quay(campaign).values())
    ordered = sum(points_of(each.items, kinds) for each in depot.consignments if each.ready)
    mending = sum(points_of(each.parts, kinds) for each in depot.recoveries) // PARTS
    ships = "no more convoys" if loading.went_to_malta(campaign) else "like convoys"
    lines = (
        (
            "Supply",
            f"{supply.stock(side, campaign)} days on the map, {sum(depot.stocks.values())} in port. "
            f"This turn will cost {supply.due(side, campaign)}.",
            Rule.SUPPLY,
        ),
        (
            "Forecast",
            f"{now} days after it, then {', '.join(map(str, later))}, with {ships}, no battles.",
            Rule.SUPPLY,
        ),
        ("Goods", f"{quay:,} t in {campaign.lifeline.home}, {at_sea:,} t at sea.", Rule.CONVOYS),
        ("Points", f"{ordered:,} on order or being made ready, {mending:,} in repair.", Rule.LOSSES),
    )
    width = max(len(text) for _, text, _ in lines)
    for name, text, rule in lines:
        is_short = name == "Forecast" and min(now, *later) < DAYS_A_TURN
        yield Row(
            (Span(f"{name:<9}", Ink.HEADING), Span(text.ljust(width), Ink.BAD if is_short else Ink.TEXT)), rule=rule
        )


def opening(campaign: Campaign, *words: str) -> tuple[str, ...]:
    """The start of an order, for a card. It is nothing unless the rules offer it."""
    offered = GRAMMAR.choices(View(campaign.mover, War(scenario=campaign.scenario, campaign=campaign)), words)
    return words * (offered.complete or bool(offered.words))


def cards(campaign: Campaign) -> Iterator[Card]:
    side, depot, lifeline = campaign.mover, campaign.depot, campaign.lifeline
    idle = "Gone to Malta" if loading.went_to_malta(campaign) else "Empty"
    for number, ship in enumerate(convoys.convoy(campaign), 1):
        way = _ROUTES.get(ship.route) or f"to {campaign.theatre.port(side, Port(ship.route)).name}"
        cargo = ", ".join(campaign.units[each.unit].name for each in ship.cargo)
        rows = (
            row(
                f"{ship.days} days of supply"
                if ship.days
                else f"{convoys.tonnage(ship, campaign):,} t: {cargo}"
                if cargo
                else idle
            ),
            *[row(f"Lands in turn {ship.lands}", Ink.DIM, percent(_chance(ship, side, campaign)), Rule.CONVOYS)]
            * bool(ship.days or ship.cargo),
        )
        yield Card(f"Ship {number}, {way}", rows, opening(campaign, "load", str(number)), Rule.CONVOYS)
    fresh = ", ".join(dict.fromkeys(campaign.units[each.unit].name for each in depot.consignments if each.source))
    points = (
        row(capital(name), right=f"{depot.points[source]:,}")
        for source, name in zip(Source, (lifeline.local, lifeline.home), strict=True)
    )
    yield Card(
        "Replacements",
        (*points, row(f"Ordered: {fresh or 'nothing'}", Ink.DIM)),
        opening(campaign, "replace"),
        Rule.REPLACEMENTS,
    )
    title, word, effect = (
        ("Fleet escort", "escort", "+1 on each ship's die.")
        if side is Side.AXIS
        else ("Malta strike", "strike", "-1 for the enemy's ships.")
    )
    state = (
        row("Ordered", Ink.GOOD)
        if depot.sortie
        else row(
            "Not ordered"
            if opening(campaign, word)
            else f"From turn {depot.sortie_from}"
            if depot.sortie_from > campaign.turn
            else "No ships to escort"
            if side is Side.AXIS
            else "Malta has fallen"
        )
    )
    yield Card(title, (state, row(f"{effect} Once in four turns.", Ink.DIM)), opening(campaign, word), Rule.CONVOYS)
    lift = [row(f"By air: {campaign.units[depot.lift].name}")] if depot.lift else []
    yield Card(
        "Sail",
        (row(f"Arrivals at {campaign.theatre.port(side, depot.port).name}"), *lift, row("End the phase.", Ink.DIM)),
        ("end",),
    )


def books(side: Side, campaign: Campaign) -> Sheet:
    depot, scenario = campaign.depots[side], campaign.scenario
    loaded = convoys.convoy(campaign) if side is campaign.mover else []
    names = {key: unit.name for key, unit in campaign.units.items()}
    waiting = [
        u
        for u in campaign.units.values()
        if u.side is side and u.status in (Status.DUE, Status.SHATTERED, Status.SAILING) and u.arrives <= campaign.turns
    ]
    returns: dict[int, Items] = {}
    for each in sorted(depot.recoveries, key=lambda each: each.turn):
        returns[each.turn] = added(returns.get(each.turn, {}), each.parts)
    sections: dict[tuple[str, Rule], list[tuple[str, str]]] = {
        ("Supply", Rule.SUPPLY): [
            *(
                (f"{counted(c.days, 'day')} {campaign.theatre.whereabouts(c.at)}", str(c.at))
                for c in campaign.counters(side)
            ),
            *(
                (f"{counted(days, 'day')} in port at {campaign.theatre.port(side, port).name}", "")
                for port, days in depot.stocks.items()
                if days
            ),
            (
                f"Forecast, by turns: {', '.join(map(str, forecast(side, campaign, loaded)))}",
                "",
            ),
        ],
        ("At sea", Rule.CONVOYS): [
            (
                f"{ship.days} days of supply"
                if ship.days
                else f"{convoys.tonnage(ship, campaign):,} t for {', '.join(names[each.unit] for each in ship.cargo)}",
                f"turn {ship.lands}",
            )
            for ship in depot.ships
        ],
        ("On order", Rule.REPLACEMENTS): [
            (
                f"{names[each.unit]}, {f'ready in turn {each.ready}' if each.ready else 'on the quay'}: "
                f"{goods_text(each.items, scenario)}",
                "",
            )
            for each in depot.consignments
        ],
        ("In repair and in hospital", Rule.LOSSES): [
            (f"{when}: {goods_text(whole, scenario)}", "")
            for when, parts in (
                ("In the pool now", depot.pool),
                *((f"Turn {turn}", parts) for turn, parts in returns.items()),
            )
            if (whole := scaled(parts, 1, PARTS))
        ],
        ("Off the map", Rule.REINFORCEMENTS): [
            (
                f"{u.name}, {losses.percent_left(u)}% strong"
                if u.fights and arrivals.is_released(u, campaign)
                else u.name,
                f"turn {u.arrives}" if u.status is Status.DUE else u.status.value,
            )
            for u in sorted(waiting, key=lambda u: u.arrives)
        ],
    }
    rows = [
        line
        for (heading, rule), lines in sections.items()
        for line in (
            row(heading, Ink.HEADING, rule=rule),
            *(row(f" {text}", right=right) for text, right in lines or [("Nothing", "")]),
            row(),
        )
    ]
    return Sheet("The quartermaster's books", tuple(rows[:-1]))


def _chance(ship: Ship, side: Side, campaign: Campaign) -> Fraction:
    return throw.chance if (throw := convoys.crossing(ship, side, campaign)) else Fraction(1)
