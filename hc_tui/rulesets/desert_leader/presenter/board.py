"""The map as glyphs. A hex is a cross: three characters, with one above and one below that show round a counter."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hc_tui.display.board import HEX_FACE, Board, Counter, legend_row, shade_rows
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.display.signs import Mark, Sign, fortified
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.desert_leader.battle import Unit
from hc_tui.rulesets.desert_leader.game import View
from hc_tui.rulesets.desert_leader.ground import OPEN, Ground, Hexside, Terrain
from hc_tui.rulesets.desert_leader.scenario import Work
from hc_tui.sides import Side


class Face(NamedTuple):
    text: str
    ink: Ink
    name: str
    effect: str = ""


GROUND = {
    Terrain.CLEAR: Face(" . ", Ink.DESERT, "Clear"),
    Terrain.ROAD: Face(Sign.ROAD * HEX_FACE, Ink.ROAD, "Road", "1 a hex along it."),
    Terrain.TOWN: Face(Sign.BUILDINGS * HEX_FACE, Ink.VILLAGE, "Town", "Die +1, defence +5."),
    Terrain.WOODS: Face(Sign.TREES * HEX_FACE, Ink.WOOD, "Woods", "Die +1."),
    Terrain.SLOPE: Face(Sign.HIGH_GROUND * HEX_FACE, Ink.HILL, "Slope", "Sees over all but crests."),
    Terrain.WATER: Face(Sign.WATER * HEX_FACE, Ink.SEA, "Water", "Impassable."),
}
WORKS = {
    Work.FORT: Face(fortified(Sign.BUNKER), Ink.TEXT, "Fort", "Die +2, defence +10."),
    Work.POSITION: Face(fortified("P"), Ink.TEXT, "Position", "Die +2."),
    Work.BLOCK: Face(Sign.OBSTACLE * HEX_FACE, Ink.TEXT, "Block", "Takes a whole move."),
    Work.TRENCH: Face(Sign.TRENCH * HEX_FACE, Ink.TEXT, "Trench", "Infantry only."),
    Work.MINES: Face(Sign.MINES.center(HEX_FACE), Ink.TEXT, "Mines 1-1"),
    Work.DENSE_MINES: Face(Sign.MINES * HEX_FACE, Ink.TEXT, "Mines 2-1"),
}
_SIDES = {Direction.EAST: (2, 0, "|"), Direction.SOUTH_EAST: (1, 1, "/"), Direction.SOUTH_WEST: (-1, 1, "\\")}
"""Where each is drawn, from a hex's middle character, and the stroke of a ridge there."""
_BLANK = Span(" ", Ink.DESERT)


def board(view: View) -> Board:
    battle = view.battle
    # The first of a stack is the one drawn.
    stacks = (sorted(stack, key=lambda unit: -unit.kind.attack) for stack in battle.stacks.values())
    counters = (counter(unit, view) for stack in stacks for unit in stack)
    works = tuple((site.at, site.work, site.side) for site in battle.sites)
    return Board(drawn(battle.ground, works, battle.wrecks), tuple(counters), hexes=True, hexsides=True)


def counter(unit: Unit, view: View) -> Counter:
    """Its code, and then the size of its stack, or else a mark for dispersal or a passenger."""
    size = len(view.battle.stacks.get(unit.at, ()))
    state = Mark.DISPERSED if unit.dispersed else Mark.MORE if unit.load and not unit.portee else " "
    mark = str(min(size, 9)) if size > 1 else state
    return Counter(
        unit.id, unit.at, code(unit, view).text + mark, code(unit, view).ink, view.battle.is_sheltered(unit.at)
    )


def code(unit: Unit, view: View) -> Span:
    text = unit.kind.code if unit.side is (view.side or Side.AXIS) else unit.kind.code.lower()
    return Span(text, Ink.counter_of(unit.side, not unit.is_ready))


def tag(unit: Unit, view: View) -> tuple[Span, ...]:
    return code(unit, view), Span(f" {unit.name}")


@lru_cache(maxsize=4)
def drawn(
    ground: Ground, works: tuple[tuple[Cell, Work, Side], ...], wrecks: tuple[Cell, ...]
) -> tuple[tuple[Span, ...], ...]:
    width, height = (HEX_FACE + 1) * ground.area.width + 1, 2 * ground.area.height - 1
    glyphs, blank = [[_BLANK] * width for _ in range(height)], Board(((),), (), hexes=True, hexsides=True)

    def put(at: Cell, dx: int, dy: int, text: str, ink: Ink) -> None:
        x, y = blank.drawn_at(at)[1].shifted(dx, dy)
        for column, char in enumerate(text, x):
            if 0 <= y < height and 0 <= column < width:
                glyphs[y][column] = Span(char, ink)

    for at, terrain in ground.terrain.items():
        face, sides = GROUND[terrain], ground.sides_of(at)
        put(at, -1, 0, face.text, face.ink)
        for dy in () if terrain in OPEN else (-1, 1):
            put(at, 0, dy, face.text[1], face.ink)
        for direction, (dx, dy, stroke) in _SIDES.items():
            other = hexes.neighbour(at, direction)
            if kind := sides.get(direction):
                put(at, dx, dy, *_hexside(kind, stroke))
            elif terrain is not Terrain.CLEAR and ground.terrain.get(other) is terrain:
                put(at, dx, dy, face.text[1] if terrain is Terrain.ROAD else " ", face.ink)
    for at, work, side in works:
        put(at, -1, 0, WORKS[work].text, Ink.works_of(side))
        put(at, 0, -1 if at.y else 1, WORKS[work].text[1], Ink.works_of(side))
    for at in wrecks:
        put(at, 0, 1 if at.y < ground.area.bottom else -1, Sign.WRECK, Ink.CLOUD)
    return tuple(map(tuple, glyphs))


def _hexside(kind: Hexside, stroke: str) -> tuple[str, Ink]:
    return {
        Hexside.DUNE: (Sign.DUNE, Ink.WADI),
        Hexside.RIDGE: (stroke, Ink.CLIFF),
        Hexside.CREST: (Sign.HIGH_GROUND, Ink.CLIFF),
    }[kind]


def _in_fours(entries: Sequence[tuple[str, Ink, str]]) -> Iterator[Row]:
    return (legend_row(*entries[first : first + 4]) for first in range(0, len(entries), 4))


LEGEND = (
    row("Your units are capitals. Tab goes through a stack, and the sidebar names it."),
    legend_row(
        ("GR3", Ink.AXIS, "stack of three"),
        ("HT+", Ink.AXIS, "loaded"),
        ("RI!", Ink.AXIS_SPENT, "dispersed"),
        ("RI ", Ink.AXIS_SPENT, "spent"),
    ),
    *_in_fours(
        [
            (text, Ink.KEY, name)
            for text, name in (
                *(("RI", "rifles"), ("MG", "machine guns"), ("EN", "engineers"), ("MO", "mortars")),
                *(("AT", "anti-tank gun"), ("EE", "88mm"), ("HW", "howitzer"), ("AA", "anti-aircraft")),
                *(("TR", "truck"), ("HT", "halftrack"), ("BC", "Bren carrier"), ("AC", "armoured car")),
                *(("MC", "motorcycles"), ("IG", "infantry gun"), ("TD", "tank destroyer"), ("LT", "light tank")),
            )
        ]
    ),
    row("MT is an M13/40, and PA to PJ are Panzers. Other tanks go by their initials."),
    row("A unit in works is underlined. The ground under a counter shows above and below it."),
    row(),
    *_in_fours(
        [
            *((face.text, face.ink, face.name.lower()) for face in GROUND.values()),
            *((_hexside(kind, "/")[0], _hexside(kind, "/")[1], f"{kind} hexside") for kind in Hexside),
            (Sign.WRECK, Ink.CLOUD, "wreck"),
            *((face.text, Ink.WORKS, face.name.lower()) for face in WORKS.values()),
        ]
    ),
    row(),
    *shade_rows(
        risk="a quick march, or a move under the enemy's guns",
        danger="mines, or the enemy's reach",
        zone="sight, or the reach of the unit under the cursor",
    ),
)
