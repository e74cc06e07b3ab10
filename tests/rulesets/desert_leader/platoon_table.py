"""Lay out a position and put orders to the umpire, with scripted dice.

    case = table(["pz3j 2,4"], ["grant 4,4"], phase="fire")
    assert case.play("fire x1 a1", "resolve", dice=[1]).unit("a1").status == "destroyed"

Units are x1, x2... and a1, a2... in the order given, and the Axis is to move. After its type and hex a unit may have
any of dispersed, spent, spotted, hull_down and fired, and "+TYPE" for a passenger, whose id is its own with a "p".
With "-" for its hex it is off the board, or waits to enter by the west edge. Other keywords list the hexes of a
terrain, of a work or of wrecks, or runs of hexsides. A spare truck in a corner keeps each side in the game, and stops
the sequence at its vehicles' move.
"""

from attrs import evolve

from hc_tui.engine.dice import ScriptedDice
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.desert_leader.rules import attacks, umpire
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Phase, Site, Status, Unit
from hc_tui.rulesets.desert_leader.rules.charts import COLUMNS, WHOLE
from hc_tui.rulesets.desert_leader.rules.ground import Board, Piece, Terrain
from hc_tui.rulesets.desert_leader.rules.scenario import Award, Force, Morale, Plan, Points, Work
from hc_tui.rulesets.desert_leader.rules.units import OFF_BOARD
from hc_tui.rulesets.desert_leader.ruleset import RULESET
from hc_tui.sides import Side
from tests.games import shipped_scenario
from tests.rulesets.cases import BattleCase, cells

MAP = Area(0, 0, 24, 10)
WEST, EAST = Area(0, 0, 0, 10), Area(24, 0, 24, 10)
UNTUNED = {
    "a13": {"defence": 3},
    "pz1": {"defence": 2, "move": 8},
    "pz2": {"attack": 2, "range": 2, "defence": 2, "move": 8},
    "tiger": {"attack": 15, "defence": 12},
    "sherman": {"attack": 11, "range": 8, "defence": 9},
    "2pdr": {"defence": 3},
    "25mm-aa": {"attack": 5, "range": 10, "defence": 1},
    "armoured-infantry": {"attack": 4, "defence": 10},
    "truck": {"defence": 1},
    "axis-truck": {"defence": 1},
}
"""The stand-ins' figures on which the rules' tests are worked, so that tuning a counter changes no expected value."""


class Case(BattleCase):
    ruleset = RULESET

    def fate(self, name):
        unit = self.unit(name)
        return "destroyed" if unit.status == "destroyed" else "dispersed" if unit.dispersed else "unharmed"

    def until(self, side, phase, dice=()):
        """End phases up to the next such one."""
        case, script, events = self, ScriptedDice(dice), ()
        while case is self or ((case.battle.mover, case.battle.now) != (side, phase) and not case.battle.result):
            step = RULESET.apply(case.battle, case.read("end"), script)
            case = Case(step.state, events := events + step.events)
        assert script.count == len(dice)
        return case

    def odds(self, *orders):
        """Of the attack that these build: its strength, the defence, the column and the first target's modifier."""
        case = self.play(*orders[:-1])
        attack = umpire.attack_after(case.read(orders[-1]), case.battle)
        odds = attacks.odds_of(attack, case.battle)
        column = None if odds.column is None else COLUMNS[odds.column]
        return odds.attack / WHOLE, odds.defence / WHOLE, column, odds.drm(case.unit(attack.targets[0]))


def table(
    axis, allies=(), *, phase="vehicles", answer="hold", morale="a", bridge=None, spares=True, force=None, **places
):
    """`answer` is the Allies' standing one, and `force` changes the Axis force."""
    wrecks, runs = (
        cells(places.pop("wrecks", "")),
        {key: (places.pop(key),) for key in ("dunes", "ridges", "crests") if key in places},
    )
    works = [(work, at) for work in Work for at in cells(places.pop(work.name.lower(), ""))]
    ground = {at: Terrain[name.upper()] for name, text in places.items() for at in cells(text)}
    rows = ("".join(ground.get(Cell(x, y), ".") for x in range(MAP.width)) for y in range(MAP.height))
    forces = {
        "axis": Force(
            name="Axis",
            morale=Morale(morale),
            zone=(Area(0, 0, 8, 10),),
            points=Points(exit=Award(area=EAST, points=2)),
        ),
        "allies": Force(name="Allies", morale=Morale(morale), zone=(Area(12, 0, 24, 10),), points=Points(kill=2)),
    }
    forces["axis"] = evolve(forces["axis"], **force or {})
    plan = Plan(boards=(Piece(board="t"),), bridge=bridge and Cell.read(bridge), turns=10, first=Side.AXIS, **forces)
    gazala = shipped_scenario("desert-leader/gazala").scenario
    kinds = gazala.units | {name: evolve(gazala.units[name], **figures) for name, figures in UNTUNED.items()}
    scenario = evolve(gazala, units=kinds, boards={"t": Board(map="\n".join(rows), **runs)}, battle=plan)
    units = []
    for prefix, side, texts, corner in (("x", Side.AXIS, axis, "0,10"), ("a", Side.ALLIES, allies, "24,0")):
        for number, text in enumerate(texts, 1):
            units += _units(f"{prefix}{number}", side, text, scenario)
        if spares:
            units += _units(f"{prefix}-spare", side, f"truck {corner}", scenario)
    sites = tuple(Site(work, at, Side.AXIS if phase == "set-up" else Side.ALLIES) for work, at in works)
    battle = Battle(
        scenario=scenario,
        units={unit.id: unit for unit in units},
        turns=10,
        turn=2,
        mover=Side.AXIS,
        phase=Phase(phase),
        sites=sites,
        wrecks=wrecks,
        answers={Side.ALLIES: answer, Side.AXIS: "hold"},
    )
    return Case(battle)


def _units(name, side, text, scenario):
    kind, place, *words = text.split()
    kind, flags = scenario.units[kind], {word: True for word in words if word[0] != "+"}
    loads = [
        Unit(id=f"{name}p", side=side, kind=scenario.units[w[1:]], status=Status.ABOARD) for w in words if w[0] == "+"
    ]
    if place != "-":
        where = {"at": Cell.read(place)}
    else:
        where = (
            {"status": Status.OFF_BOARD}
            if kind.arm in OFF_BOARD
            else {"status": Status.WAITING, "entry": WEST, "arrives": 2}
        )
    return [Unit(id=name, side=side, kind=kind, load=f"{name}p" if loads else "", **where, **flags), *loads]
