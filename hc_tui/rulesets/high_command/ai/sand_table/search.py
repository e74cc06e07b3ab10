"""Weighing plans for the army by playing each ahead against the enemy's replies.

The budget is a number of plans and of half-turns, never a time: a slow machine must choose the same plan as a fast one.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from math import fsum

import numpy as np

from hc_tui.engine.errors import allowed
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.ai import plans
from hc_tui.rulesets.high_command.ai.board import Ints
from hc_tui.rulesets.high_command.ai.doctrine import VETERAN, Doctrine
from hc_tui.rulesets.high_command.ai.sand_table.briefs import Briefs, Hunt
from hc_tui.rulesets.high_command.ai.sand_table.dispositions import Dispositions
from hc_tui.rulesets.high_command.ai.sand_table.pieces import Roster, Sketch
from hc_tui.rulesets.high_command.ai.sand_table.play_ahead import Purpose, guessed, outlook
from hc_tui.rulesets.high_command.ai.sand_table.prospects import Prospects
from hc_tui.rulesets.high_command.ai.tasks import IDLE, Task, Tasking
from hc_tui.rulesets.high_command.rules import movement
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.notes import Posture
from hc_tui.sides import Side

Postures = Mapping[str, Posture]
"""A plan: a posture for each division."""

_TRIAL_ROUNDS = 2
_FINALISTS = 3
"""How many plans are tried against more than the usual reply."""


class Search:
    def __init__(self, battle: Battle, doctrine: Doctrine) -> None:
        self._battle, self._doctrine = battle, doctrine
        self._sketch = Sketch.of(battle, doctrine)
        self._ours, self._theirs, self._hunt = self._sketch.ours.roster, self._sketch.theirs.roster, Hunt(self._sketch)
        self._taskings: dict[tuple[str, Posture], Tasking] = {}
        self._moves: dict[tuple[Posture, ...], Ints] = {}
        self._outlooks: dict[tuple[bytes, tuple[Posture, ...], Posture], float] = {}

    def best_plan(self) -> dict[str, Posture]:
        """Try each posture on the whole army, then on one division at a time, and then doubt the best few."""
        doctrine, side = self._doctrine, self._ours.side
        postures = [posture for posture in doctrine.postures if plans.suits(posture, side, self._battle)]
        tried = [self._all(self._ours, posture) for posture in postures]
        if len(tried) == 1:
            return tried[0]
        best, *others = sorted(tried, key=self._merit, reverse=True)
        for change in islice((dict([each]) for other in others for each in other.items()), doctrine.variations):
            tried.append(best | change)
            best = max(best, tried[-1], key=self._merit)
        replies = [reply for reply in doctrine.replies if plans.suits(reply, side.enemy, self._battle)]
        finalists = sorted(tried, key=self._merit, reverse=True)[:_FINALISTS]
        return max(finalists, key=lambda plan: min(self._merit(plan, reply) for reply in replies))

    def forecast(self, half_turns: int) -> float:
        """The value to the side that is moving, if both go about their usual tasks for so long."""
        ours, theirs = self._purposes
        coming = [theirs.briefs, ours.briefs] * half_turns
        return outlook(guessed(self._sketch, ours.briefs), coming[: half_turns - 1], ours, theirs)

    @property
    def sketch(self) -> Sketch:
        return self._sketch

    def briefs(self, roster: Roster, posture: Posture = Posture.USUAL) -> Briefs:
        """For a whole army in one posture."""
        return self._briefs(self._all(roster, posture), roster)

    def taskings(self, plan: Postures) -> dict[str, Tasking]:
        for division, posture in plan.items() - self._taskings.keys():
            bases = self._battle.division(division)
            doctrine = self._doctrine_of(bases[0].side)
            self._taskings[division, posture] = plans.tasking(bases, posture, self._battle, doctrine)
        return {division: self._taskings[division, posture] for division, posture in plan.items()}

    def wishes(self, taskings: Mapping[str, Tasking]) -> dict[str, Iterator[Cell]]:
        """For each base, its place under those taskings, and then the next best."""
        chosen, can = Dispositions(self._prospects, self._briefed(taskings, self._ours), self._hunt), self._prospects
        to, cell = chosen.settle(self._doctrine.rounds), self._sketch.stage.board.cell

        def places(number: int, row: int) -> Iterator[Cell]:
            yield cell(to[row])
            yield from map(cell, can.squares[number, np.argsort(-chosen.scores[number], kind="stable")])

        return {self._ours.bases[row].id: places(number, row) for number, row in enumerate(can.rows.tolist())}

    def way(self, task: Task, at: Cell) -> int:
        """How far it is from there to the goal of the task."""
        return task.travel[at] if task.travel else int(self._hunt.way[self._sketch.stage.board.square(at)])

    @cached_property
    def _prospects(self) -> Prospects:
        free = [allowed(movement.mover_named, base.id, self._battle) for base in self._ours.bases]
        return Prospects(self._sketch, np.array(free, np.bool_), glancing=False)

    @cached_property
    def _purposes(self) -> tuple[Purpose, Purpose]:
        ours, theirs = (self._briefs(self._all(each, Posture.USUAL), each) for each in (self._ours, self._theirs))
        return Purpose(ours, self._hunt), Purpose(theirs, Hunt(self._sketch.turned()))

    def _all(self, roster: Roster, posture: Posture) -> dict[str, Posture]:
        return {base.division: posture for base in self._battle.troops(roster.side)}

    def _briefs(self, plan: Postures, roster: Roster) -> Briefs:
        return self._briefed(self.taskings(plan), roster)

    def _briefed(self, taskings: Mapping[str, Tasking], roster: Roster) -> Briefs:
        tasks = [taskings[base.division].task_of(base) if base.division in taskings else IDLE for base in roster.bases]
        return Briefs(tasks, roster, self._doctrine_of(roster.side).pace)

    def _doctrine_of(self, side: Side) -> Doctrine:
        return self._doctrine if side is self._ours.side else VETERAN

    def _merit(self, plan: Postures, reply: Posture = Posture.USUAL) -> float:
        postures, later = tuple(plan.values()), {name: plans.sequel(posture) for name, posture in plan.items()}
        if postures not in self._moves:
            chosen = Dispositions(self._prospects, self._briefs(plan, self._ours), self._hunt)
            self._moves[postures] = chosen.settle(_TRIAL_ROUNDS)
        # Out of contact, many plans come to the same moves.
        line = (self._moves[postures].tobytes(), tuple(later.values()), reply)
        if line not in self._outlooks:
            first, then = (self._all(self._theirs, posture) for posture in (reply, plans.sequel(reply)))
            turn = [self._briefs(later, self._ours), self._briefs(then, self._theirs)]
            coming = [self._briefs(first, self._theirs), *turn * self._doctrine.half_turns]
            moved = self._sketch.moved(self._moves[postures])
            self._outlooks[line] = outlook(moved, coming[: self._doctrine.half_turns - 1], *self._purposes)
        leaning = fsum(credit * postures.count(posture) for posture, credit in self._doctrine.leanings)
        return self._outlooks[line] + leaning / len(postures)
