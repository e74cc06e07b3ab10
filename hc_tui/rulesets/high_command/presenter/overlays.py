"""Washes over the whole table."""

from attrs import evolve

from hc_tui.display.map import graded, wash
from hc_tui.display.rows import Ink, Shade, row
from hc_tui.display.scene import Focus
from hc_tui.geometry.grid import Cell, around
from hc_tui.rulesets.high_command.presenter.threats import could_shoot
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.battle import Base, Battle
from hc_tui.rulesets.high_command.rules.events import LOSS
from hc_tui.rulesets.high_command.rules.headquarters import command_radius
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.spotting import spots, spotting_range
from hc_tui.sides import Side


def radius_of(hq: Base, battle: Battle) -> dict[Cell, Shade]:
    return dict.fromkeys(around(hq.at, command_radius(hq, battle)), Shade.RANGE)


def _command(side: Side, battle: Battle) -> dict[Cell, Shade]:
    return {cell: Shade.RANGE for hq in battle.troops(side) if hq.kind.is_hq for cell in radius_of(hq, battle)}


def _spotting(side: Side, battle: Battle) -> dict[Cell, Shade]:
    return {
        cell: Shade.RANGE
        for spotter in battle.troops(side)
        for cell in around(spotter.at, spotting_range(spotter, battle))
        if cell in battle.table.terrain and spots(spotter, evolve(spotter, at=cell), battle)
    }


def _fields_of_fire(side: Side, battle: Battle) -> dict[str, list[Cell]]:
    """Where each enemy could shoot in his next turn."""
    return {
        enemy.id: [
            cell
            for cell in around(enemy.at, enemy.kind.move + enemy.kind.range)
            if cell in battle.table.terrain and could_shoot(enemy, cell, battle)
        ]
        for enemy in battle.troops(side.enemy)
    }


def _expected_losses(base: Base, battle: Battle) -> dict[Cell, float]:
    """If every enemy in reach of a place had a shot there at a base that saves as this one does now."""
    losses: dict[Cell, float] = {}
    for enemy, cells in battle.remembered(("fields", base.side), lambda: _fields_of_fire(base.side, battle)).items():
        chance = float(fire.shot_odds(battle.bases[enemy], base, battle).chances[LOSS])
        losses |= {cell: losses.get(cell, 0) + chance for cell in cells}
    return losses


def _enemy_reach(side: Side, unit: str | None, cursor: Cell, battle: Battle) -> Focus:
    own = battle.troops(side)
    if not (base := next((each for each in own if each.id == unit), next(iter(own), None))):
        return Focus()
    losses = battle.remembered(("losses", base.id), lambda: _expected_losses(base, battle))
    here = row("Losses to expect", Ink.WARNING, f"{losses[cursor]:.1f}", Rule.FIRING) if cursor in losses else None
    return Focus(rows=(here,) if here else (), shades=wash(losses, Shade.DANGER), grades=graded(losses))


_ZONES = {"own spotting": _spotting, "command radii": _command}
OVERLAYS = ("enemy reach", *_ZONES)


def overlay(view: View, name: str, unit: str | None, cursor: Cell) -> Focus:
    side, battle = view.side or Side.AXIS, view.battle
    if name not in _ZONES:
        return _enemy_reach(side, unit, cursor, battle)
    return Focus(shades=battle.remembered((name, side), lambda: _ZONES[name](side, battle)))
