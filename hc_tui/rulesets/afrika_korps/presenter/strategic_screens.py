"""The strategic map's header, prompt, sidebars and shading."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from attrs import evolve

from hc_tui.display.map import wash
from hc_tui.display.rows import Ink, Row, Shade, Sheet, Span, row
from hc_tui.display.scene import Focus, Scene, Section
from hc_tui.engine.errors import Refusal
from hc_tui.engine.measures import capital, counted, percent
from hc_tui.engine.orders import Fire, Group, Move, Volley
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.presenter import quartermaster_screen, sheets, staff_screen, strategic_board
from hc_tui.rulesets.afrika_korps.presenter.grammar import GRAMMAR
from hc_tui.rulesets.afrika_korps.presenter.ground import STRATEGIC
from hc_tui.rulesets.afrika_korps.presenter.quartermaster_screen import item_name
from hc_tui.rulesets.afrika_korps.presenter.strategic_board import figures, tag
from hc_tui.rulesets.afrika_korps.rules import game
from hc_tui.rulesets.afrika_korps.rules.dates import date_of
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Attack, Campaign, Phase, Unit
from hc_tui.rulesets.afrika_korps.rules.state.war import View
from hc_tui.rulesets.afrika_korps.rules.strategic import attacks, losses, movement, results, supply, victory
from hc_tui.rulesets.afrika_korps.rules.strategic import umpire as strategic_umpire
from hc_tui.rulesets.afrika_korps.rules.strategic.events import Effect
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import Odds, odds_of
from hc_tui.rulesets.afrika_korps.rules.strategic.reach import reach
from hc_tui.sides import Side

_EFFECTS = {
    Effect.DE: ("Defender lost", Ink.GOOD),
    Effect.DB: ("Defender back", Ink.TEXT),
    Effect.EX: ("Exchange", Ink.WARNING),
    Effect.AB: ("Attacker back", Ink.TEXT),
    Effect.AE: ("Attacker lost", Ink.BAD),
}
_DESKS = {Phase.STAFF: staff_screen, Phase.SHIPPING: quartermaster_screen}
_ASKS = {
    "load": "Load it with what? A unit's goods are added to any that are aboard.",
    "replace": "Order for which unit, what, and from where? It takes a month at the least.",
    "settle": "Roll the die, or fight it out on the operations map and the table?",
    "answer": "How should your contacts be settled from now on?",
    "lose": "An exchange: give up which unit?",
}


def scene(campaign: Campaign, view: View) -> Scene:
    side, builder = view.side or Side.AXIS, _DESKS.get(campaign.phase) if view.deciding else None
    pending = campaign.contact or campaign.aftermath
    openings = (
        ("settle", campaign.contact),
        ("lose", campaign.aftermath and campaign.aftermath.owed),
        ("retreat", campaign.aftermath),
    )
    return Scene(
        side=side,
        title="Malta" if campaign.affairs and campaign.affairs.landing else "Strategic map",
        subtitle=campaign.scenario.title,
        clock=f"Turn {campaign.turn}/{campaign.turns}, {date_of(campaign.turn, campaign.plan.start)}",
        phase=Span(game.phase_name(campaign), Ink.text_of(campaign.decider)),
        score=_score(side, campaign),
        prompt=_prompt(campaign) if view.deciding else "",
        aim=sheets.aim(campaign, side),
        stake=f"the whole campaign, up to turn {campaign.turns}",
        map=strategic_board.map_of(campaign, view),
        armies={each: (_army(each, campaign, view),) for each in Side},
        ready=_ready(campaign) if view.deciding and not pending else (),
        occupied=(campaign.attack.attackers,) if view.deciding and campaign.attack else (),
        anchor=campaign.units[pending.attack.defenders[0]].at
        if pending
        else next((u.at for u in campaign.armies[side]), None),
        opening=next(((word,) for word, holds in openings if holds and view.deciding), ()),
        cards=tuple(builder.cards(campaign)) if builder else (),
        banner=tuple(builder.banner(campaign)) if builder else (),
    )


def focus(campaign: Campaign, view: View, partial: Sequence[str], cursor: Cell, unit: str | None) -> Focus:
    here = campaign.units[unit] if unit else next(iter(campaign.stacks.get(cursor, ())), None)
    sets, rows = campaign.theatre.sets, tuple(hex_rows(cursor, unit, campaign, view))
    match partial:
        case ["move" | "group" as verb, name]:
            party = movement.party_of((Move if verb == "move" else Group)(name, cursor), campaign)
            return _moving(party, cursor, campaign, view)
        case ["retreat"]:
            beaten = results.retreater(campaign)
            shades = wash(sets.cells(results.retreats(beaten, campaign)), Shade.REACH) | {beaten.at: Shade.TARGET}
            return Focus(f"You won, so you choose: {beaten.name} retreats to where?", rows, shades)
        case ["follow-up", _] if campaign.vacancy:
            return Focus("Advance into which hex?", rows, wash(campaign.vacancy.hexes, Shade.REACH))
        case ["fire", _] | ["volley"] if here:
            order = Fire(partial[1], here.id) if partial[1:] else Volley(here.id)
            try:
                strategic_umpire.check(order, campaign)
            except Refusal as refusal:
                return Focus("Attack what?", (row(refusal.reason, Ink.WARNING, rule=refusal.rule), *rows))
            ask = (
                "Attack what? Nothing is rolled yet."
                if partial[1:]
                else "Attack what, with all that can be spared? Enter attacks."
            )
            return evolve(_battle(strategic_umpire.planned(campaign, order).attack, campaign), prompt=ask)
    prompt = (
        "Load which ship?"
        if list(partial) == ["load"]
        else _ASKS.get(partial[0], f"{GRAMMAR.verbs[partial[0]].label}: which?")
        if partial
        else ""
    )
    if campaign.aftermath and campaign.aftermath.owed and partial:
        return Focus(f"An exchange: you owe {counted(campaign.aftermath.owed, 'factor')}. Give up which unit?", rows)
    if attack := campaign.attack or (campaign.contact.attack if campaign.contact else None):
        return evolve(_battle(attack, campaign), prompt=prompt)
    bound = wash(
        (each.at for each in campaign.named(campaign.owing) if each.on_map and each.side is not campaign.mover),
        Shade.TARGET,
    )
    return Focus(prompt, rows, bound)


def overlay(campaign: Campaign, view: View, name: str, unit: str | None) -> Focus:
    side, theatre = view.side or Side.AXIS, campaign.theatre
    if name == "threats":
        struck = reduce(or_, (reach([foe], campaign) for foe in campaign.armies[side.enemy]), 0)
        shades = wash(theatre.sets.cells(struck), Shade.DANGER) | wash(
            theatre.sets.cells(campaign.zones[side.enemy]), Shade.RISK
        )
        return Focus(rows=(row("Enemy zones, and where he could move.", Ink.DIM, rule=Rule.ZONES),), shades=shades)
    shades = wash(theatre.sets.cells(theatre.land & ~supply.supplied(side, campaign)), Shade.RISK)
    shades |= wash(theatre.sets.cells(supply.within_attack(side, campaign)), Shade.RANGE)
    return Focus(
        rows=(row("Where you can attack in supply, and where you are cut off.", Ink.DIM, rule=Rule.SUPPLY),),
        shades=shades,
    )


def examine(campaign: Campaign, view: View, cursor: Cell) -> Sheet:
    rows: list[Row] = []
    for unit in campaign.stacks.get(cursor, ()):
        rows.append(Row(tag(unit, campaign, view), (Span(f"{unit.id}  {figures(unit)}", Ink.DIM),), Rule.UNITS))
        if unit.fights:
            formation = unit.formation
            holdings = (
                f"{unit.items.get(item, 0)}/{n} {item_name(item, campaign.scenario)}"
                for item, n in formation.establishment.items()
            )
            rows.append(
                row(
                    f"  Printed {formation.attack}-{formation.defence}-{formation.move}. It has {', '.join(holdings)}.",
                    rule=Rule.UNITS,
                )
            )
        rows += (row(f"  {capital(state)}.", Ink.WARNING) for state in states_of(unit, campaign))
    return Sheet(f"Hex {cursor}", (*rows, *[row()] * bool(rows), *ground_rows(cursor, campaign)))


def states_of(unit: Unit, campaign: Campaign) -> list[str]:
    if not (unit.fights and unit.on_map):
        return []
    states = {
        f"{losses.percent_left(unit)}% strong": not unit.has(1, 1),
        f"no supply, {counted(supply.days_left(unit), 'day')} left": not supply.is_supplied(unit, campaign),
        "must fight": unit.id in campaign.owing,
        "attacks a column better": unit.supported,
    }
    return [state for state, holds in states.items() if holds]


def ground_rows(at: Cell, campaign: Campaign) -> Iterator[Row]:
    theatre = campaign.theatre
    key = theatre.place_at.get(at)
    yield row(theatre.places[key].name if key else STRATEGIC[theatre.terrain(at)].name, right=str(at), rule=Rule.MAP)
    if key and (holder := campaign.holders.get(key)):
        points = campaign.plan.objectives.get(key, 0) * bool(campaign.plan.axis_needs)
        yield row(f"{holder.adjective} held", Ink.DIM, f"{points} VP" * bool(points), Rule.VICTORY)
    if theatre.doubles(at):
        yield row(f"{'Fortress: d' if theatre.is_fortress(at) else 'D'}efence x2", Ink.DIM, rule=Rule.COMBAT)


def hex_rows(at: Cell, chosen: str | None, campaign: Campaign, view: View) -> Iterator[Row]:
    for unit in sorted(campaign.stacks.get(at, ()), key=lambda unit: unit.id != chosen):
        yield Row(tag(unit, campaign, view), (Span(figures(unit)),), Rule.UNITS)
        if unit.id == chosen:
            yield from (
                row(f" {capital(state)}", Ink.WARNING, rule=Rule.UNSUPPLIED if "supply" in state else Rule.UNITS)
                for state in states_of(unit, campaign)
            )
    yield from ground_rows(at, campaign)


def odds_rows(odds: Odds) -> Iterator[Row]:
    yield row(f"Odds {odds.attack} to {odds.defence}", Ink.HEADING, odds.name, Rule.COMBAT)
    if not odds.supplied and odds.defence:
        yield row("No supply within 5: 1-3 at best.", Ink.WARNING, rule=Rule.SUPPLY)
    yield from (
        row(text, ink, percent(odds.chances[e]), Rule.RESULTS)
        for e, (text, ink) in _EFFECTS.items()
        if e in odds.chances
    )


def _battle(attack: Attack | None, campaign: Campaign) -> Focus:
    if not attack:
        return Focus()
    attackers, defenders = campaign.named(attack.attackers), campaign.named(attack.defenders)
    odds = odds_of(attack, campaign)
    odds = odds._replace(column=campaign.contact.column, supplied=True) if campaign.contact else odds
    names = (
        row(f"{side}: {', '.join(u.name for u in units)}", Ink.DIM)
        for side, units in (("By", attackers), ("On", defenders))
    )
    shades = wash((u.at for u in attackers), Shade.SELECTED) | wash((u.at for u in defenders), Shade.TARGET)
    return Focus(rows=(*odds_rows(odds), *names), shades=shades)


def _moving(party: Sequence[Unit], cursor: Cell, campaign: Campaign, view: View) -> Focus:
    sets, side = campaign.theatre.sets, campaign.mover
    ways, here = movement.destinations(party, campaign), campaign.theatre.sets.bit(cursor)
    fights = any(unit.fights for unit in party)
    risky = ways & (campaign.zones[side.enemy] | ~supply.supplied(side, campaign)) * fights
    warnings = (
        ("It must attack from here.", here & campaign.zones[side.enemy], Rule.ZONES),
        ("Out of supply.", not here & supply.supplied(side, campaign), Rule.UNSUPPLIED),
    )
    notes = [row(text, Ink.WARNING, rule=rule) for text, holds, rule in warnings if holds and fights and here & ways]
    ghosts = (evolve(strategic_board.counter(party[0], campaign), at=cursor),) * bool(here & ways)
    shades = wash(sets.cells(ways), Shade.REACH) | wash(sets.cells(risky), Shade.RISK)
    return Focus(
        f"{', '.join(unit.name for unit in party)}: move to where?",
        (*notes, *hex_rows(cursor, None, campaign, view)),
        shades,
        ghosts,
    )


def _score(side: Side, campaign: Campaign) -> str:
    days, needs = supply.stock(side, campaign), campaign.plan.axis_needs
    return f"Axis VP {victory.points(Side.AXIS, campaign)}/{needs} Supply {days}" if needs else f"Supply {days} days"


def _ready(campaign: Campaign) -> tuple[tuple[str, ...], ...]:
    """By stack, the strongest first."""
    if campaign.phase is Phase.MOVEMENT:
        able = [
            u
            for stack in campaign.stacks.values()
            for u in stack
            if u.side is campaign.mover and not (u.moved or u.fought)
        ]
    else:
        busy = campaign.attack.attackers if campaign.attack else ()
        advancing = campaign.named(campaign.vacancy.units) if campaign.vacancy else []
        able = [unit for unit in (*advancing, *attacks.able(campaign)) if unit.id not in busy] * (
            campaign.phase is Phase.COMBAT
        )
    able.sort(key=lambda unit: (not unit.fights, -unit.attack))
    places = sorted({unit.at for unit in able}, key=lambda at: (-sum(u.attack for u in able if u.at == at), at))
    return tuple(tuple(unit.id for unit in able if unit.at == at) for at in places)


def _prompt(campaign: Campaign) -> str:
    if campaign.contact or campaign.aftermath:
        word = "settle" if campaign.contact else "lose" if campaign.aftermath and campaign.aftermath.owed else "retreat"
        return f"This battle is not over. {{{word}}} goes on with it."
    if campaign.phase is Phase.STAFF:
        return staff_screen.prompt(campaign)
    if campaign.phase is Phase.SHIPPING:
        return "Your quartermaster proposes this. Adjust it, or {end} to sail. {briefing} has the books."
    if campaign.attack:
        odds = odds_of(campaign.attack, campaign).name
        return f"Odds of {odds}. {{fire}} adds a unit, {{stand-down}} drops one, and {{resolve}} attacks."
    if campaign.vacancy:
        return "The ground is empty: {follow-up} moves an attacker into it. {end} when done."
    if campaign.phase is Phase.MOVEMENT:
        return "{move} moves a unit, {group} its stack; {end} when done. Beside the enemy, it must attack."
    if not any(attacks.able(campaign)):
        return "Nobody can attack now. {end} ends the phase."
    must = sum(unit.side is campaign.mover and unit.on_map for unit in campaign.named(campaign.owing))
    return (
        f"{counted(must, 'unit')} must attack. " if must else ""
    ) + "{volley} attacks a hex with all, {fire} with one; {end} when done."


def _army(side: Side, campaign: Campaign, view: View) -> Section:
    units = [unit for stack in campaign.stacks.values() for unit in stack if unit.side is side]
    units.sort(key=lambda unit: (-side.sign * unit.at.x, unit.at.y, -unit.attack))
    strength = Span(counted(sum(unit.attack for unit in units), "factor"), Ink.DIM)
    heading = Row((Span(side.noun.upper(), Ink.text_of(side)),), (strength,), units=tuple(unit.id for unit in units))
    fed, bit = supply.supplied(side, campaign), campaign.theatre.sets.bit
    rows = (
        Row(
            tag(u, campaign, view),
            (Span("cut " * (u.fights and not bit(u.at) & fed), Ink.BAD), Span(figures(u))),
            units=(u.id,),
        )
        for u in units
    )
    return Section(heading, tuple(rows))
