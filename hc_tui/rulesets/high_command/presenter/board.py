"""The table as glyphs."""

from collections.abc import Iterator
from functools import lru_cache

from hc_tui.display.board import Board, Counter, legend_row, shade_rows
from hc_tui.display.rows import Ink, Row, Shade, Span, row
from hc_tui.display.signs import Mark, Sign, fortified
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.battle import Base, Battle, Gap, Minefield, Trench
from hc_tui.rulesets.high_command.game import View
from hc_tui.rulesets.high_command.rules import Rule
from hc_tui.rulesets.high_command.scenario import Breakout, Edge, Objectives, Scenario
from hc_tui.rulesets.high_command.table import Table, Terrain
from hc_tui.sides import Side

GROUND = {
    Terrain.DESERT: (Span(" ", Ink.DESERT), "Open desert", "", Rule.MOVEMENT),
    Terrain.ROAD: (Span(Sign.ROAD, Ink.ROAD), "Road", "No faster than the desert.", Rule.MOVEMENT),
    Terrain.HILL: (Span(Sign.HIGH_GROUND, Ink.HILL), "Hill", "Cover and a long view.", Rule.COVER),
    Terrain.WOOD: (Span(Sign.TREES, Ink.WOOD), "Wood", "Cover. Blocks sight.", Rule.COVER),
    Terrain.VILLAGE: (Span(Sign.BUILDINGS, Ink.VILLAGE), "Village", "Cover. Blocks sight.", Rule.COVER),
    Terrain.WADI: (Span(Sign.WADI, Ink.WADI), "Wadi", "Infantry and guns save better.", Rule.WADI),
    Terrain.ESCARPMENT: (Span(Sign.IMPASSABLE, Ink.CLIFF), "Escarpment", "Impassable. Blocks sight.", Rule.ESCARPMENT),
    Terrain.SEA: (Span(Sign.WATER, Ink.SEA), "Sea", "Impassable.", Rule.ESCARPMENT),
}
"""Each terrain's glyph, name, effect and rule."""
GRID_COLUMNS, GRID_ROWS = 6, 3
"""The dots are one ordinary move apart."""


def board(view: View) -> Board:
    battle = view.battle
    ground = _ground(battle.scenario, battle.table, battle.minefields, battle.gaps, battle.trenches)
    return Board(ground, tuple(counter(base, view) for side in Side for base in battle.on_table(side)))


def glyph(base: Base, view: View) -> str:
    """A type letter and a division's mark. The viewer's own are capitals; a spectator's are the Axis."""
    mark = view.battle.formations[base.division].mark if base.division else Mark.SUPPLY
    letter = base.kind.letter
    return (letter.upper() if base.side is (view.side or Side.AXIS) else letter.lower()) + mark


def is_spent(base: Base, battle: Battle) -> bool:
    return base.id in battle.acted or base.is_dispersed_hq


def counter(base: Base, view: View) -> Counter:
    battle = view.battle
    text = glyph(base, view)
    if base.id in battle.strikes:
        text = text[0] + Mark.AIR_TARGET
    return Counter(base.id, base.at, text, Ink.counter_of(base.side, is_spent(base, battle)), battle.is_dug_in(base))


def tag(base: Base, view: View) -> tuple[Span, ...]:
    """A base as its counter and its name."""
    return Span(glyph(base, view), Ink.counter_of(base.side, is_spent(base, view.battle))), Span(f" {base.name}")


@lru_cache(maxsize=4)
def _ground(
    scenario: Scenario,
    table: Table,
    minefields: tuple[Minefield, ...],
    gaps: tuple[Gap, ...],
    trenches: tuple[Trench, ...],
) -> tuple[tuple[Span, ...], ...]:
    glyphs = {cell: GROUND[terrain][0] for cell, terrain in table.terrain.items()}
    glyphs |= {cell: Span(Sign.DESERT, Ink.DESERT) for cell in _dots(table) if table.terrain[cell] is Terrain.DESERT}
    glyphs |= {cell: mark for cell, mark in _edges(scenario, table) if cell not in table.impassable}
    if isinstance(victory := scenario.battle.victory, Objectives):
        glyphs |= {
            cell: Span(Sign.OBJECTIVE, Ink.OBJECTIVE) for area in victory.areas.values() for cell in area.cells()
        }
    glyphs |= {cell: Span(Sign.MINES, Ink.works_of(field.side)) for field in minefields for cell in field.area.cells()}
    glyphs |= {cell: Span(Sign.LANE, Ink.ROAD) for gap in gaps for cell in gap.area.cells()}
    for trench in trenches:
        glyphs |= {trench.at.shifted(x): Span(char, Ink.works_of(trench.side)) for x, char in enumerate(fortified())}
    return tuple(tuple(glyphs[Cell(x, y)] for x in range(table.area.width)) for y in range(table.area.height))


def _dots(table: Table) -> Iterator[Cell]:
    area = table.area
    return (Cell(x, y) for y in range(0, area.height, GRID_ROWS) for x in range(0, area.width, GRID_COLUMNS))


def _edges(scenario: Scenario, table: Table) -> Iterator[tuple[Cell, Span]]:
    """Each side's own edge, and the exit."""
    area = table.area
    column = {Edge.WEST: 0, Edge.EAST: area.right}
    victory = scenario.battle.victory
    for y in range(area.height):
        for side in Side:
            yield Cell(column[scenario.battle.army(side).edge], y), Span("|", Ink.works_of(side))
        if isinstance(victory, Breakout):
            edge = scenario.battle.army(victory.side).edge.opposite
            yield Cell(column[edge], y), Span(">" if edge is Edge.EAST else "<", Ink.OBJECTIVE)


LEGEND = (
    Row((Span("A counter is a type and a division. Yours are capitals, the enemy's small."),)),
    legend_row(
        ("T1", Ink.AXIS, "yours"),
        ("t1", Ink.ALLIES, "the enemy's"),
        ("T1", Ink.AXIS_SPENT, "has acted"),
        ("t^", Ink.ALLIES, "air target"),
    ),
    Row((Span("In the sidebar, astray means out of command, and fled a Dispersed HQ.", Ink.DIM),)),
    legend_row(("H", Ink.KEY, "HQ"), ("R", Ink.KEY, "Recon"), ("F", Ink.KEY, "Foot"), ("M", Ink.KEY, "Motorised")),
    legend_row(
        ("T", Ink.KEY, "Tank"), ("C", Ink.KEY, "Cruiser"), ("L", Ink.KEY, "Light Tank"), ("K", Ink.KEY, "Tiger")
    ),
    legend_row(
        ("A", Ink.KEY, "Artillery"),
        ("E", Ink.KEY, "88mm"),
        ("G", Ink.KEY, "Anti-tank gun"),
        ("S$", Ink.KEY, "Supply Base"),
    ),
    legend_row(("B", Ink.KEY, "Bersaglieri"), ("P", Ink.KEY, "Paratroops"), ("__", Ink.KEY, "underlined: dug in")),
    legend_row(
        ("^^", Ink.HILL, "hill"), ("##", Ink.VILLAGE, "village"), ("&&", Ink.WOOD, "wood"), (";;", Ink.WADI, "wadi")
    ),
    legend_row(
        ("%%", Ink.CLIFF, "escarpment"),
        ("~~", Ink.SEA, "sea"),
        ("==", Ink.ROAD, "road"),
        (". ", Ink.DESERT, "one move apart"),
    ),
    legend_row(
        ("**", Ink.AXIS_WORKS, "Axis mines"),
        ("**", Ink.ALLIES_WORKS, "Allied mines"),
        ("--", Ink.ROAD, "gap"),
        ("[]", Ink.AXIS_WORKS, "empty trench"),
    ),
    legend_row(
        ("++", Ink.OBJECTIVE, "objective"), (" >", Ink.OBJECTIVE, "exit"), ("| ", Ink.AXIS_WORKS, "a side's own edge")
    ),
    row(),
    *shade_rows(risk="out of command", danger="mines, or the enemy's reach", zone="command, spotting or set-up"),
    Row((Span("t1", Ink.ALLIES, Shade.TARGET), Span(" could be shot"))),
)
