"""The armies on the sand table. A base may be partly there, which stands for the dice."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from attrs import evolve, frozen

from hc_tui.geometry.grid import disc
from hc_tui.rulesets.high_command.ai import missions, paths
from hc_tui.rulesets.high_command.ai.board import REACH, Flags, Floats, Ints, board_of
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.steps import INCH
from hc_tui.rulesets.high_command.ai.ways import going
from hc_tui.rulesets.high_command.ai.worth import loss_odds, points_for, strength, worth
from hc_tui.rulesets.high_command.rules import headquarters, spotting
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.routes import TOO_CLOSE
from hc_tui.rulesets.high_command.rules.table import Terrain
from hc_tui.rulesets.high_command.rules.traits import Knack, fires_over, has, picks_targets
from hc_tui.rulesets.high_command.rules.units import Arm, Kind
from hc_tui.sides import Side

PRESENT = 0.35
"""How much of a base must be left for it to spot and to stand in the way."""
_GROUNDS = (Terrain.DESERT, Terrain.VILLAGE, Terrain.WADI)


def _column(values: Iterable[float]) -> Floats:
    return np.array(list(values), np.float32)


def _flags(values: Iterable[bool]) -> Flags:
    return np.array(list(values), np.bool_)


class Roster:
    """What does not change about one side while a plan is played ahead. Each array has an entry for each base."""

    def __init__(self, side: Side, battle: Battle, kinds: Sequence[Kind], doctrine: Doctrine) -> None:
        boxed = (base for base in battle.bases_of(side) if base.status is Status.DISPERSED and battle.hq_of(base))
        self.side, self.bases = side, [*battle.on_table(side), *boxed]
        bases, board = self.bases, board_of(battle.table)
        number = {base.id: row for row, base in enumerate(bases)}
        divisions = {name: row for row, name in enumerate(dict.fromkeys(base.division for base in bases))}
        hqs = [battle.hq_of(base) for base in bases]
        self.divisions = len(divisions)
        self.division = np.array([divisions[base.division] for base in bases], np.intp)
        self.hq = np.array([number[(hq or base).id] for hq, base in zip(hqs, bases, strict=True)], np.intp)
        self.radius = _column(headquarters.command_radius(hq, battle) if hq else -1 for hq in hqs)
        sorts = {kind.id: row for row, kind in enumerate(kinds)}
        self.sort = np.array([sorts[base.kind.id] for base in bases], np.intp)
        self.move = _column(0 if battle.army(side).stands_fast else min(base.kind.move, REACH) for base in bases)
        self.spot = _column(min(base.kind.spot, REACH - spotting.VANTAGE) for base in bases)
        self.is_hq = _flags(base.kind.is_hq for base in bases)
        self.is_dump = _flags(base.kind.is_supply for base in bases)
        self.is_gun = _flags(base.kind.arm is Arm.ARTILLERY for base in bases)
        self.picks = _flags(picks_targets(base.kind) for base in bases)
        self.fires_over = _flags(fires_over(base.kind) for base in bases)
        self.knacks = {knack: _flags(has(base.kind, knack) for base in bases) for knack in Knack}
        self.range = _column(base.kind.range for base in bases)
        self.range[~self.fires_over & (self.range > REACH)] = REACH
        self.digs_in = _flags(base.kind.digs_in for base in bases)
        self.strength = _column(strength(base.kind) for base in bases)
        self.urgency = _column(missions.urgency(base, battle) if base.on_table else 1 for base in bases)
        self.points = _column(points_for(base.kind, battle) for base in bases)
        self.worth = _column(worth(base, battle, doctrine) for base in bases)
        self.dearest_first = sorted(range(len(bases)), key=lambda row: (-self.points[row], -self.worth[row]))
        self.rearward = battle.army(side).edge.outward
        self.going = going(battle.table, paths.mined(side, battle), doctrine.mine_toll * INCH)
        self.room = board.room & ~self.going.mined
        self.walls = board.impassable | board.marked(paths.mines_against(side, battle))
        self.trenches = board.marked(at for at, owner in battle.trench_owners.items() if owner is side)


@frozen
class Force:
    """What does change about a side."""

    roster: Roster
    at: Ints
    alive: Floats
    boxed: Floats
    """How much of what has been lost can come back."""
    shaken: Floats
    """For an HQ, the chance that it has been hit and has not recovered."""
    upsets: float = 0
    """How many hits its HQs have taken while the plan was played ahead."""

    @property
    def has_troops(self) -> bool:
        return bool(((self.alive > PRESENT) & ~self.roster.is_dump).any())


class Stage:
    """The ground and the odds."""

    def __init__(self, battle: Battle, kinds: Sequence[Kind], doctrine: Doctrine) -> None:
        self.battle, self.doctrine = battle, doctrine
        self.board = board = board_of(battle.table)
        self.trenches = board.marked(battle.trench_owners)
        self.ground = board.cover + 2 * board.wadi.astype(np.intp) + len(_GROUNDS) * self.trenches
        """For each square, its column of `shelter`: its place in _GROUNDS, and then the same with a trench."""
        self.stand_off = board.shifts(TOO_CLOSE)
        self.beside = board.shifts(disc(1))
        self.odds = np.array([[loss_odds(firer, kind, Terrain.DESERT, False) for kind in kinds] for firer in kinds])
        self.odds = self.odds.astype(np.float32).reshape(len(kinds), len(kinds))
        self.shelter = np.array([_shelter(kind) for kind in kinds], np.float32).reshape(len(kinds), -1)
        """The share of those odds that is left to each sort of base on each sort of ground."""

    def eyesight(self, roster: Roster, rows: Ints, at: Ints, concealment: Floats) -> Floats:
        """How far those bases would spot from those squares."""
        vantage = self.board.hill[at] | (roster.trenches[at] & roster.digs_in[rows])
        inches: Floats = roster.spot[rows] + vantage * np.float32(spotting.VANTAGE) - concealment
        return np.maximum(inches, 0, out=inches)

    def concealment(self, roster: Roster, rows: Ints, at: Ints) -> Floats:
        is_hidden = (self.board.cover[at] & ~roster.is_dump[rows]) | roster.knacks[Knack.HIDES][rows]
        inches: Floats = is_hidden * np.float32(spotting.CONCEALMENT)
        return inches

    def fires_twice(self, roster: Roster, rows: Ints, at: Ints) -> Flags:
        is_ready: Flags = (self.trenches[at] & roster.digs_in[rows]) | roster.knacks[Knack.FIRES_FIRST][rows]
        return is_ready & self.battle.house.dug_in_fire

    def loss_odds(self, us: Roster, rows: Ints, them: Roster, targets: Ints, at: Ints) -> Floats:
        """Of a shot by each of those bases at each of those targets, which stand on those squares."""
        shelter = np.where(us.knacks[Knack.STORMS][rows], 1, self.shelter[them.sort[targets], self.ground[at]])
        odds: Floats = self.odds[us.sort[rows], them.sort[targets]] * shelter
        return odds


def in_command(army: Force, stage: Stage) -> Flags:
    radius = army.roster.radius
    return (radius > 0) & (stage.board.apart(army.at, army.at[army.roster.hq]) <= radius * radius)


def _shelter(kind: Kind) -> list[float]:
    in_the_open = loss_odds(None, kind, Terrain.DESERT, False) or 1
    return [loss_odds(None, kind, ground, dug) / in_the_open for dug in (False, True) for ground in _GROUNDS]


@frozen
class Sketch:
    """A position on the sand table, from the point of view of the side that is moving."""

    stage: Stage
    ours: Force
    theirs: Force
    half_turn: int

    @classmethod
    def of(cls, battle: Battle, doctrine: Doctrine) -> "Sketch":
        kinds = list({base.kind.id: base.kind for base in battle.bases.values()}.values())
        stage = Stage(battle, kinds, doctrine)
        ours, theirs = (Roster(side, battle, kinds, doctrine) for side in (battle.mover, battle.mover.enemy))
        return cls(stage, _army(ours, stage), _army(theirs, stage), battle.half_turn)

    @cached_property
    def raiders(self) -> Flags:
        """The enemies who could fire on one of our Supply Bases in their next turn."""
        ours, them = self.ours, self.theirs.roster
        dumps = ours.at[ours.roster.is_dump & (ours.alive > PRESENT)]
        reach = (them.move + them.spot)[:, np.newaxis]
        apart = self.stage.board.apart(self.theirs.at[:, np.newaxis], dumps)
        raiders: Flags = np.count_nonzero(apart <= reach * reach, axis=1) > 0
        return raiders

    def turned(self) -> "Sketch":
        """As the other side sees it."""
        return evolve(self, ours=self.theirs, theirs=self.ours)

    def moved(self, to: Ints) -> "Sketch":
        return evolve(self, ours=evolve(self.ours, at=to))


def _army(roster: Roster, stage: Stage) -> Force:
    bases: Sequence[Base] = roster.bases
    alive = np.array([base.on_table for base in bases], np.float64)
    shaken = np.array([base.is_dispersed_hq for base in bases], np.float64)
    at = stage.board.squares(base.at for base in bases)
    return Force(roster, np.where(alive > 0, at, at[roster.hq]), alive, 1 - alive, shaken)
