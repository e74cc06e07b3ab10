"""What the three maps are drawn with."""

from collections.abc import Sequence

from hc_tui.display.board import legend_row, shade_rows
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.display.signs import Sign, fortified
from hc_tui.engine.measures import counted
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.table.field import Terrain, Work
from hc_tui.rulesets.afrika_korps.war import View
from hc_tui.sides import Side

Face = tuple[str, Ink, str]
"""Its characters, its ink and its name."""
Glyphs = tuple[tuple[Span, ...], ...]

STRATEGIC: dict[str, Face] = {
    ".": (Sign.DESERT + " ", Ink.DESERT, "Desert"),
    "=": (Sign.ROAD * 2, Ink.ROAD, "Road"),
    "^": (Sign.HIGH_GROUND * 2, Ink.HILL, "Escarpment"),
    "+": (Sign.HIGH_GROUND + Sign.ROAD, Ink.HILL, "Escarpment road"),
    "~": (Sign.WATER + " ", Ink.SEA, "Sea"),
    "%": (Sign.IMPASSABLE * 2, Ink.CLIFF, "Salt marsh"),
    "#": (Sign.BUILDINGS * 2, Ink.VILLAGE, "Town"),
}
TOWN, FORTRESS, BASE = Sign.BUILDINGS * 2, fortified(), "{}"
TABLE: dict[str, Face] = {
    Terrain.OPEN: (" ", Ink.DESERT, "Open ground"),
    Terrain.ROAD: (Sign.ROAD, Ink.ROAD, "Road"),
    Terrain.STREET: (Sign.LANE, Ink.ROAD, "Street"),
    Terrain.SCRUB: (Sign.TREES, Ink.WOOD, "Scrub"),
    Terrain.RIDGE: (Sign.HIGH_GROUND, Ink.HILL, "Ridge"),
    Terrain.HOUSE: (Sign.BUILDINGS, Ink.VILLAGE, "House"),
    Terrain.RUBBLE: (Sign.RUBBLE, Ink.CLOUD, "Rubble"),
}
WORKS = {Work.TRENCH: Sign.TRENCH, Work.BUNKER: Sign.BUNKER, Work.WIRE: Sign.OBSTACLE, Work.MINES: Sign.MINES}


def lettered(letter: str, side: Side, view: View) -> str:
    """The viewer's own are capitals."""
    return letter if side is (view.side or Side.AXIS) else letter.lower()


def hex_glyphs(rows: Sequence[str]) -> list[list[Span]]:
    """Hexes two characters wide, with the odd rows one along."""
    drawn = ([Span(char, STRATEGIC[hexa][1]) for hexa in line for char in STRATEGIC[hexa][0]] for line in rows)
    return [
        [Span(" ", line[0].ink), *line] if y % 2 else [*line, Span(" ", line[-1].ink)] for y, line in enumerate(drawn)
    ]


def write(glyphs: list[list[Span]], at: Cell, text: str, ink: Ink | None = None) -> None:
    """With no ink, it takes that of the sea or the sand under it."""
    left = 2 * at.x + at.y % 2
    for x, char in enumerate(text if at.y < len(glyphs) else "", left):
        if x < len(glyphs[at.y]):
            glyphs[at.y][x] = Span(char, ink or (Ink.SEA if glyphs[at.y][x].ink is Ink.SEA else Ink.ROAD))


def _keys(*entries: str) -> Row:
    return legend_row(*((entry[0], Ink.KEY, entry[2:]) for entry in entries))


LEGEND = (
    row("Strategic and operations maps. Yours are capitals; the digit is a stack's attack.", Ink.HEADING),
    _keys("T armour", "R recce", "M motorised", "F foot"),
    legend_row(
        ("S$", Ink.AXIS, "supply"),
        ("S7", Ink.AXIS, "with an escort"),
        ("T+", Ink.AXIS, "attack over 9"),
        ("@ ", Ink.KEY, "Rommel"),
    ),
    legend_row(*((face, ink, name.lower()) for face, ink, name in map(STRATEGIC.__getitem__, "=^~%"))),
    legend_row(
        (TOWN, Ink.VILLAGE, "town"),
        (FORTRESS, Ink.WORKS, "fortress"),
        (BASE, Ink.WORKS, "base"),
        (Sign.OBJECTIVE * 2, Ink.OBJECTIVE, "objective"),
    ),
    row("On any map, a unit is underlined if it is dug in, in a fortress or in cover.", Ink.DIM),
    row("The table. Each letter is a stand.", Ink.HEADING),
    _keys("H HQ", "F rifles", "S SMG", "M machine gun"),
    _keys("O mortar", "X flamethrower", "Z AT rifle, rocket", "G AT gun"),
    _keys("E 88 mm", "A artillery", "I infantry gun", "N light AA"),
    _keys("T medium tank", "K heavier tank", "C cruiser", "L light tank"),
    _keys("R armoured car", "U SP gun", "B W carriers", "V J P soft vehicles"),
    legend_row(*((face, ink, name.lower()) for face, ink, name in map(TABLE.__getitem__, "&^#-"))),
    legend_row(*((char, Ink.WORKS, work.value) for work, char in WORKS.items())),
    legend_row((Sign.OBJECTIVE, Ink.OBJECTIVE, "objective"), (Sign.RUBBLE, Ink.CLOUD, "rubble")),
    *shade_rows(risk="it must attack, or is out of supply", danger="the enemy's reach", zone="supply or sight"),
)


def stands_seen(number: int, side: Side, view: View) -> str:
    return counted(number, "stand") if side is view.side else f"{number or 'none'} seen"
