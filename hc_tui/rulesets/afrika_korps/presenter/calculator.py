"""The odds of a strategic attack, or of a gun on the table, away from any game."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.calculator import Term
from hc_tui.engine.measures import percent
from hc_tui.engine.serialization import Plain, structured, with_ids
from hc_tui.rulesets.afrika_korps.presenter import strategic_focus
from hc_tui.rulesets.afrika_korps.rules.kinds import Kind
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import Odds, column
from hc_tui.rulesets.afrika_korps.rules.table import harm

_NO_GUN = "strategic attack"
_FACTORS = tuple(map(str, range(1, 46)))
_ASPECTS = {"front": harm.FRONT, "side": harm.SIDE, "rear": harm.REAR}


def read_stands(tables: Plain) -> dict[str, Kind]:
    return structured(with_ids(tables["stands"]), dict[str, Kind])


class Calculator:
    def __init__(self, tables: Plain) -> None:
        self._kinds = read_stands(tables)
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
