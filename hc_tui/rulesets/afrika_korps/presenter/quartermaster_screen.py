"""The quartermaster's screen: the convoy as cards, under a summary of his books."""

from collections.abc import Iterator

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.display.scene import Card
from hc_tui.engine.measures import capital, percent
from hc_tui.rulesets.afrika_korps.presenter.controls import GRAMMAR
from hc_tui.rulesets.afrika_korps.presenter.quartermaster_books import forecast, safe_passage
from hc_tui.rulesets.afrika_korps.rules.dates import DAYS_A_TURN
from hc_tui.rulesets.afrika_korps.rules.items import points_of, tons_of
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.campaign import PARTS, Campaign, Route, Source
from hc_tui.rulesets.afrika_korps.rules.state.war import View, War
from hc_tui.rulesets.afrika_korps.rules.strategic import convoys, loading, supply
from hc_tui.rulesets.afrika_korps.rules.theatre import Port
from hc_tui.sides import Side

_ROUTES = {Route.CAPE: "by the Cape", Route.MEDITERRANEAN: "by the Med"}

_SORTIES = {
    Side.AXIS: ("Fleet escort", "escort", "+1 on each ship's die.", "No ships to escort"),
    Side.ALLIES: ("Malta strike", "strike", "-1 for the enemy's ships.", "Malta has fallen"),
}


def banner(campaign: Campaign) -> Iterator[Row]:
    side, depot, kinds = campaign.mover, campaign.depot, campaign.scenario.stands
    now, *later = forecast(side, campaign, convoys.convoy(campaign))
    at_sea = sum(convoys.tonnage(ship, campaign) for ship in depot.ships)
    quay = sum(tons_of(items, kinds) for items in loading.on_quay(campaign).values())
    ordered = sum(points_of(each.items, kinds) for each in depot.consignments if each.ready)
    mending = sum(points_of(each.parts, kinds) for each in depot.recoveries) // PARTS
    ships = "no more convoys" if loading.went_to_malta(campaign) else "like convoys"
    stock = f"{supply.stock(side, campaign)} days on the map, {sum(depot.stocks.values())} in port."
    lines = (
        ("Supply", f"{stock} This turn will cost {supply.due(side, campaign)}.", Rule.SUPPLY),
        ("Forecast", f"{now} days after it, then {', '.join(map(str, later))}, with {ships}, no battles.", Rule.SUPPLY),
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
    offered = GRAMMAR.choices(View(campaign.mover, War.around(campaign)), words)
    return words if offered.complete or offered.words else ()


def cards(campaign: Campaign) -> Iterator[Card]:
    side, depot, lifeline = campaign.mover, campaign.depot, campaign.lifeline
    idle = "Gone to Malta" if loading.went_to_malta(campaign) else "Empty"
    for number, ship in enumerate(convoys.convoy(campaign), 1):
        way = _ROUTES.get(ship.route) or f"to {campaign.theatre.port(side, Port(ship.route)).name}"
        cargo = ", ".join(campaign.units[each.unit].name for each in ship.cargo)
        goods = f"{convoys.tonnage(ship, campaign):,} t: {cargo}" if cargo else idle
        load = row(f"{ship.days} days of supply" if ship.days else goods)
        lands = row(f"Lands in turn {ship.lands}", Ink.DIM, percent(safe_passage(ship, side, campaign)), Rule.CONVOYS)
        rows = (load, lands) if ship.days or ship.cargo else (load,)
        yield Card(f"Ship {number}, {way}", rows, opening(campaign, "load", str(number)), Rule.CONVOYS)
    fresh = ", ".join(dict.fromkeys(campaign.units[each.unit].name for each in depot.consignments if each.source))
    stores = {Source.LOCAL: lifeline.local, Source.HOME: lifeline.home}
    points = (row(capital(name), right=f"{depot.points[source]:,}") for source, name in stores.items())
    ordered = row(f"Ordered: {fresh or 'nothing'}", Ink.DIM)
    yield Card("Replacements", (*points, ordered), opening(campaign, "replace"), Rule.REPLACEMENTS)
    title, word, effect, never = _SORTIES[side]
    barred = f"From turn {depot.sortie_from}" if depot.sortie_from > campaign.turn else never
    state = row("Ordered", Ink.GOOD) if depot.sortie else row("Not ordered" if opening(campaign, word) else barred)
    yield Card(title, (state, row(f"{effect} Once in four turns.", Ink.DIM)), opening(campaign, word), Rule.CONVOYS)
    lift = [row(f"By air: {campaign.units[depot.lift].name}")] if depot.lift else []
    arrivals = row(f"Arrivals at {campaign.theatre.port(side, depot.port).name}")
    yield Card("Sail", (arrivals, *lift, row("End the phase.", Ink.DIM)), ("end",))
