"""The table on the screen. While a side gives its orders, its stands are drawn where those would take them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve

from hc_tui.display.badges import named_badge
from hc_tui.display.counters import Counter
from hc_tui.display.map import MapModel, wash
from hc_tui.display.rows import Ink, Row, Shade, Sheet, Span, row
from hc_tui.display.scene import Focus, Scene, Section
from hc_tui.engine.errors import Refusal
from hc_tui.engine.measures import capital, counted, inches, listed, percent
from hc_tui.engine.orders import Fire, Volley
from hc_tui.geometry import grid
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.presenter import sheets
from hc_tui.rulesets.afrika_korps.presenter.ground import TABLE, stands_seen, table_ground
from hc_tui.rulesets.afrika_korps.rules import game
from hc_tui.rulesets.afrika_korps.rules.dates import time_of
from hc_tui.rulesets.afrika_korps.rules.kinds import Weapon
from hc_tui.rulesets.afrika_korps.rules.orders import Engage
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.table import Phase, Stance, Stand, Status, Table, Terrain
from hc_tui.rulesets.afrika_korps.rules.state.war import View
from hc_tui.rulesets.afrika_korps.rules.table import aiming, direct_fire, harm, movement, sight, standalone
from hc_tui.rulesets.afrika_korps.rules.table import orders as table_umpire
from hc_tui.rulesets.afrika_korps.rules.table.aiming import Mode, Shot
from hc_tui.rulesets.afrika_korps.rules.table.events import KILLED
from hc_tui.sides import Side

_PROMPTS = {
    Phase.SET_UP: "Set up: {group} moves a group and {move} one stand. {end} when done.",
    Phase.MOVEMENT: "{group} sends a group, {move} a stand; {tasks} and {task} give tasks. {end} carries it all out.",
    Phase.FIRE: "All fire at will, unless {fire}, {engage} or {volley} gives a target. {end} opens fire.",
}
_ASPECTS = {harm.FRONT: "Front", harm.SIDE: "Side", harm.REAR: "Rear"}


def scene(table: Table, view: View) -> Scene:
    side, operation = view.side or Side.AXIS, view.war.operation
    groups = _groups(table.mover, table) if view.deciding else {}
    leaders = {key: tuple(s.id for s in stands if not s.is_shaken) for key, stands in groups.items()}
    idle = {
        key
        for key, stands in groups.items()
        if not any(s.goal or s.task if table.phase is Phase.MOVEMENT else s.target for s in stands)
    }
    counters = tuple(_placed(stand, table) for stand in shown(table, view).occupants.values())
    return Scene(
        side=side,
        title="Table",
        subtitle=operation.name if operation else table.scenario.title,
        clock=f"Turn {table.move} of {table.moves}, {time_of(table.now)}{' night' * table.night}",
        phase=Span(game.phase_name(table), Ink.text_of(table.mover)),
        score="VP " + " ".join(f"{each.noun} {_points(each, table, view)}" for each in Side),
        prompt=_PROMPTS[table.phase],
        aim=sheets.table_aim(table),
        map=MapModel(table_ground(table), counters, view.side),
        armies={each: tuple(_army(each, table, view)) for each in Side},
        ready=tuple(names for key, names in leaders.items() if names and key in idle),
        occupied=tuple(names for key, names in leaders.items() if names and key not in idle),
        anchor=table.zone(side).centre,
    )


def shown(table: Table, view: View) -> Table:
    return table_umpire.projected(table) if view.deciding and table.phase is Phase.MOVEMENT else table


def focus(table: Table, view: View, partial: Sequence[str], cursor: Cell, unit: str | None) -> Focus:
    here = table.stands.get(unit or "")
    rows = tuple(_rows(here, cursor, table, view))
    match partial:
        case ["move" | "group" as verb, name]:
            return _sending(verb, table.stands[name], cursor, table, view)
        case ["fire" | "engage" as verb, name] if here:
            return _aiming((Fire if verb == "fire" else Engage)(name, here.id), table, view)
        case ["volley"] if here:
            return _aiming(Volley(here.id), table, view)
    prompt = "Which task?" if partial[1:] else "Which stand?" * bool(partial)
    if not (here and here.side is view.side):
        return Focus(prompt, rows)
    marks = wash(filter(None, [here.goal]), Shade.REACH)
    if here.target in table.stands:
        marks[table.stands[here.target].at] = Shade.TARGET
    mates = (s.at for s in _last_shown(table, view).group(here) if s.id != here.id)
    return Focus(prompt, rows, marks | wash(mates, Shade.SELECTED))


def overlay(table: Table, view: View, name: str, unit: str | None) -> Focus:
    threats = name == "threats"
    stands = table.known_foes(view.side or Side.AXIS) if threats else list(filter(None, [table.stands.get(unit or "")]))
    reach = {
        s.at: max((w.ap or w.range or w.he for w in table.scenario.arms[s.kind]), default=0)
        for s in stands
        if s.on_table
    }
    cells = (
        to
        for to in table.area.cells()
        if any(grid.within(at, to, r) and sight.is_clear(at, to, table) for at, r in reach.items())
    )
    return Focus(shades=wash(cells, Shade.DANGER if threats else Shade.RANGE))


def examine(table: Table, view: View, cursor: Cell) -> Sheet:
    there = shown(table, view).occupants.get(cursor)
    stand = table.stands[there.id] if there else None
    rows = list(_rows(stand, cursor, table, view))
    if stand:
        kind = stand.kind
        rows += [
            row(),
            row(
                f"Id {stand.id}. It moves {inches(kind.road)} by road, and {inches(kind.country)} across country.",
                rule=Rule.TABLE_MOVEMENT,
            ),
        ]
        rows += (
            row(f"{weapon.name}: {weapon_text(weapon)}.", rule=Rule.STANDS) for weapon in table.scenario.arms[kind]
        )
        rows += [row(f"Attack {kind.attack}, defence {kind.defence}.", rule=Rule.DAMAGE)] * bool(
            kind.attack or kind.defence
        )
    return Sheet(f"Place {cursor}", tuple(rows))


def weapon_text(weapon: Weapon) -> str:
    reaches = (("range", weapon.range), ("AP", weapon.ap), ("HE", weapon.he), ("burst", weapon.burst))
    return ", ".join(f"{name} {inches(reach)}" for name, reach in reaches if reach)


def states_of(stand: Stand, table: Table) -> list[str]:
    riders, command = table.passengers(stand), table.commands.get(stand.command)
    states = {
        f"going to {stand.goal}": stand.goal,
        str(stand.task).replace("-", " "): stand.task,
        "covering fire" if stand.stance is Stance.COVER else stand.stance.replace("-", " "): stand.stance
        is not Stance.FREE,
        "has a target": stand.target,
        "ranged in": stand.observer,
        "pinned": stand.pinned,
        "routed" if stand.routed else "retreating": stand.fleeing,
        "rallying": stand.rallying and not stand.fleeing,
        "in a melee": stand.on_table and aiming.in_melee(stand, table),
        f"carries {listed(each.kind.name for each in riders)}": riders,
        "orders lost": command and command.lost_orders,
        "ammunition low": command and command.low_ammunition,
        "gone to ground": command and command.grounded,
    }
    return [state for state, holds in states.items() if holds]


def odds_rows(shot: Shot, table: Table) -> Iterator[Row]:
    preview = table_umpire.odds(shot, table)
    yield row(shot.weapon.name, Ink.HEADING, inches(grid.distance(shot.firer.at, shot.target.at)), Rule.FIRE)
    if shot.mode is Mode.SHOT:
        yield row(f"Kill, {preview.throws[KILLED]} on 3 dice", Ink.GOOD, percent(preview.chances[KILLED]), Rule.DAMAGE)
        aspect = harm.aspect(shot.target, shot.firer.at)
        yield from [
            row(f" {_ASPECTS[aspect]}", Ink.DIM, f"defence {aspect:+}", Rule.DAMAGE)
        ] * shot.target.kind.is_armoured
    elif shot.mode in (Mode.SHELL, Mode.INDIRECT):
        yield row("On target", Ink.GOOD, percent(sum(preview.chances.values(), Fraction(0))), Rule.ARTILLERY)
        yield from [row(" Once it is ranged in", Ink.DIM, rule=Rule.ARTILLERY)] * (
            shot.mode is Mode.INDIRECT and not shot.firer.observer
        )
    else:
        lost = [int(name.removeprefix("lost-")) for name in preview.chances]
        yield row("Men lost", Ink.GOOD, f"{min(lost)} to {max(lost)}", Rule.SMALL_ARMS)
        yield from (row(f" {text}", Ink.DIM, f"x{part}", rule) for text, rule, part in direct_fire.factors(shot, table))
        yield from [row(" Enfilade: twice, first", Ink.DIM, rule=Rule.SMALL_ARMS)] * direct_fire.is_enfilade(shot)


_shown: list[tuple[Table, Table]] = []


def _last_shown(table: Table, view: View) -> Table:
    """Kept from one cursor key to the next."""
    if not (_shown and _shown[0][0] is table):
        _shown[:] = [(table, shown(table, view))]
    return _shown[0][1]


def _points(side: Side, table: Table, view: View) -> int:
    """Who holds the objective is known only at the end."""
    if view.war.result and not view.war.campaign:
        return standalone.points(side, table)
    return standalone.losses(side.enemy, sight.scored(table, view.side))


def _sending(verb: str, stand: Stand, cursor: Cell, table: Table, view: View) -> Focus:
    name = table.groups[stand.group] if verb == "group" else stand.kind.name
    ground = tuple(_rows(None, cursor, table, view))
    if table.phase is Phase.SET_UP:
        return Focus(f"{name}: set up where?", ground, wash(table.zone(table.mover).cells(), Shade.REACH))
    rate = int(stand.kind.country * movement.pace(stand, table))
    shades = wash(filter(table.area.holds, grid.around(stand.at, rate)), Shade.REACH)
    far = grid.distance(stand.at, cursor)
    moves = row(
        f"{inches(far)}: {counted(-(-far // rate), 'move')}" if rate else "It cannot move now.",
        rule=Rule.TABLE_MOVEMENT,
    )
    return Focus(f"{name}: go to where? The order stands until it is done.", (moves, *ground), shades)


def _aiming(order: Fire | Engage | Volley, table: Table, view: View) -> Focus:
    target = table.stands[order.target]
    try:
        firers = table_umpire.firers(order, table)
    except Refusal as refusal:
        return Focus("Fire at what?", (Row(_tag(target, view)), row(refusal.reason, Ink.WARNING, rule=refusal.rule)))
    rows = [each for shot in aiming.shots_at(firers[0], target, table) for each in odds_rows(shot, table)]
    others = [row(f"and {counted(len(firers) - 1, 'more stand')}", Ink.DIM)] * (len(firers) > 1)
    shades = wash((stand.at for stand in firers), Shade.SELECTED) | {target.at: Shade.TARGET}
    return Focus(
        "Fire at what? The dice are rolled when both sides have chosen.",
        (Row(_tag(target, view)), *rows, *others),
        shades,
    )


def _tag(stand: Stand, view: View) -> tuple[Span, ...]:
    return named_badge(_counter(stand), view.side)


def _counter(stand: Stand) -> Counter:
    kind = stand.kind
    return Counter(
        id=stand.id,
        side=stand.side,
        at=stand.at,
        code=kind.letter,
        kind=kind.name,
        name=kind.name,
        facing=stand.facing,
        figures=f"{kind.attack}-{kind.defence}" if kind.attack or kind.defence else counted(stand.men, "man", "men"),
        hq=kind.hq,
    )


def _placed(stand: Stand, table: Table) -> Counter:
    """Its counter, with how it stands on this table."""
    given = table.stands[stand.id]
    has_orders = given.target if table.phase is Phase.FIRE else given.goal or given.task
    return evolve(
        _counter(stand),
        formation=table.groups.get(stand.group, ""),
        spent=bool(has_orders or stand.is_shaken or stand.pinned),
        dug_in=direct_fire.in_cover(stand.at, table) or table.terrain(stand.at) == Terrain.HOUSE,
        dispersed=stand.is_shaken,
        loaded=bool(table.passengers(stand)),
    )


def _rows(stand: Stand | None, at: Cell, table: Table, view: View) -> Iterator[Row]:
    if stand:
        yield Row(_tag(stand, view), (Span(f"{stand.men}/{stand.kind.men} men" * bool(stand.kind.men)),), Rule.STANDS)
        yield row(f" Faces {stand.facing}", Ink.DIM, rule=Rule.DAMAGE)
        if states := states_of(stand, table):
            yield row(f" {capital(', '.join(states))}", Ink.WARNING, rule=Rule.TABLE)
    work = table.work(at)
    yield row(
        capital(work) if work else "Objective" if at == table.objective else TABLE[table.terrain(at)].name,
        right=str(at),
        rule=Rule.TABLE_MOVEMENT,
    )


def _groups(side: Side, table: Table) -> dict[str, list[Stand]]:
    groups: dict[str, list[Stand]] = {}
    for stand in table.armies[side]:
        groups.setdefault(stand.group, []).append(stand)
    return groups


def _army(side: Side, table: Table, view: View) -> Iterator[Section]:
    """Its own by group, and the enemy's by type."""
    stands = table.armies[side]
    heading = Row(
        (Span(side.noun.upper(), Ink.text_of(side)),),
        (Span(stands_seen(len(stands), side, view), Ink.DIM),),
        units=tuple(s.id for s in stands),
    )
    alike: dict[str, list[Stand]] = {}
    for stand in stands:
        alike.setdefault(table.groups.get(stand.group, stand.kind.name), []).append(stand)
    rows = [
        Row((_tag(_typical(each), view)[0], Span(f" {name}")), (Span(str(len(each))),), units=tuple(s.id for s in each))
        for name, each in alike.items()
    ]
    waiting = [
        stand.arrives for stand in table.stands.values() if stand.side is side and stand.status is Status.WAITING
    ]
    yield Section(
        heading, (*rows, *([row(f"{len(waiting)} to come", Ink.WARNING, f"T{min(waiting)}")] if waiting else []))
    )


def _typical(stands: Sequence[Stand]) -> Stand:
    """Of the commonest type, or the first of those that tie."""
    return max(stands, key=lambda stand: sum(each.kind is stand.kind for each in stands))
