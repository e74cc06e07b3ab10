"""How much a unit would like to end its move in each hex."""

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai.doctrine import CERTAIN, POINT, Doctrine, turns_left, worth
from hc_tui.rulesets.desert_leader.ai.missions import Aim, is_attacker, mission, pace, turns_to_leave
from hc_tui.rulesets.desert_leader.ai.threat_map import threat_map
from hc_tui.rulesets.desert_leader.ai.travel import FAR
from hc_tui.rulesets.desert_leader.rules import odds, routes
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Unit, Way
from hc_tui.rulesets.desert_leader.rules.ground import COVER
from hc_tui.rulesets.desert_leader.rules.routes import Route
from hc_tui.rulesets.desert_leader.rules.units import Role

_BREACHING = 120
_MOST_SLACK = 4


class PositionScore:
    def __init__(self, unit: Unit, view: Battle, doctrine: Doctrine) -> None:
        side = unit.side
        self.mission, self.threats = mission(unit, view, doctrine), threat_map(view, side, doctrine)
        self._unit, self._view, self._doctrine = unit, view, doctrine
        self._worth, self._turns = worth(unit, view, doctrine), turns_left(side, view)
        self._crowd, self._pace = routes.crowds(view), pace(unit)
        # The enemy cannot shoot at everyone.
        guns, own = sum(bool(foe.kind.attack) for foe in self.threats.foes), len(view.armies[side]) or 1
        caution = doctrine.caution if self.mission.aim is Aim.STAND or not is_attacker(side, view) else doctrine.care
        self._heed = self._worth * caution * min(own, 2 * guns) // own if turns_left(side.enemy, view) else 0
        hurtful = sum(bool(odds.strength(foe, Way.DIRECT, 1, unit.kind.is_armoured)) for foe in self.threats.foes)
        self._hope = 100 * 100 * own // (100 * own + doctrine.gloom * hurtful * 4 // min(unit.chassis.defence + 1, 8))
        """The percentage chance that it would get through."""
        self._shooter = view.units[unit.load] if unit.load and not unit.kind.attack else unit
        self._halt = (
            0 if self.mission.aim is not Aim.CLOSE else min(self._shooter.kind.range, 6) * (1 if unit.walks else 2) // 2
        )

    def staying(self) -> int:
        return self.score(self._unit.at) + self._doctrine.crowding

    def going(self, route: Route) -> int:
        unit, view = self._unit, self._view
        score = self.score(route.at)
        fields = 0 if unit.kind.role is Role.ENGINEER else route.mines
        fields += 1 if unit.on_map and view.mines_at(unit.at) else 0
        if fields and unit.kind.role is not Role.FLAIL:
            score -= fields * self._worth // 4
        if route.spent > routes.left(unit):
            score -= self._doctrine.pull // 2 + self._heed * self.threats.risk(unit, route.at) // (200 * CERTAIN)
        return score

    def danger(self, at: Cell) -> int:
        return self._heed * self.threats.risk(self._unit, at) // (100 * CERTAIN)

    def score(self, at: Cell) -> int:
        unit, doctrine, (aim, field, _, prize, _) = self._unit, self._doctrine, self.mission
        score = -self.danger(at) - doctrine.crowding * self._crowd[at]
        if self._turns and self._shooter.kind.attack:
            score += self.threats.shot(self._shooter, at) * doctrine.threat // 100
        if aim is Aim.STAND:
            return score + (self._shelter(at) if unit.kind.attack else self._remoteness(at))
        distance = field.get(at, FAR)
        score -= doctrine.pull * max(distance, self._halt) // self._pace
        if aim is Aim.EXIT:
            slack = self._turns - turns_to_leave(distance, unit)
            score += prize * self._hope * (0 if slack < 0 else 12 + min(slack, _MOST_SLACK)) // 1600
        elif aim is Aim.GROUND:
            left = self._view.points(unit.side.enemy).left
            points = self._view.points(unit.side).for_ground(at) - (left.points if left and left.area.holds(at) else 0)
            score += POINT * points * (2 if unit.load else 1) // (1 + min(self._turns, 3))
        elif aim is Aim.BREACH:
            score += 0 if distance else _BREACHING
        return score

    def _shelter(self, at: Cell) -> int:
        return 20 if self._view.is_sheltered(at) or self._view.ground.terrain[at] in COVER else 0

    def _remoteness(self, at: Cell) -> int:
        return 6 * min((min(hexes.distance(at, foe.at), 10) for foe in self.threats.foes), default=0)
