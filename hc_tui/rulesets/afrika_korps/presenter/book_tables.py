"""The rule book's tables and lists of figures, made from the ones that the game plays by."""

from collections.abc import Callable, Iterable, Mapping

from hc_tui.engine.measures import joined
from hc_tui.engine.serialization import Plain
from hc_tui.rulesets.afrika_korps.presenter import armoury
from hc_tui.rulesets.afrika_korps.presenter.controls import GRAMMAR
from hc_tui.rulesets.afrika_korps.rules.kinds import MAN_POINTS, MAN_TONS, Arm, Weapon
from hc_tui.rulesets.afrika_korps.rules.mediterranean import refit
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import AUTOMATIC, COLUMNS, EFFECTS, EVEN, Odds
from hc_tui.sides import Side

_SHARED_LETTERS = "FMORSTWX"
"""They have another meaning too, so the page of signs explains each by itself."""


def book_tables(tables: Plain) -> Mapping[str, str]:
    scenario = armoury.bare_scenario(tables)
    return {**_tables(scenario), **_lists(scenario), **_letters(scenario), "chances": _chances()}


def _tables(scenario: Scenario) -> dict[str, str]:
    kinds, weapons, listings = scenario.stands.values(), scenario.weapons, scenario.formations.values()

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


def _lists(scenario: Scenario) -> dict[str, str]:
    """Figures from the tables, to be read in a sentence."""
    kinds, listings = scenario.stands.values(), scenario.formations.values()
    tanks = [kind for kind in kinds if kind.arm is Arm.TANK and kind.carries]
    guns = [kind for kind in kinds if kind.arm is Arm.GUN]
    best_gun = max(kind.attack for kind in guns)
    best_unit = max(unit.attack for unit in scenario.order_of_battle.values())
    strongest = (row for key, row in scenario.formations.items() if scenario.order_of_battle[key].attack == best_unit)

    def by_weapon(figure: Callable[[Weapon], float]) -> str:
        return ", ".join(f"{each.name} {figure(each):g}" for each in scenario.weapons.values() if figure(each))

    def dates(side: Side) -> str:
        months = {row.arrives for row in listings if row.arrives and row.nation.side is side}
        return joined(map(armoury.month_name, sorted(months)))

    return {
        "small_arms_ranges": by_weapon(lambda weapon: weapon.range),
        "ap_ranges": by_weapon(lambda weapon: weapon.ap),
        "indirect_ranges": by_weapon(lambda weapon: weapon.he if weapon.indirect else 0),
        "least_ranges": by_weapon(lambda weapon: weapon.least / 10),
        "bursts": by_weapon(lambda weapon: weapon.burst if weapon.indirect else 0),
        "tank_figures": ", ".join(f"{kind.name} {kind.attack}-{kind.defence}" for kind in tanks),
        "tank_prices": ", ".join(f"{kind.name} {kind.points}" for kind in tanks),
        "best_guns": f"{best_gun}: {joined(kind.name for kind in guns if kind.attack == best_gun)}",
        "strongest": joined(f"{row.name} ({row.factors})" for row in strongest),
        **{f"{side}_dates": dates(side) for side in Side},
    }


def _letters(scenario: Scenario) -> dict[str, str]:
    kinds = scenario.stands.values()
    letters = sorted({kind.letter for kind in kinds})
    names = {letter: joined((kind.name for kind in kinds if kind.letter == letter), "or") for letter in letters}
    others = (
        f"- <!-- {letter}; letter {letter} --> {letter} on the table is: {names[letter]}."
        for letter in letters
        if letter not in _SHARED_LETTERS
    )
    return {f"letter_{letter}": names[letter] for letter in _SHARED_LETTERS} | {"other_letters": "\n".join(others)}


def _chances() -> str:
    """A column shares its paragraph with its reverse, since the search cannot tell 3-1 from 1-3."""

    def paragraph(steps: int) -> str:
        columns = [Odds(0, 0, on, supplied=True) for on in dict.fromkeys((EVEN + steps, EVEN - steps))]
        name = columns[0].name
        cues = f"{name}; {name} odds; chance of winning at {name}; attack at {name}{'' if steps else '; even odds'}"
        return f"<!-- {cues} --> " + " ".join(f"At {odds.name}: {armoury.chances_text(odds)}." for odds in columns)

    return "\n\n".join(map(paragraph, range(EVEN + 1)))


def _span(first: int, last: int) -> str:
    return f"{first}-{last}" if last > first else str(first)
