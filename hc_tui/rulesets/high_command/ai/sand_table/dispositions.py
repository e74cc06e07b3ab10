"""Choosing a square for every base. Each in turn takes its best, given where the rest are to be."""

import numpy as np

from hc_tui.rulesets.high_command.ai.board import Flags, Floats, Ints
from hc_tui.rulesets.high_command.ai.daylight import goes_on
from hc_tui.rulesets.high_command.ai.sand_table.briefs import Briefs, Hunt
from hc_tui.rulesets.high_command.ai.sand_table.pieces import PRESENT
from hc_tui.rulesets.high_command.ai.sand_table.prospects import NEAREST, NO_SHOT, Prospects
from hc_tui.rulesets.high_command.rules.traits import Knack

_WHOLE = 256
"""Shares and odds are rounded to this many parts, so that their sums are exact."""
_HEAVIEST = 2**24 // (2 * _WHOLE * NEAREST)
"""The greatest weight for which single precision holds such a sum, if every enemy fires twice."""
_ELBOW_ROOM = 5
"""Inches from its division's centre within which a base is not straying."""
_USUAL_ODDS = 0.25
_WAITING = 0.25
"""The share of a trench's score that a base has even when no enemy is coming."""
_OVERKILL = 0.6
"""How fast further hits on one base cease to matter."""
_ORDER = np.arange(NEAREST)[:, np.newaxis]
_SHUT = np.float32(1e9)
"""The toil of a square that it cannot reach."""


class Dispositions:
    def __init__(self, prospects: Prospects, briefs: Briefs, hunt: Hunt) -> None:
        self._can = can = prospects
        sketch, rows = can.sketch, can.rows
        # For each base.
        self._doctrine, self._us = sketch.stage.doctrine, sketch.ours.roster
        self._enemies = len(sketch.theirs.at)
        self._alive = sketch.ours.alive[rows]
        self._worth = self._us.worth[rows] * np.where(self._us.is_hq[rows], np.float32(self._doctrine.hq_care), 1)
        self._division, self._together = self._us.division[rows], briefs.together[rows]
        self._shots = self._alive * (1 - sketch.ours.shaken[rows])
        self._caution = briefs.caution[rows] * np.float32(goes_on(sketch.half_turn, sketch.stage.battle))
        self._nerve, self._shares_spotting = briefs.nerve[rows], self._us.knacks[Knack.SHARES_SPOTTING][rows]
        needs_eyes = self._shots * (self._us.range[rows] > self._us.spot[rows])
        guns = np.bincount(self._division, needs_eyes, self._us.divisions)[self._division] - needs_eyes
        self._guns = (self._doctrine.spotting * _USUAL_ODDS * guns).astype(np.float32)[:, np.newaxis]
        # For each of its squares. The first is where it stands.
        self._loss = can.shelter * self._worth[:, np.newaxis]
        self._trench = can.fires_twice * np.float32(self._doctrine.trench)
        self._fire_drawn = can.lure * can.repeats * _WHOLE
        self._best_seen = (can.spots * can.prize[:, :, np.newaxis]).max(axis=0, initial=0)
        self._east, self._south = sketch.stage.board.east[can.squares], sketch.stage.board.south[can.squares]
        toil = np.where(can.is_open, briefs.toil(rows, can.squares, hunt), _SHUT)
        # A hunter that has a shot has arrived, and gains nothing by going closer.
        has_arrived = (can.rank_alone < NO_SHOT).any(axis=0) & can.is_open & briefs.hunts[rows, np.newaxis]
        self._liking = -np.where(has_arrived, toil.min(axis=1, keepdims=True), toil)
        self._liking[:, 0] += self._doctrine.inertia
        self._liking[:, 0] += self._us.knacks[Knack.DIGS][rows] * np.float32(_WAITING * self._doctrine.trench)
        self._each = np.arange(len(rows))
        # Where each base's HQ is among these rows.
        self._hqs = np.argsort(rows)[np.searchsorted(np.sort(rows), self._us.hq[rows])]
        # Each base's choice so far, as a column of its squares.
        self._choice = np.zeros(len(rows), np.intp)
        self._taken = set(can.squares[:, 0].tolist())
        self._near = can.near.ravel()
        self._sightings = self._division * self._enemies + can.near
        self._enemy_shots = _WHOLE * sketch.theirs.alive * (1 - sketch.theirs.shaken)
        # What follows from the choices so far, for each of a base's nearest enemies.
        self._hits = np.zeros(can.near.shape)
        self._spots, self._lure, self._harm = (np.zeros(can.near.shape) for _ in range(3))
        self._note(slice(0, len(rows)))
        self.scores = self._liking.copy()
        """Of each square, as each base last weighed it."""

    def settle(self, rounds: int) -> Ints:
        """The square of each base of the roster. The first round may be bolder than the rest."""
        for number in range(rounds):
            caution = (self._caution if number else self._caution * self._nerve)[:, np.newaxis]
            disorder, is_stranded = self._disorder()
            liking, caution = self._liking - disorder, caution * (1 + np.float32(self._doctrine.stranded) * is_stranded)
            for wave in self._can.waves:
                self._choose(wave, liking[wave], caution[wave])
        at = self._can.sketch.ours.at.copy()
        at[self._can.rows] = self._can.squares[self._each, self._choice]
        return at

    def _choose(self, wave: slice, liking: Floats, caution: Floats) -> None:
        """Score each square for these bases, allowing for the enemies that the others' shots will have removed."""
        can, near = self._can, self._can.near[:, wave]
        incoming = np.bincount(self._near, self._hits.ravel(), self._enemies)[near]
        left = _survival(incoming - self._hits[:, wave])
        targets, gain = self._fire(wave, can.sketch.theirs.alive[near] * left)
        hits, danger = self._danger(wave, self._enemy_shots[near] * left)
        second_shot = self._trench[wave] * (np.minimum(hits, 1 - _WAITING) + _WAITING)
        self.scores[wave] = liking + gain + second_shot - caution * danger
        self._take_squares(wave)
        aimed = targets[self._each[: len(targets)], self._choice[wave]]
        self._hits[:, wave] = (_ORDER[: len(near)] == aimed) * can.odds[:, wave] * self._shots[wave]
        self._note(wave)

    def _note(self, wave: slice) -> None:
        can, each, choice = self._can, self._each[wave], self._choice[wave]
        self._spots[:, wave] = can.spots[:, each, choice] & (self._alive[wave] > PRESENT)
        self._lure[:, wave] = lure = can.lure[:, each, choice] * self._alive[wave]
        self._harm[:, wave] = lure * can.odds_against[:, wave] * self._loss[each, choice]

    def _fire(self, wave: slice, there: Floats) -> tuple[Ints, Floats]:
        """The enemy that each square would have it shoot, and the worth of that shot and of what it would spot."""
        can, odds, prize = self._can, self._can.odds[:, wave], self._can.prize[:, wave]
        spotters = np.bincount(self._sightings.ravel(), self._spots.ravel())
        is_spotted = spotters[self._sightings[:, wave]] > self._spots[:, wave]
        if self._shares_spotting[wave].any():
            by_anyone = np.bincount(self._near, self._spots.ravel())[can.near[:, wave]] > self._spots[:, wave]
            is_spotted |= by_anyone & self._shares_spotting[wave]
        ranks = np.where(is_spotted[:, :, np.newaxis], can.rank[:, wave], can.rank_alone[:, wave])
        ranks = ranks.min(axis=0, initial=NO_SHOT)
        targets = np.where(ranks < NO_SHOT, ranks & (NEAREST - 1), NEAREST)
        # Without and with another enemy in range. The extra row is for no target.
        values = np.zeros((2, NEAREST + 1, len(targets)), np.float32)
        values[0, : len(there)] = sure = odds * prize * there
        values[1, : len(there)] = sure + odds * (self._doctrine.follow_through * (1 - there))
        shot = values[can.has_choice[wave], targets, self._each[: len(targets), np.newaxis]]
        found = np.maximum(self._best_seen[wave] - (prize * is_spotted).max(axis=0, initial=0)[:, np.newaxis], 0)
        return targets, shot + self._guns[wave] * found

    def _danger(self, wave: slice, shots: Floats) -> tuple[Floats, Floats]:
        """The hits to be expected on each square, and their cost less what they would have cost the others."""
        can, near, doctrine = self._can, self._can.near[:, wave], self._doctrine
        rivals = np.bincount(self._near, self._lure.ravel(), self._enemies)[near] - self._lure[:, wave]
        rivals += doctrine.reluctance
        elsewhere = (np.bincount(self._near, self._harm.ravel(), self._enemies)[near] - self._harm[:, wave]) / rivals
        share = can.lure[:, wave] + rivals.astype(np.float32)[:, :, np.newaxis]
        np.divide(self._fire_drawn[:, wave], share, out=share)
        np.rint(share, out=share)
        hits = _sum_of(share, shots * can.odds_against[:, wave])
        relief = _sum_of(share, shots * elsewhere * doctrine.screening)
        cost = hits * self._loss[wave] - relief
        hits *= can.shelter[wave]
        # A base can be lost only once, and the shots that are left then go to the others after all.
        return hits, cost / (1 + _OVERKILL * hits)

    def _disorder(self) -> tuple[Floats, Flags]:
        """The cost of straying from the division and of being out of command, and where it would be out of command."""
        us, rows, doctrine = self._us, self._can.rows, self._doctrine
        east, south = self._east[self._each, self._choice], self._south[self._each, self._choice]
        weight = self._alive * self._together * ~us.is_hq[rows] + 1e-6
        size = np.bincount(self._division, weight)[self._division]
        middle = [np.bincount(self._division, weight * each)[self._division] / size for each in (east, south)]
        straying = self._inches_from(*middle)
        hq, radius = self._hqs, us.radius[rows, np.newaxis]
        # An HQ that is free to move can be counted on to follow its division, and is charged if it does not.
        follows = np.where(self._can.is_open[hq, 1:].any(axis=1), _ELBOW_ROOM, np.inf)[:, np.newaxis]
        beyond = np.minimum(self._inches_from(east[hq], south[hq]), straying + follows) - radius
        is_stranded = (beyond > 0) & (radius > 0) & ~us.is_hq[rows, np.newaxis]
        stranded = is_stranded * (1 + beyond / _ELBOW_ROOM) * self._worth[:, np.newaxis]
        left_behind = size[:, np.newaxis] * np.maximum(straying + _ELBOW_ROOM - radius, 0) / (2 * _ELBOW_ROOM)
        at_risk = np.where(us.is_hq[rows, np.newaxis], left_behind, stranded)
        cost: Floats = doctrine.cohesion * np.maximum(straying - doctrine.elbow_room, 0) + doctrine.command * at_risk
        return (cost * self._together[:, np.newaxis]).astype(np.float32), is_stranded

    def _inches_from(self, east: Floats, south: Floats) -> Floats:
        across, down = self._east - east[:, np.newaxis], self._south - south[:, np.newaxis]
        return np.sqrt(across * across + down * down)

    def _take_squares(self, wave: slice) -> None:
        """A base is two squares wide, so it needs both neighbours free."""
        squares, taken, choices = self._can.squares, self._taken, self.scores[wave].argmax(axis=1).tolist()
        for row, (held, choice) in enumerate(zip(self._choice[wave].tolist(), choices, strict=True), wave.start):
            if choice == held:
                continue
            own = squares[row].tolist()
            taken.discard(own[held])
            if not taken.isdisjoint((own[choice] - 1, own[choice], own[choice] + 1)):
                free = (
                    each
                    for each in np.argsort(-self.scores[row], kind="stable").tolist()
                    if each == held or taken.isdisjoint((own[each] - 1, own[each], own[each] + 1))
                )
                choice = next(free)
            taken.add(own[choice])
            self._choice[row] = choice


def _survival(hits: Floats) -> Floats:
    """Nearly the chance that none of several shots tells, given the sum of their odds."""
    return 1 / (1 + hits * (1 + hits))


def _sum_of(shares: Floats, weights: Floats) -> Floats:
    """Over the enemies. The sum is exact, so the order in which numpy takes them makes no difference."""
    exact = np.float32 if weights.max(initial=0) <= _HEAVIEST else np.float64
    whole: Floats = np.einsum("ebs,eb->bs", shares, np.rint(weights).astype(exact))
    return whole.astype(np.float32, copy=False) / (_WHOLE * _WHOLE)
