"""Washes over the whole table."""

from attrs import evolve

from hc_tui.display.rows import Shade
from hc_tui.display.scene import Focus
from hc_tui.geometry.grid import Cell, around
from hc_tui.rulesets.high_command.presenter.threats import could_shoot
from hc_tui.rulesets.high_command.rules.battle import Base, Battle
from hc_tui.rulesets.high_command.rules.headquarters import command_radius
from hc_tui.rulesets.high_command.rules.knowledge import View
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


def _enemy_reach(side: Side, battle: Battle) -> dict[Cell, Shade]:
    shades: dict[Cell, Shade] = {}
    for enemy in battle.troops(side.enemy):
        reach = (cell for cell in around(enemy.at, enemy.kind.move + enemy.kind.range) if cell in battle.table.terrain)
        shades |= {cell: Shade.DANGER for cell in reach if cell not in shades and could_shoot(enemy, cell, battle)}
    return shades


OVERLAYS = {"enemy reach": _enemy_reach, "own spotting": _spotting, "command radii": _command}


def overlay(view: View, name: str, _unit: str | None, _cursor: Cell) -> Focus:
    side, battle = view.side or Side.AXIS, view.battle
    return Focus(shades=battle.remembered((name, side), lambda: OVERLAYS[name](side, battle)))
