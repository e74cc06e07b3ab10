"""For each base, where it could move, what it could shoot from there, and who could come and shoot it.

Arrays run over the nearest enemies, then the bases, then the squares that each could move to.
"""

from functools import lru_cache

import numpy as np

from hc_tui.geometry.grid import ROW_INCHES, Offset, disc
from hc_tui.rulesets.high_command.ai.board import REACH, Board, Flags, Floats, Ints
from hc_tui.rulesets.high_command.ai.sand_table.exchange import TRACE
from hc_tui.rulesets.high_command.ai.sand_table.pieces import PRESENT, Sketch

NEAREST = 16
"""How many enemies a base reckons with, which keeps the cost of a battle in proportion to its size. A power of 2."""
NO_SHOT = np.int16(30_000)
"""The rank of an enemy that it could not shoot."""
_WAVES, _GUESSING_WAVES = 4, 2
"""The bases choose in so many groups, each seeing what the others have chosen."""
_GLANCE = 30
"""The most squares that a base considers when the move is only a guess at a later turn."""
_WORST_RANK = 1500
"""A rank is a squared distance, or for Artillery this less its prize. Times NEAREST, it stays below NO_SHOT."""


class Prospects:
    def __init__(self, sketch: Sketch, may_move: Flags, glancing: bool) -> None:
        self.sketch = sketch
        stage, ours, theirs, us = sketch.stage, sketch.ours, sketch.theirs, sketch.ours.roster
        present = np.flatnonzero(ours.alive > TRACE)
        count = min(_GUESSING_WAVES if glancing else _WAVES, len(present))
        waves = [present[wave::count] for wave in range(count)]
        self.rows = rows = np.concatenate(waves)
        ends = np.cumsum([len(wave) for wave in waves]).tolist()
        self.waves = [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]
        self.squares, self.is_open = self._destinations(np.where(may_move[rows], us.move[rows], 0), glancing)
        self.near = near = self._nearest_enemies()
        self.shelter = stage.shelter[us.sort[rows, np.newaxis], stage.ground[self.squares]]
        self.fires_twice = stage.fires_twice(us, rows[:, np.newaxis], self.squares)
        apart = stage.board.apart(theirs.at[near, np.newaxis], self.squares)
        self._weigh_threats(apart)
        self._find_targets(apart)

    def _destinations(self, speeds: Floats, glancing: bool) -> tuple[Ints, Flags]:
        """The first is where it stands."""
        stage, ours, theirs = self.sketch.stage, self.sketch.ours, self.sketch.theirs
        distinct, numbers = np.unique(speeds.astype(np.intp), return_inverse=True)
        paths, is_move = _moves(stage.board, tuple(distinct.tolist()), glancing)
        paths = paths[:, numbers] + ours.at[self.rows, np.newaxis]
        is_there = theirs.alive > PRESENT
        walls, room = ours.roster.walls.copy(), ours.roster.room.copy()
        walls[theirs.at[is_there & ~theirs.roster.is_dump, np.newaxis] + stage.stand_off] = True
        room[theirs.at[is_there, np.newaxis] + stage.beside] = False
        is_open = is_move[numbers] & room[paths[-1]] & ~walls[paths].any(axis=0)
        is_open[:, 0] = True
        return paths[-1], is_open

    def _nearest_enemies(self) -> Ints:
        ours, theirs = self.sketch.ours, self.sketch.theirs
        enemies = np.flatnonzero(theirs.alive > TRACE)
        apart = self.sketch.stage.board.apart(ours.at[self.rows, np.newaxis], theirs.at[enemies])
        ranked = np.sort(apart.astype(np.intp) * len(theirs.at) + enemies)[:, :NEAREST]
        return ranked.T % len(theirs.at)

    def _weigh_threats(self, apart: Floats) -> None:
        """An enemy shoots whoever is closest once he has moved, so he is drawn most by those well within his reach."""
        stage, us, theirs = self.sketch.stage, self.sketch.ours.roster, self.sketch.theirs
        them, near, rows, doctrine = theirs.roster, self.near, self.rows, stage.doctrine
        self.odds_against = stage.odds[them.sort[near], us.sort[rows]]
        # Artillery outranges everything, so there is no keeping away from it: only from its own eyes.
        reach = np.where(them.is_gun, them.spot, them.range)[near]
        hidden = stage.concealment(us, rows[:, np.newaxis], self.squares)
        slack = (reach + self._strides())[:, :, np.newaxis] - hidden - np.sqrt(apart)
        lure = 1 + np.float32(doctrine.nearness) * slack
        # The fourth power, by the only means that is the same on every machine.
        lure *= lure
        lure *= lure
        lure *= slack >= 0
        lure *= (self.odds_against * us.worth[rows] + np.float32(doctrine.greed))[:, :, np.newaxis]
        self.lure = lure
        is_dug_in = stage.fires_twice(them, near, theirs.at[near])
        self.repeats = 1 + (apart <= (reach * reach * is_dug_in)[:, :, np.newaxis]).astype(np.float32)
        """The dug-in fire twice at whoever ends his move in their range."""

    def _strides(self) -> Floats:
        """How far each enemy could come straight at each base before mines or cliffs stopped him."""
        board, theirs = self.sketch.stage.board, self.sketch.theirs
        here, there = theirs.at[self.near], self.sketch.ours.at[self.rows]
        across, down = board.east[there] - board.east[here], (board.south[there] - board.south[here]) / ROW_INCHES
        inches = np.arange(1, REACH + 1, dtype=np.float32)[:, np.newaxis, np.newaxis]
        along = inches / np.sqrt(np.maximum(board.apart(here, there), 1))
        crossed = here + (np.rint(down * along) * board.pitch + np.rint(across * along)).astype(np.intp)
        stopped = np.where(theirs.roster.walls[crossed], inches - 1, REACH).min(axis=0)
        strides: Floats = np.minimum(stopped, theirs.roster.move[self.near])
        return strides

    def _find_targets(self, apart: Floats) -> None:
        """Rank each enemy from each square, so that the least rank is the one that the base would have to shoot."""
        stage, us, theirs = self.sketch.stage, self.sketch.ours.roster, self.sketch.theirs
        them, near, rows = theirs.roster, self.near, self.rows
        there = theirs.at[near]
        self.odds = stage.loss_odds(us, rows, them, near, there)
        self.prize = (them.worth * them.urgency + stage.doctrine.menace * self.sketch.raiders * ~them.is_hq)[near]
        is_clear = stage.board.in_sight(there[:, :, np.newaxis], self.squares)
        eyes = stage.eyesight(us, rows[:, np.newaxis], self.squares, stage.concealment(them, near, there)[..., None])
        self.spots = is_clear & (apart <= eyes * eyes)
        ranges = us.range[rows, np.newaxis]
        able = (is_clear | us.fires_over[rows, np.newaxis]) & (apart <= ranges * ranges)
        self.has_choice = (able.sum(axis=0, dtype=np.int8) > 1).astype(np.intp)
        rank = np.minimum(apart, _WORST_RANK).astype(np.int16)
        guns = np.flatnonzero(us.picks[rows])
        rank[:, guns] = _WORST_RANK - np.minimum(100 * self.odds * self.prize, _WORST_RANK)[:, guns, np.newaxis]
        # The low bits say which enemy it is, so that one `min` finds the target.
        rank *= NEAREST
        rank += np.arange(len(near), dtype=np.int16)[:, np.newaxis, np.newaxis]
        self.rank = np.maximum(rank, ~able * NO_SHOT)
        self.rank_alone = np.maximum(self.rank, ~self.spots * NO_SHOT)
        """For an enemy whom no other base of its division has spotted."""


@lru_cache(maxsize=64)
def _moves(board: Board, speeds: tuple[int, ...], glancing: bool) -> tuple[Ints, Flags]:
    """For each speed, the path of each move, and which of the moves are real and not filling."""
    moves = [_thinned(disc(speed)) if glancing else disc(speed) for speed in speeds]
    most = max(map(len, moves))
    length = max(len(board.paths(each)) for each in moves)
    paths = [board.paths([*each, *[(0, 0)] * (most - len(each))], length) for each in moves]
    return np.stack(paths, axis=1), np.array([np.arange(most) < len(each) for each in moves])


def _thinned(moves: tuple[Offset, ...]) -> list[Offset]:
    """Evenly spread, and with the ends of each row, which go furthest."""
    if len(moves) <= _GLANCE:
        return list(moves)
    every, reached = -(-len(moves) // _GLANCE) + 1, set(moves)
    return [(dx, dy) for dx, dy in moves if (dx + dy * (every // 2)) % every == 0 or (abs(dx) + 1, dy) not in reached]
