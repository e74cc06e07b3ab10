"""The quartermaster's books, as a sheet."""

from collections.abc import Sequence
from fractions import Fraction

from hc_tui.display.rows import Ink, Sheet, row
from hc_tui.engine.measures import counted
from hc_tui.rulesets.afrika_korps.presenter.ground import where
from hc_tui.rulesets.afrika_korps.rules.dates import DAYS_A_TURN
from hc_tui.rulesets.afrika_korps.rules.items import Items, added, scaled
from hc_tui.rulesets.afrika_korps.rules.kinds import MAN
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.rounding import nearest
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.state.campaign import PARTS, Campaign, Phase, Ship, Status
from hc_tui.rulesets.afrika_korps.rules.strategic import arrivals, convoys, losses, supply
from hc_tui.sides import Side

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
        sum(ship.days * safe_passage(ship, side, campaign) for ship in (*depot.ships, *loaded))
        if lifeline.days
        else supply.FULL
    )
    if not lifeline.days and side is campaign.mover and campaign.phase in (Phase.STAFF, Phase.SHIPPING):
        days += max(0, supply.FULL - depot.stocks.get(depot.port, 0))
    most = supply.FULL * (lifeline.counters + 1) if not lifeline.days else 9999
    return [max(0, min(most, nearest(days + turns * (landing - DAYS_A_TURN)))) for turns in range(_FORECAST_TURNS + 1)]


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
                (f"{counted(c.days, 'day')} {where(campaign.theatre.whereabouts(c.at))}", str(c.at))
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


def safe_passage(ship: Ship, side: Side, campaign: Campaign) -> Fraction:
    return throw.chance if (throw := convoys.crossing(ship, side, campaign)) else Fraction(1)
