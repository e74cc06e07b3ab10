"""The map as glyphs."""

from functools import lru_cache

from hc_tui.display.board import HEX_FACE, Board, Counter, legend_row, shade_rows
from hc_tui.display.rows import Ink, Row, Shade, Span, row
from hc_tui.display.signs import Mark, Sign
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.battle import Battle, Holders, Known, Trace, Unit
from hc_tui.rulesets.western_desert.game import View
from hc_tui.rulesets.western_desert.ground import Ground, Terrain
from hc_tui.sides import Side

GROUND = {
    Terrain.DESERT: (" . ", Ink.DESERT, "Open desert", ""),
    Terrain.ROAD: (Sign.ROAD * HEX_FACE, Ink.ROAD, "Road", "A move all by road goes 1 further."),
    Terrain.TOWN: (Sign.BUILDINGS * HEX_FACE, Ink.VILLAGE, "Town", "Cover. Blocks sight."),
    Terrain.WADI: (Sign.WADI * HEX_FACE, Ink.WADI, "Wadi", "Cover. Fire only at the next hex."),
    Terrain.SCRUB: (Sign.TREES * HEX_FACE, Ink.WOOD, "Scrub", "Cover."),
    Terrain.RIDGE: (Sign.HIGH_GROUND * HEX_FACE, Ink.HILL, "Ridge", "Cover, and 1 more range. Blocks sight."),
    Terrain.CLIFF: (Sign.IMPASSABLE * HEX_FACE, Ink.CLIFF, "Cliff", "Impassable. Blocks sight."),
}
"""Each terrain's face, ink, name and effect."""
MINES, DUST, SMOKE = (sign * HEX_FACE for sign in (Sign.MINES, Sign.DUST, Sign.SMOKE))

_POINTERS = {
    Direction.EAST: ("", ">"),
    Direction.SOUTH_EAST: ("", "\\"),
    Direction.NORTH_EAST: ("", "/"),
    Direction.WEST: ("<", ""),
    Direction.SOUTH_WEST: ("/", ""),
    Direction.NORTH_WEST: ("\\", ""),
}


def board(view: View) -> Board:
    battle = view.battle
    ground = _ground(battle.ground, battle.plan.objectives, battle.holders, battle.mines, battle.dust, battle.smoke)
    return Board(ground, tuple(counter(unit, view) for unit in battle.occupants.values()), hexes=True)


def counter(unit: Unit, view: View) -> Counter:
    """Its letter, with a stroke on the side that it faces and any HQ on the other. The viewer's own are capitals."""
    ink = Ink.counter_of(unit.side, is_spent(unit, view.battle))
    if unit.known is not Known.IDENTIFIED:
        return Counter(unit.id, unit.at, Mark.UNIDENTIFIED.center(HEX_FACE), ink)
    (left, right), rear = _POINTERS[unit.facing], Mark.COMMANDER if unit.hq else " "
    return Counter(unit.id, unit.at, f"{left or rear}{letter(unit, view)}{right or rear}", ink, unit.dug_in)


def letter(unit: Unit, view: View) -> str:
    return unit.kind.letter if unit.side is (view.side or Side.AXIS) else unit.kind.letter.lower()


def is_spent(unit: Unit, battle: Battle) -> bool:
    has_acted = (unit.moved and unit.fired) if unit.kind.turret else (unit.moved or unit.fired)
    return has_acted and unit.side is battle.mover


def tag(unit: Unit, view: View) -> tuple[Span, ...]:
    """A unit as its letter and its name."""
    name = unit.kind.name if unit.known is Known.IDENTIFIED else "Unidentified"
    return Span(letter(unit, view), Ink.counter_of(unit.side, is_spent(unit, view.battle))), Span(f" {name}")


@lru_cache(maxsize=4)
def _ground(
    ground: Ground,
    objectives: tuple[Cell, ...],
    holders: Holders,
    mines: tuple[Cell, ...],
    dust: tuple[Trace, ...],
    smoke: tuple[Trace, ...],
) -> tuple[tuple[Span, ...], ...]:
    width = (HEX_FACE + 1) * ground.area.width + 1
    glyphs = [[Span(" ", Ink.DESERT)] * width for _ in range(ground.area.height)]
    blank = Board(((),), (), hexes=True)
    faces = {at: GROUND[terrain][:2] for at, terrain in ground.terrain.items()}
    faces |= dict.fromkeys(mines, (MINES, Ink.WORKS))
    for clouds, face in ((dust, DUST), (smoke, SMOKE)):
        # A cloud leaves the middle of a feature showing.
        faces |= {
            c.at: (face if faces[c.at][0] in (" . ", DUST) else face[0] + faces[c.at][0][1] + face[0], Ink.CLOUD)
            for c in clouds
        }
    for at, (face, ink) in faces.items():
        for (x, y), char in zip(blank.drawn_at(at), face, strict=True):
            glyphs[y][x] = Span(char, ink)
    for at, holder in zip(objectives, holders, strict=True):
        # The signs stand between hexes, so that they show round a unit too.
        left, *_, right = blank.drawn_at(at)
        ink = Ink.OBJECTIVE if holder is None else Ink.works_of(holder)
        for x in (left.x - 1, right.x + 1):
            if 0 <= x < width:
                glyphs[at.y][x] = Span(Sign.OBJECTIVE, ink)
    return tuple(map(tuple, glyphs))


LEGEND = (
    Row((Span("A hex is three characters wide, and touches two in the rows above and below."),)),
    Row((Span("Your units are capitals. The stroke points the way that a unit faces."),)),
    legend_row(
        (" T>", Ink.AXIS, "faces east"),
        (" T/", Ink.AXIS, "north-east"),
        ("/t ", Ink.ALLIES, "south-west"),
        ("@T>", Ink.AXIS, "has an HQ"),
    ),
    legend_row(
        (" ? ", Ink.ALLIES, "unidentified"), (" T>", Ink.AXIS_SPENT, "has acted"), ("__", Ink.KEY, "underlined: dug in")
    ),
    legend_row(
        ("F", Ink.KEY, "Foot"),
        ("M", Ink.KEY, "Motorised"),
        ("W", Ink.KEY, "Half-track"),
        ("B", Ink.KEY, "Bike, carrier"),
    ),
    legend_row(
        ("G", Ink.KEY, "AT gun"), ("P", Ink.KEY, "Portee"), ("E", Ink.KEY, "88 mm"), ("A", Ink.KEY, "Artillery")
    ),
    legend_row(
        ("U", Ink.KEY, "SP gun"),
        ("R", Ink.KEY, "Armoured car"),
        ("L", Ink.KEY, "Light tank"),
        ("TCK", Ink.KEY, "Other tanks"),
    ),
    *(
        legend_row(*((face, ink, name.lower()) for face, ink, name, _ in list(GROUND.values())[first : first + 4]))
        for first in (0, 4)
    ),
    legend_row((MINES, Ink.WORKS, "mines"), (DUST, Ink.CLOUD, "dust or wreck"), (SMOKE, Ink.CLOUD, "smoke")),
    legend_row(
        ("+ +", Ink.OBJECTIVE, "objective"),
        ("+ +", Ink.AXIS_WORKS, "Axis holds it"),
        ("+ +", Ink.ALLIES_WORKS, "Allies hold it"),
    ),
    row(),
    *shade_rows(danger="mines, bombs, or the enemy's reach", zone="sight, reach or set-up"),
    Row((Span("<t ", Ink.ALLIES, Shade.TARGET), Span(" could be attacked"))),
)
