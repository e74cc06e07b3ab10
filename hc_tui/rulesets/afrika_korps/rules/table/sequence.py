"""A move on the table: both sides move; then discovery, artillery, direct fire, melee and morale."""

from collections.abc import Mapping, Sequence
from typing import Any

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.state.table import DRAWN_WORKS, Facing, Phase, Site, Status, Table, Terrain
from hc_tui.rulesets.afrika_korps.rules.table import (
    aiming,
    artillery,
    covering_fire,
    direct_fire,
    formation,
    major_morale,
    melee,
    morale,
    movement,
    sight,
    transport,
    works,
)
from hc_tui.rulesets.afrika_korps.rules.table.aiming import Mode
from hc_tui.rulesets.afrika_korps.rules.table.events import MoveBegan, Quit
from hc_tui.rulesets.afrika_korps.rules.table.formation import Detachment
from hc_tui.rulesets.afrika_korps.rules.table.mutable_table import Pad
from hc_tui.sides import Side


def begin(
    scenario: Scenario, drawing: Sequence[str], forces: Mapping[str, Sequence[Detachment]], **fields: Any
) -> Table:
    """The defender sets up first."""
    sites = {
        Cell(x, y): Site(DRAWN_WORKS[char])
        for y, line in enumerate(drawing)
        for x, char in enumerate(line)
        if char in DRAWN_WORKS
    }
    rows = tuple("".join(Terrain.OPEN if char in DRAWN_WORKS else char for char in line) for line in drawing)
    table = Table(
        scenario=scenario, rows=rows, sites=sites, stands={}, groups={}, mover=fields["attacker"].enemy, **fields
    )
    return formation.drawn_up(table, forces)


def holds_out(side: Side, table: Table) -> bool:
    """Empty vehicles hold no ground."""
    return any(stand.side is side and stand.men and stand.is_in_play for stand in table.stands.values())


def carry_out_moves(pad: Pad, side: Side) -> None:
    """All of a side's move but the dice."""
    morale.flee(pad, side)
    works.work(pad, side)
    unloading = transport.unloading(side, pad.table)
    movement.march(pad, side, [*set(transport.mount(pad, side)), *unloading])
    transport.dismount(pad, unloading)
    for stand in pad.table.armies[side]:
        if stand.watch and movement.pace(stand, pad.ground):
            pad.put(stand.id, facing=stand.watch, watch=stand.watch if stand.goal else None)


def end_phase(pad: Pad) -> None:
    table = pad.ground
    side, is_attacker = table.mover, table.mover is table.attacker
    if table.phase is Phase.SET_UP:
        formation.entrench(pad, side)
        return _open_move(pad) if is_attacker else pad.change(mover=side.enemy)
    if table.phase is Phase.FIRE:
        return pad.change(mover=side.enemy) if is_attacker else _fight(pad)
    carry_out_moves(pad, side)
    works.risk_mines(pad, side)
    if is_attacker:
        return _open_movement(pad, side.enemy)
    sight.discover(pad)
    # Both are always asked for targets: to skip the phase would tell a side that it had not been seen.
    return pad.change(phase=Phase.FIRE, mover=side.enemy)


def withdraw(pad: Pad) -> None:
    side = pad.ground.mover
    major_morale.quit_the_table(pad, [stand for stand in pad.stands.values() if stand.side is side], Status.LEFT)
    pad.events.append(Quit(side, ""))
    pad.change(is_over=True)


def _open_move(pad: Pad) -> None:
    table = pad.ground
    pad.events.append(MoveBegan(table.attacker, table.move, table.now))
    _open_movement(pad, table.attacker)


def _open_movement(pad: Pad, side: Side) -> None:
    formation.bring_on(pad, side)
    pad.change(phase=Phase.MOVEMENT, mover=side)


def _fight(pad: Pad) -> None:
    _fire(pad)
    movement.cross_streets(pad)
    works.risk_mines(pad, pad.ground.mover, moved_only=True)
    melee.resolve(pad)
    _close_move(pad)


def _fire(pad: Pad) -> None:
    covering = covering_fire.contest(pad)
    table = pad.table
    shots = [
        s
        for side in (table.attacker, table.attacker.enemy)
        for s in aiming.allotted(side, table)
        if s.firer.id not in covering
    ]
    for stand in table.occupants.values():
        pad.put(stand.id, flashed=stand.id in covering)
    artillery.resolve(pad, [shot for shot in shots if shot.mode in (Mode.SHELL, Mode.INDIRECT)])
    direct_fire.resolve(pad, [shot for shot in shots if shot.mode not in (Mode.SHELL, Mode.INDIRECT)])
    for shot in reversed(shots):
        pad.put(shot.firer.id, facing=Facing.toward(shot.firer.at, shot.target.at))


def _close_move(pad: Pad) -> None:
    major_morale.wear_off(pad)
    if pad.ground.move % major_morale.EVERY == 0:
        major_morale.draw(pad)
        works.risk_mines(pad, pad.ground.mover, moved_only=True)
    for stand in list(pad.stands.values()):
        has_target, has_observer = (bool(name) and pad.stands[name].on_table for name in (stand.target, stand.observer))
        pad.put(stand.id, busy=False, target=stand.target * has_target, observer=stand.observer * has_observer)
    sight.note_works(pad)
    table = pad.table
    if table.move >= table.moves or not all(holds_out(side, table) for side in Side):
        return pad.change(is_over=True)
    pad.change(move=table.move + 1)
    return _open_move(pad)
