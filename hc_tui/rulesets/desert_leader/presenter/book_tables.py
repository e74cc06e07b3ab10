"""The rule book's tables, made from those that the rules play by."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from hc_tui.engine.grammar import Verb
from hc_tui.engine.serialization import Plain, read_kinds
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.desert_leader.rules import charts
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.units import Kind, Weapon


def book_tables(tables: Plain, verbs: Iterable[Verb]) -> Mapping[str, str]:
    return {
        "units": "\n".join(map(_counter, read_kinds(tables, Kind).values())),
        "weapons": "\n".join(_weapons()),
        "results": "\n".join(_results()),
        "flak": "\n".join(_flak()),
        "orders": "\n".join(f"{verb.usage:<25} {verb.label}{'*' if verb.by_staff else ''}" for verb in verbs),
    }


def _counter(kind: Kind) -> str:
    return f"{kind.id:<18}{kind.code} {kind.figures:<16}{'' if kind.printed else 'stand-in'}".rstrip()


def _weapons() -> Iterator[str]:
    yield "           Armour         Soft"
    yield "Range   1-2  3-5   6+   1-2   3+"
    cases = ((True, 1), (True, 3), (True, 6), (False, 1), (False, 3))
    for name, weapon in (("I", Weapon.SMALL_ARMS), ("A", Weapon.ARMOUR_PIERCING), ("H, M", Weapon.HIGH_EXPLOSIVE)):
        times = [str(Fraction(charts.direct(weapon, *case), 4) or "-") for case in cases]
        yield f"{name:<6}" + "".join(f"{each:>{6 if n == 3 else 5}}" for n, each in enumerate(times))


def _results() -> Iterator[str]:
    yield "Roll" + "".join(f"{name:>5}" for name in charts.COLUMNS)
    for roll, line in enumerate(charts.RESULTS, charts.LOWEST_ROLL):
        yield f"{roll:>4}" + "".join(f"{effect:>5}" for effect in line)


def _flak() -> Iterator[str]:
    yield "Strength  Destroys  Or drives off"
    for least, destroys, damages in reversed(charts.FLAK):
        yield f"{least:>7}+  {Throw.at_most(destroys, Rule.FLAK)!s:>8}  up to {damages}"
