"""What the enemy could bring to bear on a place in his next turn."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.measures import percent
from hc_tui.geometry.grid import Cell, within
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.events import LOSS
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.spotting import spotters_for, spotting_range

_LISTED = 3


def could_shoot(enemy: Base, at: Cell, battle: Battle) -> bool:
    """Judged by distance alone. It may move first, and so may whichever base of its division would spot for it."""

    def move_of(base: Base) -> int:
        return 0 if battle.army(base.side).stands_fast else base.kind.move

    if enemy.is_dispersed_hq or not within(enemy.at, at, move_of(enemy) + enemy.kind.range):
        return False
    return any(
        within(spotter.at, at, move_of(spotter) + spotting_range(spotter, battle))
        for spotter in spotters_for(enemy, battle)
    )


def is_under_fire(base: Base, battle: Battle) -> bool:
    """Whether an enemy could shoot at it without moving. A closer friend screens it from all but Artillery."""
    enemies = (enemy for enemy in battle.troops(base.side.enemy) if within(enemy.at, base.at, enemy.kind.range))
    return any(not enemy.is_dispersed_hq and base in fire.targets(enemy, battle) for enemy in enemies)


def threat_rows(bases: Sequence[Base], battle: Battle) -> Iterator[Row]:
    """Who could shoot at these bases where they stand, the most dangerous first."""
    dangers: dict[str, list[Fraction]] = {}
    for enemy in battle.troops(bases[0].side.enemy):
        exposed = [base for base in bases if could_shoot(enemy, base.at, battle)]
        odds = [fire.shot_odds(enemy, base, battle).chances[LOSS] for base in exposed]
        if odds:
            dangers.setdefault(enemy.name, []).append(max(odds))
    if not dangers:
        yield row("Out of enemy reach", Ink.DIM)
        return
    yield row("In reach of", Ink.WARNING, "loss", Rule.FIRING)
    worst = sorted(((max(found), len(found), name) for name, found in dangers.items()), reverse=True)
    for chance, count, name in worst[:_LISTED]:
        yield row(f" {count} {name}", right=percent(chance))
    if others := sum(count for _, count, _ in worst[_LISTED:]):
        yield row(f" and {others} more", Ink.DIM)
