"""The operations map on the screen."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from hc_tui.display.badges import named_badge
from hc_tui.display.counters import Counter
from hc_tui.display.formations import formation
from hc_tui.display.ground import OBJECTIVE, Site
from hc_tui.display.map import MapModel, wash
from hc_tui.display.progress import Strength
from hc_tui.display.rows import Ink, Row, Shade, Sheet, Span, row
from hc_tui.display.scene import Focus, Scene, Section
from hc_tui.engine.controls import Words
from hc_tui.engine.measures import counted, listed
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.presenter import sheets, strategic_board
from hc_tui.rulesets.afrika_korps.presenter.ground import STRATEGIC, army_heading, hex_ground, stands_seen
from hc_tui.rulesets.afrika_korps.rules import game
from hc_tui.rulesets.afrika_korps.rules.dates import time_of
from hc_tui.rulesets.afrika_korps.rules.operations import marching, orders
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.operation import CENTRE, DEPLOYMENT, Force, Operation
from hc_tui.rulesets.afrika_korps.rules.state.war import View
from hc_tui.sides import Side


def scene(operation: Operation, view: View) -> Scene:
    side, own = view.side or Side.AXIS, operation.army(operation.mover) if view.deciding else []
    shown = marching.march(operation) if view.deciding else operation
    counters = tuple(
        evolve(_counter(operation.forces[force.id], view), at=force.at, dug_in=force.entrenched)
        for force in shown.occupants.values()
    )
    if operation.deploying:
        prompt = f"Deploy within {DEPLOYMENT} miles of the centre: {{move}} moves a unit. {{end}} when done."
    else:
        prompt = "{move} sends a unit, and {group} all. {end} ends the hour; {wait} lets hours pass."
    return Scene(
        side=side,
        title="Operations map",
        subtitle=operation.name,
        clock=f"Turn {game.turn(view.war)}, day {operation.day} {time_of(operation.hour)}",
        phase=Span(game.phase_name(operation), Ink.text_of(operation.mover)),
        score="Take the centre ++" if side is operation.attacker else "Hold the centre ++",
        prompt=prompt,
        aim=sheets.OPERATION_AIM,
        map=MapModel(hex_ground(operation.rows, (Site(OBJECTIVE, (CENTRE,)),)), counters, view.side),
        armies={each: tuple(_army(each, operation, view)) for each in Side},
        ready=tuple(filter(None, [tuple(force.id for force in own if not force.goal)])),
        occupied=tuple(filter(None, [tuple(force.id for force in own if force.goal)])),
        anchor=CENTRE,
    )


def at_cursor(operation: Operation, view: View, cursor: Cell, unit: str | None) -> Focus:
    force = operation.forces.get(unit or "")
    goals = [force.goal] if force and force.goal else []
    return Focus(rows=tuple(_rows(force, cursor, operation, view)), shades=wash(goals, Shade.REACH))


def move(operation: Operation, view: View, words: Words, cursor: Cell, unit: str | None, who: str = "") -> Focus:
    """`who` is for an order to more than the unit that it names."""
    here = at_cursor(operation, view, cursor, unit)
    if not words[1:]:
        return evolve(here, prompt="Which unit?")
    force = operation.forces[words[1]]
    if operation.deploying:
        return Focus(f"{force.name}: deploy where?", here.rows, wash(orders.places(operation), Shade.REACH))
    far, miles = marching.miles_to(force.at, operation.rows), marching.miles(force, operation)
    hours = (row(f"About {counted(-(-far[cursor] // miles), 'hour')}", rule=Rule.OPERATIONS),) if cursor in far else ()
    shades = wash((at for at, each in far.items() if each <= miles), Shade.REACH)
    return Focus(
        f"{who or force.name}: march to where? The order stands until it is done.", (*hours, *here.rows), shades
    )


group = partial(move, who="All")


def overlay(operation: Operation, view: View, name: str, unit: str | None) -> Focus:
    side = view.side or Side.AXIS
    if name == "threats":
        cells = (
            at for foe in operation.army(side.enemy) for at in hexes.within(foe.at, marching.miles(foe, operation))
        )
        return Focus(shades=wash(cells, Shade.DANGER))
    reach = marching.sight(operation)
    return Focus(
        shades=wash((at for force in operation.army(side) for at in hexes.within(force.at, reach)), Shade.RANGE)
    )


def examine(operation: Operation, view: View, cursor: Cell) -> Sheet:
    force = (marching.march(operation) if view.deciding else operation).occupants.get(cursor)
    stands = (row(listed(model.kind.name for model in force.models), rule=Rule.STANDS),) if force else ()
    return Sheet(f"Hex {cursor}", (*_rows(force, cursor, operation, view), *stands))


def _tag(force: Force, view: View) -> tuple[Span, ...]:
    return named_badge(_counter(force, view), view.side)


def _counter(force: Force, view: View) -> Counter:
    """Its code is the one that it has on the strategic map."""
    assert view.war.campaign
    code, kind = strategic_board.kind_of(view.war.campaign.units[force.id])
    return Counter(
        id=force.id,
        side=force.side,
        at=force.at,
        code=code,
        kind=kind,
        name=force.name,
        figures=counted(len(force.models), "stand"),
        spent=bool(force.goal),
    )


def _rows(force: Force | None, at: Cell, operation: Operation, view: View) -> Iterator[Row]:
    if force:
        yield Row(_tag(force, view), rule=Rule.UNITS)
        yield row(
            f" {counted(len(force.models), 'stand')}, {marching.miles(force, operation)} mph", rule=Rule.OPERATIONS
        )
        if force.entrenched:
            yield row(" Dug in, until it moves", Ink.GOOD, rule=Rule.TRENCHES)
        if force.goal:
            yield row(f" Going to {force.goal}", Ink.DIM)
    yield row(
        "The centre" if at == CENTRE else STRATEGIC[operation.terrain(at)].name, right=str(at), rule=Rule.OPERATIONS
    )


def _army(side: Side, operation: Operation, view: View) -> Iterator[Section]:
    forces = operation.army(side)
    yield Section(army_heading(side, stands_seen(sum(len(force.models) for force in forces), side, view)))
    for force in forces:
        stands = Row(_tag(force, view), (Span(str(len(force.models))),), units=(force.id,))
        orders = Span("march" if force.goal else "dug" if force.entrenched else "", Ink.GOOD)
        yield formation(force.name, side, Strength(len(force.models)), [stands], orders)
