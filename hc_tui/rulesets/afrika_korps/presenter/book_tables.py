"""The rule book's tables, made from the ones that the game plays by."""

from collections.abc import Iterable, Mapping

from hc_tui.engine.serialization import Plain, structured, with_ids
from hc_tui.rulesets.afrika_korps.presenter import calculator
from hc_tui.rulesets.afrika_korps.presenter.controls import GRAMMAR
from hc_tui.rulesets.afrika_korps.rules.formations import Listing
from hc_tui.rulesets.afrika_korps.rules.kinds import MAN_POINTS, MAN_TONS, Weapon
from hc_tui.rulesets.afrika_korps.rules.mediterranean import refit
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import AUTOMATIC, COLUMNS, EFFECTS


def book_tables(tables: Plain) -> Mapping[str, str]:
    kinds, weapons = calculator.read_stands(tables).values(), structured(with_ids(tables["weapons"]), dict[str, Weapon])
    listings = structured(tables["formations"], dict[str, Listing]).values()

    def lines(heading: str, rows: Iterable[str]) -> str:
        return "\n".join(line.rstrip() for line in (heading, *rows))

    def reaches(weapon: Weapon) -> str:
        figures = (weapon.range, weapon.ap, weapon.he, weapon.least / 10, weapon.burst)
        return f"{weapon.name:<16}" + "".join(f"{f'{figure:g}' if figure else '-':>7}" for figure in figures)

    costs = [("Man", MAN_POINTS, MAN_TONS), *((kind.name, kind.points, kind.tons) for kind in kinds if kind.points)]
    return {
        "results": lines(
            "Die " + " ".join(COLUMNS[:AUTOMATIC]),
            (f"{die + 1:>3} " + " ".join(f"{faces[die]:<3}" for faces in EFFECTS[:AUTOMATIC]) for die in range(6)),
        ),
        "order_of_battle": lines(
            f"{'Unit':<16}{'Nation':<9}{'Factors':<9}Start",
            (f"{r.name:<16}{r.nation:<9}{r.factors:<9}{r.at or r.arrives or 'by an event'}" for r in listings),
        ),
        "refit": lines(
            f"{'Unit':<12}Refit  Damage  Destroy",
            (f"{row:<12}{_span(1, a):<7}{_span(a + 1, b):<8}{_span(b + 1, 6)}" for row, (a, b) in refit.TABLE.items()),
        ),
        "costs": lines(
            f"{'Item':<20}Points  Tons", (f"{name:<20}{points:>6}{tons:>6}" for name, points, tons in costs)
        ),
        "stands": lines(
            f"{'Stand':<22}Men   Move Attack Defence",
            (
                f"{k.letter} {k.name:<20}{k.men:>3}{f'{k.road}/{k.country}':>7}"
                f"{k.attack or '-':>7}{k.defence or '-':>8}"
                for k in kinds
            ),
        ),
        "weapons": lines(f"{'Weapon':<16}  Range     AP     HE  Least  Burst", map(reaches, weapons.values())),
        "orders": "\n".join(f"{v.usage:<25} {v.label}{'*' if v.by_staff else ''}" for v in GRAMMAR.verbs.values()),
    }


def _span(first: int, last: int) -> str:
    return f"{first}-{last}" if last > first else str(first)
