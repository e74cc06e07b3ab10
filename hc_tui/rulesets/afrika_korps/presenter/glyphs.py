"""What the three maps are drawn with."""

from collections.abc import Sequence

from hc_tui.engine.display import Ink, Row, Shade, Span, legend_row, row, shade_rows
from hc_tui.engine.measures import counted
from hc_tui.engine.sides import Side
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.table.field import Work
from hc_tui.rulesets.afrika_korps.war import View

Face = tuple[str, Ink, str]
"""Its characters, its ink and its name."""
Glyphs = tuple[tuple[Span, ...], ...]

STRATEGIC: dict[str, Face] = {
    ".": (". ", Ink.DESERT, "Desert"),
    "=": ("==", Ink.ROAD, "Road"),
    "^": ("^^", Ink.HILL, "Escarpment"),
    "+": ("^=", Ink.HILL, "Escarpment road"),
    "~": ("~ ", Ink.SEA, "Sea"),
    "%": ("%%", Ink.CLIFF, "Salt marsh"),
    "#": ("##", Ink.VILLAGE, "Town"),
}
TOWN, FORTRESS, BASE = "()", "[]", "{}"
TABLE: dict[str, Face] = {
    ".": (" ", Ink.DESERT, "Open ground"),
    "=": ("=", Ink.ROAD, "Road"),
    ":": (":", Ink.ROAD, "Street"),
    "&": ("&", Ink.WOOD, "Scrub"),
    "^": ("^", Ink.HILL, "Ridge"),
    "#": ("#", Ink.VILLAGE, "House"),
    "%": ("%", Ink.CLOUD, "Rubble"),
}
WORKS = {Work.TRENCH: "_", Work.BUNKER: "@", Work.WIRE: "+", Work.MINES: "*"}
OBJECTIVE = "!"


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
        ("$$", Ink.AXIS, "supply"),
        ("@ ", Ink.AXIS, "Rommel"),
        ("T+", Ink.AXIS, "attack over 9"),
        ("__", Ink.KEY, "has $; dug in"),
    ),
    legend_row(*((face, ink, name.lower()) for face, ink, name in map(STRATEGIC.__getitem__, "=^~%"))),
    legend_row((TOWN, Ink.VILLAGE, "town"), (FORTRESS, Ink.OBJECTIVE, "fortress"), (BASE, Ink.OBJECTIVE, "base")),
    row(),
    row("The table. Each letter is a stand, underlined if it is in cover.", Ink.HEADING),
    _keys("H HQ", "R rifles", "S SMG", "L M machine guns"),
    _keys("O mortar", "F flamethrower", "K AT rifle, rocket", "G AT gun"),
    _keys("E 88 mm", "A artillery", "I infantry gun", "N light AA"),
    _keys("T medium tank", "Z 75 mm tank", "X Matilda", "Y light tank"),
    _keys("C armoured car", "U SP gun", "B W carriers", "V J P soft vehicles"),
    legend_row(*((face, ink, name.lower()) for face, ink, name in map(TABLE.__getitem__, "&^#:"))),
    legend_row(*((char, Ink.AXIS_WORKS, work.value) for work, char in WORKS.items())),
    legend_row((OBJECTIVE, Ink.OBJECTIVE, "objective"), ("%", Ink.CLOUD, "rubble"), ("=", Ink.ROAD, "road")),
    *shade_rows({Shade.REACH: "in reach", Shade.RISK: "in reach, but it must then attack; or out of supply"}),
)


def stands_seen(number: int, side: Side, view: View) -> str:
    return counted(number, "stand") if side is view.side else f"{number or 'none'} seen"
