"""A scenario as it was read, for its author: the map with everything that is put on it, and the forces."""

from collections.abc import Iterator, Mapping

from hc_tui.display.counters import Counter
from hc_tui.display.ground import Site, set_up_zone
from hc_tui.display.map import MapModel
from hc_tui.engine.measures import counted
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.presenter.board import MINES, ground_of, objectives
from hc_tui.rulesets.high_command.rules.campaign import starting_front
from hc_tui.rulesets.high_command.rules.forces import MARKS, SUPPLY_BASE
from hc_tui.rulesets.high_command.rules.house_rules import options
from hc_tui.rulesets.high_command.rules.plan import Army, Breakout, Card, Goals, Objectives, Plan
from hc_tui.rulesets.high_command.rules.reinforcements import entry_of
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.table import BASE_WIDTH
from hc_tui.rulesets.high_command.rules.terrain import drawn
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.rulesets.high_command.rules.war import Dated, War
from hc_tui.sides import Side


def outline(scenario: Scenario) -> Iterator[str | MapModel]:
    return _career(scenario.career, scenario) if scenario.career else _battle(scenario)


def _battle(scenario: Scenario) -> Iterator[str | MapModel]:
    plan, area = scenario.battle, drawn(scenario.battle).area
    at = f", at {scenario.places[plan.place].name}" if plan.place else ""
    yield f"Map: {area.width} by {area.height}{at}{', before terrain is scattered' if plan.scatter_terrain else ''}"
    yield _map(scenario)
    yield ""
    if plan.landmarks:
        yield f"Landmarks: {', '.join(f'{each.name} ({each.area})' for each in plan.landmarks)}"
    if scenario.places and not plan.place:
        yield f"Places: {', '.join(scenario.places)}"
    if scenario.missions:
        yield f"Missions: {', '.join(scenario.missions)}"
    yield f"Victory: {_aim(plan)}"
    last = f"at most {counted(plan.turns, 'turn')}" if plan.turns else "no last turn"
    dusk = f", with rolls for night from turn {plan.dusk}" if plan.dusk else ""
    yield f"Length: {last}{dusk}; {plan.first.noun} first."
    yield from _terms(scenario)
    for side in Side:
        army = plan.army(side)
        yield ""
        yield f"{side.noun}: {'; '.join(_holdings(army))}"
        yield from (_formation(card, side, scenario) for card in army.formations)
    for theatre in scenario.theatres:
        start = starting_front(theatre)
        yield ""
        yield f"{theatre.name}: {' - '.join(f'[{at}]' if n == start else at for n, at in enumerate(theatre.track))}"
        for side in Side:
            deck = theatre.deck(side)
            yield f" {side.adjective} deck, for a hand of {deck.hand}{', with a blank' if deck.blank else ''}:"
            yield from (_formation(card, side, scenario) for card in deck.cards)
    yield from (line for doubt in _doubts(scenario) for line in ("", f"Is this meant? {doubt}"))


def _terms(scenario: Scenario) -> Iterator[str]:
    if turn := scenario.battle.break_off:
        yield f"Either side may break off from turn {turn}."
    yield f"Options: {', '.join(f'{option.key}={option.default}' for option in options(scenario))}"


def _career(war: War, scenario: Scenario) -> Iterator[str]:
    yield f"Missions: {', '.join(war.rates.missions)}"
    yield f"Postings: {', '.join(each.name for each in war.postings.values())}"
    yield from _terms(scenario)
    yield from ("", "Lengths, with the month and the enemy's might in each battle:")
    for key, length in war.lengths.items():
        battles = (f"{each.month} {each.enemy}{' (set piece)' * each.set_piece}" for each in length.battles)
        yield f"  {key}, from {length.start} with confidence {length.confidence}: {', '.join(battles)}"
    yield from ("", "Sectors, from the Axis end:")
    for key, sector in war.sectors.items():
        supply = ", ".join(f"{side.adjective} supply {sector.supply[side]}" for side in Side)
        yield f"  {sector.name} [{key}, {supply}]: {', '.join(sector.places)}"
    for side in Side:
        yield from ("", f"{side.adjective} commands:")
        for key, command in war.commands.items():
            if command.side is side:
                yield f"  {command.name} [{key}, {command.doctrine}]: {', '.join(command.divisions)}"
        yield f"{side.adjective} divisions:"
        for key, raising in war.divisions.items():
            if raising.side is side:
                card = Card(id=key, name=raising.name, nation=raising.nation, bases=raising.bases)
                yield _formation(card, side, scenario)
        for name, table in _dated(war).items():
            own = (key for key, each in table.items() if each.side in (None, side))
            yield f"{side.adjective} {name}: {', '.join(own) or 'none'}"
    yield from (line for doubt in _career_doubts(war) for line in ("", f"Is this meant? {doubt}"))


def _dated(war: War) -> dict[str, Mapping[str, Dated]]:
    return {"generals": war.generals, "purchases": war.purchases, "rewards": war.rewards, "signals": war.signals}


def _career_doubts(war: War) -> Iterator[str]:
    months = {fixture.month for length in war.lengths.values() for fixture in length.battles}
    for name, table in _dated(war).items():
        idle = (key for key, each in table.items() if not any(each.first <= month <= each.last for month in months))
        if keys := ", ".join(idle):
            yield f"No battle falls in the months of these {name}: {keys}."
    for key, length in war.lengths.items():
        if not length.battles[-1].set_piece:
            yield f"The last battle of '{key}' is not a set piece."


def _doubts(scenario: Scenario) -> Iterator[str]:
    """What can be played, but is more often a slip."""
    plan = scenario.battle
    if plan.axis.edge.outward * (plan.axis.zone.centre.x - plan.allies.zone.centre.x) < 0:
        yield "Each side's zone is nearer to the enemy's edge than the enemy's is."
    if scenario.kind == "campaign" and scenario.places and not plan.place:
        track = dict.fromkeys(name for theatre in scenario.theatres for name in theatre.track)
        if bare := [name for name in track if not scenario.place_named(name)]:
            yield f"No place has the name {' or '.join(bare)}, so the battle's own map is used there."
    for side in Side:
        kinds = (kind for card in plan.army(side).formations for kind in scenario.strength(card))
        if not scenario.theatres and not any(scenario.units[kind].is_hq for kind in kinds):
            yield f"The {side.noun} have no HQ, so they are always out of command."
        for theatre in scenario.theatres:
            if (deck := theatre.deck(side)).cards and deck.hand > len(deck.cards) + 1:
                yield f"The {side.adjective} hand of {theatre.name} is larger than its deck."


def _map(scenario: Scenario) -> MapModel:
    plan = scenario.battle
    zones = (set_up_zone(side, plan.army(side).zone.cells()) for side in Side)
    mines = (Site(MINES, tuple(area.cells()), side) for side in Side for area in plan.army(side).minefields)
    counters = (each for side in Side for each in _placed(side, scenario))
    return MapModel(ground_of(drawn(plan), (*zones, *objectives(plan), *mines)), tuple(counters))


def _placed(side: Side, scenario: Scenario) -> Iterator[Counter]:
    """The bases whose places the scenario gives."""
    army = scenario.battle.army(side)

    def base(kind: Kind, at: Cell, mark: str = "") -> Counter:
        return Counter(
            id="",
            side=side,
            at=at,
            width=BASE_WIDTH,
            code=kind.letter,
            kind=kind.name,
            name=kind.name,
            formation_mark=mark,
            supply=kind.is_supply,
        )

    yield from (base(scenario.units[SUPPLY_BASE], at) for at in army.supply)
    for mark, card in zip(MARKS, army.formations, strict=False):
        placed = zip(scenario.roll_call(card), card.places, strict=False)
        yield from (base(kind, at, mark) for (kind, dispersed), at in placed if kind.is_hq or not dispersed)


def _aim(plan: Plan) -> str:
    match plan.victory:
        case Breakout(side=side, bases=bases):
            return f"the {side.noun} must take {counted(bases, 'base')} off the {plan.army(side).edge.opposite} edge."
        case Objectives(side=side, objectives=objectives):
            return f"the {side.noun} must hold {', '.join(f'{each.name} ({each.area})' for each in objectives)}."
        case Goals():
            return "the first side to meet its goals wins."
        case points:
            return f"a lead of {points.victory} points wins, and {points.decisive} is decisive."


def _holdings(army: Army) -> Iterator[str]:
    yield f"{army.edge} edge"
    yield f"zone {army.zone}"
    if army.defences:
        yield f"defences {army.defences}"
    stores = {
        "aircraft": army.aircraft,
        "Supply Bases": len(army.supply),
        "inches of mines": army.mines,
        "mine blocks": army.mine_blocks,
        "trenches": army.trenches,
    }
    yield from (f"{name} {count}" for name, count in stores.items() if count)
    yield from (rule for rule, holds in (("all dug in", army.all_dug_in), ("stands fast", army.stands_fast)) if holds)
    if army.manner:
        yield f"manner {army.manner}"
    if army.staff_cards:
        yield f"staff cards {', '.join(army.staff_cards)}"


def _formation(card: Card, side: Side, scenario: Scenario) -> str:
    bases = ", ".join(
        f"{count} {scenario.units[kind].name}" + (f" ({card.names[kind]})" if kind in card.names else "")
        for kind, count in scenario.strength(card).items()
    )
    notes = [card.id, scenario.nation(card, side).title()]
    notes += card.traits
    if card.attached_to:
        notes.append(f"attached to {card.attached_to}")
    if card.arrives:
        entry = entry_of(card.entry, scenario.battle.army(side).edge, drawn(scenario.battle))
        notes.append(f"arrives in turn {card.arrives} at {entry}")
    return f"  {card.name} [{', '.join(notes)}]: {bases}"
