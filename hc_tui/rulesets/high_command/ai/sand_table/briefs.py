"""The bases' tasks, in arrays."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from hc_tui.rulesets.high_command.ai.board import Flags, Floats, Ints, total
from hc_tui.rulesets.high_command.ai.sand_table.pieces import PRESENT, Roster, Sketch, in_command
from hc_tui.rulesets.high_command.ai.steps import INCH, UNREACHABLE
from hc_tui.rulesets.high_command.ai.tasks import Task
from hc_tui.rulesets.high_command.rules.plan import Points

_CLOSE_QUARTERS = 3
"""Inches from its quarry at which a base can see it even in cover."""
_HQ_DETOUR, _STRANDED_SHORTCUT = 4, 4
_LEAST_EAGERNESS, _MOST_EAGERNESS = 0.1, 4
_RAID = 2
"""How many raiders it takes to raise the full alarm."""
_FAR_OFF = 10_000


class Hunt:
    """The way to the handiest enemy, for the side that is moving. It is worked out only if some base hunts."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch

    @cached_property
    def _dug_in(self) -> Flags:
        return self.sketch.stage.trenches[self.sketch.theirs.at] & self.sketch.theirs.roster.digs_in

    @cached_property
    def eagerness(self) -> float:
        """What the pull of a hunt is multiplied by: more for the stronger army, and for raiders at its Supply Bases."""
        sketch, doctrine = self.sketch, self.sketch.stage.doctrine
        ours, theirs = (total(army.alive * army.roster.strength) for army in (sketch.ours, sketch.theirs))
        theirs += doctrine.entrenched * total(sketch.theirs.alive * sketch.theirs.roster.strength * self._dug_in)
        superiority = (ours - theirs) / max(1, ours + theirs)
        eagerness = min(max(1 + doctrine.keenness * superiority, _LEAST_EAGERNESS), _MOST_EAGERNESS)
        return max(eagerness, doctrine.alarm * min(1, total(sketch.theirs.alive * sketch.raiders) / _RAID))

    @cached_property
    def way(self) -> Ints:
        stage, ours, theirs = self.sketch.stage, self.sketch.ours, self.sketch.theirs
        them, doctrine = theirs.roster, stage.doctrine
        is_there = theirs.alive > PRESENT
        is_the_last = np.count_nonzero(them.is_dump & is_there) == 1 and isinstance(stage.battle.plan.victory, Points)
        detours = (
            _HQ_DETOUR * them.is_hq
            + doctrine.trench_detour * self._dug_in
            - _STRANDED_SHORTCUT * (~in_command(theirs, stage) & ~them.is_dump)
            - (doctrine.finishing if is_the_last else doctrine.raiding) * them.is_dump
            - doctrine.guarding * self.sketch.raiders
        )
        handicaps = (INCH * (detours - detours.min(initial=0))).astype(np.intp)
        return ours.roster.going.distances(theirs.at[is_there], handicaps[is_there])


class Briefs:
    def __init__(self, tasks: Sequence[Task], roster: Roster, pace: int) -> None:
        """There is a task for each base of the roster."""
        travels = list({id(task.travel): task.travel for task in tasks if task.travel}.values())
        self._ways = [travel.by_square for travel in travels]
        self._way = np.array([travels.index(task.travel) if task.travel else -1 for task in tasks], np.intp)
        self._rearward = roster.rearward
        self.hunts = np.array([task.hunts for task in tasks], np.bool_)
        self.together = np.array([not task.alone for task in tasks], np.bool_)
        self.caution = np.array([task.caution for task in tasks], np.float32)
        self.nerve = np.array([task.nerve for task in tasks], np.float32)
        fights = np.array([task.fights for task in tasks], np.bool_)
        self._pace = INCH * np.where(fights, np.minimum(roster.move, pace), roster.move)
        self._is_held_back = self._pace < INCH * roster.move
        self._pull = np.array([task.pull for task in tasks], np.float32) / np.maximum(self._pace, INCH)
        hang_back = np.maximum(roster.range, roster.spot) - _CLOSE_QUARTERS
        self._halt = INCH * fights * np.maximum(hang_back, 0)
        no_bar = -roster.rearward * _FAR_OFF
        self._bar = np.array([no_bar if task.bar is None else task.bar for task in tasks], np.float32)

    def toil(self, rows: Ints, squares: Ints, hunt: Hunt) -> Floats:
        """What each of those bases would give to be at its goal, from each of its squares."""
        far, stage = np.zeros(squares.shape, np.float32), hunt.sketch.stage
        for number, way in enumerate(self._ways):
            which = self._way[rows] == number
            far[which] = way[squares[which]]
        pull = self._pull[rows]
        if (which := self.hunts[rows]).any():
            far[which] = hunt.way[squares[which]]
            pull[which] *= hunt.eagerness
        # With no way there, one square is as good as another.
        far[far[:, 0] >= UNREACHABLE] = 0
        if (which := self._is_held_back[rows]).any():
            far[which] = np.maximum(far[which], far[which, :1] - self._pace[rows[which], np.newaxis])
        past_the_bar = (self._bar[rows, np.newaxis] - stage.board.east[squares]) * self._rearward
        toil: Floats = pull[:, np.newaxis] * np.maximum(far - self._halt[rows, np.newaxis], 0)
        return toil + np.float32(stage.doctrine.goal_side) * np.maximum(past_the_bar, 0)
