"""The odds of an attack away from any game."""

from collections.abc import Collection, Sequence

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.calculator import Term, UnitFigures
from hc_tui.engine.serialization import Plain, read_kinds
from hc_tui.rulesets.western_desert.presenter.armoury import shot_text, unit_text
from hc_tui.rulesets.western_desert.presenter.facts import odds_rows
from hc_tui.rulesets.western_desert.rules import throws
from hc_tui.rulesets.western_desert.rules.ground import Terrain
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.units import Arm, Kind

_GROUNDS = ("open", "dug in", "scrub", "wadi", "ridge", "town")


class Calculator:
    def __init__(self, tables: Plain) -> None:
        self._kinds = read_kinds(tables, Kind)
        names = tuple(self._kinds)
        self.terms = (
            Term("Firer", names, names.index("panzer-3")),
            Term("How many", ("1", "2", "3", "4")),
            Term("Target", names, names.index("cruiser")),
            Term("Ground", _GROUNDS),
            Term("From", ("front", "flank")),
            Term("Night", ("no", "range 2", "range 3", "range 4+")),
        )

    @property
    def units(self) -> Sequence[UnitFigures]:
        return [UnitFigures(kind.id, kind.name, unit_text(kind), Rule.UNITS.value) for kind in self._kinds.values()]

    def shot(self, firer: str, target: str, circumstances: Collection[str], distance: int | None) -> str | None:
        return shot_text(self._kinds[firer], self._kinds[target], circumstances, distance)

    def result(self, chosen: Sequence[str]) -> Sequence[Row]:
        name, number, target_name, ground, side, night = chosen
        firer, target = self._kinds[name], self._kinds[target_name]
        if firer.arm is Arm.ARTILLERY and target.is_hard:
            return [row("Artillery alone cannot attack armour.", Ink.WARNING, rule=Rule.ARTILLERY)]
        dug_in = ground == "dug in" and target.digs_in
        throw = throws.throw_against(
            target,
            Terrain.__members__.get(ground.upper(), Terrain.DESERT),
            throws.quantity([firer] * int(number), target),
            dug_in=dug_in,
            by_infantry=firer.arm is Arm.INFANTRY,
            flanked=side == "flank",
            night_range=self.terms[-1].values.index(night) + 1,
        )
        return list(odds_rows(throws.odds(throw, falls_back=not dug_in)))
