"""The odds of a strategic attack, or of a gun on the table, away from any game."""

from collections.abc import Collection, Sequence

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.calculator import Term, UnitFigures
from hc_tui.engine.measures import percent
from hc_tui.engine.serialization import Plain
from hc_tui.rulesets.afrika_korps.presenter import armoury, strategic_focus
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import Odds, column
from hc_tui.rulesets.afrika_korps.rules.table import harm

_NO_GUN = "strategic attack"
_FACTORS = tuple(map(str, range(1, 46)))
_ASPECTS = {"front": harm.FRONT, "side": harm.SIDE, "rear": harm.REAR}


class Calculator:
    def __init__(self, tables: Plain) -> None:
        self._scenario = armoury.bare_scenario(tables)
        self._kinds = self._scenario.stands
        self.units: Sequence[UnitFigures] = tuple(armoury.units(self._scenario))
        targets = tuple(key for key, kind in self._kinds.items() if kind.defence)
        self.terms = (
            Term("Attack", _FACTORS, 11),
            Term("Defence", _FACTORS, 3),
            Term("Ground", ("open", "escarpment or fortress")),
            Term("Or a gun", (_NO_GUN, *(key for key, kind in self._kinds.items() if kind.attack))),
            Term("Its target", targets, targets.index("crusader")),
            Term("From", tuple(_ASPECTS)),
        )

    def result(self, chosen: Sequence[str]) -> Sequence[Row]:
        attack, defence, ground, gun, target, aspect = chosen
        if gun == _NO_GUN:
            held = int(defence) * (1 if ground == "open" else 2)
            return list(strategic_focus.odds_rows(Odds(int(attack), held, column(int(attack), held), True)))
        victim = self._kinds[target]
        facing = _ASPECTS[aspect] if victim.is_armoured else 0
        throw = harm.damage_throw(self._kinds[gun].attack, victim.defence, facing)
        return [row(f"Kill, {throw} on 3 dice", Ink.GOOD, percent(throw.chance), Rule.DAMAGE)]

    def shot(self, firer: str, target: str, circumstances: Collection[str], distance: int | None) -> str | None:
        return armoury.shot(self._scenario, firer, target, circumstances, distance)
