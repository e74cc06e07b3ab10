"""The strategic map as glyphs."""

from functools import lru_cache

from hc_tui.display.board import Board, Counter
from hc_tui.display.rows import Ink, Span
from hc_tui.display.signs import Mark, Sign
from hc_tui.engine.text import in_ascii
from hc_tui.rulesets.afrika_korps.presenter.glyphs import BASE, FORTRESS, TOWN, Glyphs, hex_glyphs, lettered, write
from hc_tui.rulesets.afrika_korps.strategic.campaign import Campaign, Phase, Unit
from hc_tui.rulesets.afrika_korps.strategic.formations import Branch
from hc_tui.rulesets.afrika_korps.strategic.theatre import Theatre
from hc_tui.rulesets.afrika_korps.war import View
from hc_tui.sides import Side


def board(campaign: Campaign, view: View) -> Board:
    stacks = (sorted(stack, key=lambda unit: (not unit.fights, -unit.attack)) for stack in campaign.stacks.values())
    counters = tuple(counter(unit, campaign, view) for stack in stacks for unit in stack)
    prizes = tuple(campaign.plan.objectives) * bool(campaign.plan.axis_needs)
    return Board(_ground(campaign.theatre, tuple(campaign.holders.items()), prizes), counters, hexes=True, narrow=True)


def letter(unit: Unit) -> str:
    letters = {Branch.ARMOUR: "T", Branch.RECCE: "R", Branch.LEADER: Mark.COMMANDER, Branch.SUPPLY: "S"}
    return letters.get(unit.formation.branch, "M" if unit.move >= 6 else "F")


def ink(unit: Unit, campaign: Campaign) -> Ink:
    is_spent = unit.fought if campaign.phase is Phase.COMBAT else unit.moved or unit.fought
    return Ink.counter_of(unit.side, is_spent and unit.side is campaign.mover)


def counter(unit: Unit, campaign: Campaign, view: View) -> Counter:
    stack = campaign.stacks.get(unit.at, [unit])
    attack = sum(each.attack for each in stack)
    has_supply = any(each.is_supply for each in stack)
    mark = Mark.MORE if attack > 9 else str(attack) if attack else Mark.SUPPLY if has_supply else " "
    is_sheltered = unit.fights and campaign.theatre.is_fortress(unit.at)
    face = lettered("S" if has_supply else letter(unit), unit.side, view)
    return Counter(unit.id, unit.at, face + mark, ink(unit, campaign), is_sheltered)


def tag(unit: Unit, campaign: Campaign, view: View) -> tuple[Span, ...]:
    return Span(lettered(letter(unit), unit.side, view), ink(unit, campaign)), Span(f" {unit.name}")


def figures(unit: Unit) -> str:
    return f"{unit.attack}-{unit.defence}-{unit.move}" if unit.fights else f"{unit.days} days" * unit.is_supply


@lru_cache(maxsize=4)
def _ground(theatre: Theatre, holders: tuple[tuple[str, Side], ...], prizes: tuple[str, ...]) -> Glyphs:
    glyphs = hex_glyphs(theatre.rows)
    for key, place in theatre.places.items():
        is_key, holder = place.fortress or place.base, dict(holders).get(key)
        if place.label:
            name = in_ascii(place.name)
            write(glyphs, place.label, name.upper() if is_key else name)
        face = BASE if place.base else FORTRESS if place.fortress else Sign.OBJECTIVE * 2 if key in prizes else TOWN
        write(
            glyphs, place.at, face, Ink.VILLAGE if face == TOWN else Ink.works_of(holder) if holder else Ink.OBJECTIVE
        )
    return tuple(map(tuple, glyphs))
