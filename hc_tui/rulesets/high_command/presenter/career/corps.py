"""The corps, and the enemy's divisions, as rows."""

from collections.abc import Iterable, Iterator

from hc_tui.display.progress import Strength
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.presenter.trait_words import what_it_does
from hc_tui.rulesets.high_command.rules.career.state import Career, Division
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.sides import Side

_BAR = 8


def strength_spans(division: Division, side: Side) -> tuple[Span, ...]:
    strength = Strength(division.size, lost=division.missing)
    figures = f"{strength.fit}/{strength.total}".rjust(6 + _BAR - min(_BAR, strength.total))
    return *strength.bar(_BAR, Ink.text_of(side)), Span(figures, Ink.WARNING if division.missing else Ink.TEXT)


def roll_call(career: Career) -> Iterator[Row]:
    """A line for each division, with a star for each trait."""
    for division in career.corps:
        name = (
            Span(division.name, Ink.DIM if division.away else Ink.HEADING),
            Span(" " + "*" * len(division.traits), Ink.KEY),
        )
        state = (Span("away", Ink.WARNING),) if division.away else strength_spans(division, career.side)
        yield Row(name, state, Rule.CORPS)


def make_up(division: Division, career: Career) -> str:
    """Such as "2 of 3 Cruiser, 4 Motorised". The dearest come first."""
    units, table = career.scenario.units, career.war.rates.might
    kinds = sorted((kind for kind in division.establishment if not units[kind].is_hq), key=lambda kind: -table[kind])

    def counted_kind(kind: str) -> str:
        present, full = division.bases.get(kind, 0), division.establishment[kind]
        count = f"{present} of {full} " if present < full else f"{full} " if full > 1 else ""
        return f"{count}{units[kind].name}".replace(" ", "\N{NO-BREAK SPACE}")

    return ", ".join(map(counted_kind, kinds)) + "."


def trait_rows(traits: Iterable[str], career: Career, indent: str = "") -> Iterator[Row]:
    for trait in (career.scenario.traits[each] for each in traits):
        yield Row((Span(f"{indent}{trait.name}. ", Ink.KEY), Span(what_it_does(trait))), rule=trait.id)


def trait_names(traits: Iterable[str], career: Career) -> str:
    return ", ".join(career.scenario.traits[trait].name for trait in traits)


def portrait(division: Division, career: Career) -> Iterator[Row]:
    yield row(make_up(division, career), rule=Rule.CORPS)
    yield from trait_rows(division.traits, career)
    if division.honours:
        yield row(f"Honours: {', '.join(division.honours)}.", Ink.DIM, rule=Rule.CORPS)


def enemy_rows(divisions: Iterable[Division], career: Career) -> Iterator[Row]:
    for division in divisions:
        scars = f", {division.missing} short" if division.missing else ""
        traits = Span(f" {trait_names(division.traits, career)}", Ink.WARNING)
        name = Span(f" {division.name}", Ink.text_of(career.side.enemy))
        yield Row((name, Span(f" ({division.size}{scars})", Ink.DIM), traits), rule=next(iter(division.traits), ""))


def bases_in(divisions: Iterable[Division]) -> str:
    return counted(sum(each.size for each in divisions), "base")
