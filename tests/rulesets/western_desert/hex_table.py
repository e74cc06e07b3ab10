"""Lay out a position and put orders to the umpire, with scripted dice.

    case = table(axis=["88mm 2,4"], allies=["matilda 5,4"])
    assert case.play("fire x1 a1", "resolve", dice=[5, 5]).unit("a1").destroyed

Units are x1, x2... and a1, a2... in the order given, and the Axis is to move. They face the enemy's base. After its
type and hex a unit may have a direction, and any of hq, dug_in, moved, moving, fired and destroyed. With "reserve" for
its hex it may enter from bound 3. `identified` lists units that have been, however far off they are. Any other
keyword names a terrain, or the mines or the objectives, and lists its hexes.
"""

from collections import Counter

from attrs import evolve

from hc_tui.geometry.grid import Area, Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.rules import knowledge
from hc_tui.rulesets.western_desert.rules.battle import Battle, Known, Phase, Unit
from hc_tui.rulesets.western_desert.rules.ground import Terrain
from hc_tui.rulesets.western_desert.rules.scenario import Edge, Force, Plan
from hc_tui.rulesets.western_desert.ruleset import RULESET
from hc_tui.sides import Side
from tests.games import shipped_scenario
from tests.rulesets.cases import BattleCase, cells

MAP = Area(0, 0, 14, 10)


class Case(BattleCase):
    ruleset = RULESET

    def needs(self, target, *firers):
        """The score on two dice that destroys the target."""
        built = self.play(*(f"fire {firer} {target}" for firer in firers))
        return RULESET.preview(built.view(), built.read("resolve")).throws["destroyed"].modifiers[-1].needs


def table(axis, allies=("foot 14,10",), *, start="08:00", bound=3, points=2, attacker="axis", base="west", **places):
    scenario = shipped_scenario("western-desert/nibeiwa").scenario
    units = [
        _unit(f"{prefix}{n}", side, text, scenario)
        for prefix, side, texts in (("x", Side.AXIS, axis), ("a", Side.ALLIES, allies))
        for n, text in enumerate(texts, 1)
    ]
    mines, objectives, identified = (places.pop(key, "") for key in ("mines", "objectives", "identified"))
    ground = {at: Terrain[name.upper()] for name, text in places.items() for at in cells(text)}
    forces = {
        side.value: Force(
            base=Edge(edge),
            zone=zone,
            units=dict(Counter(unit.kind.id for unit in units if unit.side is side)),
            hqs=sum(unit.hq for unit in units if unit.side is side),
        )
        for side, edge, zone in ((Side.AXIS, base, Area(0, 0, 3, 10)), (Side.ALLIES, "east", Area(11, 0, 14, 10)))
    }
    rows = ("".join(ground.get(Cell(x, y), ".") for x in range(MAP.width)) for y in range(MAP.height))
    plan = Plan(map="\n".join(rows), start=start, attacker=Side(attacker), objectives=cells(objectives), **forces)
    units = [evolve(unit, known=Known.IDENTIFIED) if unit.id in identified.split() else unit for unit in units]
    battle = Battle(
        scenario=scenario,
        plan=plan,
        units={unit.id: unit for unit in units},
        mines=cells(mines),
        holders=(plan.attacker.enemy,) * len(plan.objectives),
        air=dict.fromkeys(Side, 1),
        smoke_left=dict.fromkeys(Side, 2),
        phase=Phase.ACTION,
        mover=Side.AXIS,
        bound=bound,
        points=points,
    )
    return Case(knowledge.look(battle)[0])


def _unit(name, side, text, scenario):
    kind, place, *words = text.split()
    facing = next((word for word in words if word in tuple(Direction)), "east" if side is Side.AXIS else "west")
    flags = {word: True for word in words if word != facing}
    where = {"arrives": 3} if place == "reserve" else {"at": Cell.read(place)}
    known = Known.IDENTIFIED if "destroyed" in flags else Known.HIDDEN
    return Unit(id=name, side=side, kind=scenario.units[kind], facing=Direction(facing), known=known, **where, **flags)
