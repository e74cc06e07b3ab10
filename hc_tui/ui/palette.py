"""A theme's styles for the named inks and shades."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from rich.style import Style

from hc_tui.display.rows import Ink, Shade
from hc_tui.engine.serialization import Plain

DEFAULT, BASIC, MONO = "sand", "basic", "mono"

_ON_SAND = frozenset(
    {Ink.DESERT, Ink.ROAD, Ink.HILL, Ink.WOOD, Ink.VILLAGE, Ink.WADI, Ink.CLIFF, Ink.SEA, Ink.OBJECTIVE}
    | {Ink.CLOUD, Ink.WORKS, Ink.AXIS_WORKS, Ink.ALLIES_WORKS}
)


@cache
def themes() -> Plain:
    return tomllib.loads((files(__package__) / "themes.toml").read_text(encoding="utf-8"))


def theme_for(colour_system: str | None, no_colour: bool, wanted: str = DEFAULT) -> str:
    """The theme that is wanted, or the nearest that a terminal can show."""
    if no_colour or colour_system is None or wanted == MONO:
        return MONO
    if colour_system not in ("256", "truecolor"):
        return BASIC
    return wanted if wanted in themes() else DEFAULT


class Palette:
    def __init__(self, name: str) -> None:
        theme = themes()[name]
        self.paper, self.bar, self.cursor = (_style(theme[key]) for key in ("paper", "bar", "cursor"))
        self.ground_cursor = self.cursor + _style(theme.get("ground_cursor", ""))
        sand = _style(theme["sand"])
        self._inks = {
            ink: (sand if ink in _ON_SAND else self.paper) + _style(theme["inks"].get(ink, "")) for ink in Ink
        }
        self._shades = {shade: _style(theme["shades"].get(shade, "")) for shade in Shade}
        self._marks = theme.get("marks", {})
        self.brackets: Mapping[str, str] = theme.get("brackets", {})
        """What to put on each side of a highlighted counter."""

    def __getitem__(self, ink: Ink) -> Style:
        return self._inks[ink]

    def shaded(self, char: str, ink: Ink, shade: Shade) -> tuple[str, Style]:
        """A character of ground under a shade. Where colour cannot show it, bare ground takes a mark."""
        if ink in (Ink.SEA, Ink.CLIFF):
            return char, self._inks[ink]
        if shade in self._marks and ink in (Ink.DESERT, Ink.ROAD):
            char = self._marks[shade]
        elif shade in self.brackets and char in " .":
            char = self.brackets[shade][0]
        return char, self._inks[ink] + self._shades[shade]

    def highlighted(self, ink: Ink, shade: Shade | None) -> Style:
        """A counter's style. Washes pass under it."""
        return self._inks[ink] + self._shades[shade] if shade in (Shade.SELECTED, Shade.TARGET) else self._inks[ink]


def _style(text: str) -> Style:
    return Style.parse(text or "none")
