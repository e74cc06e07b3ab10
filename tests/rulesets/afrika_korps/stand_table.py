"""Lay out a position on the table and put orders to the umpire, with scripted dice.

    case = table(["rifles 10,10 free"], ["rifles 20,10"])
    assert case.turn(dice=[4]).men("a1") == 2

Stands are x1, x2... and a1, a2... in the order given. The Axis attacks from the west at noon, and is to move. Each
stand is discovered, faces the enemy's edge and holds its fire, unless after its type and place it has "hidden", a
facing, or a stance ("free", "cover" or "assault"). It may also have "men=N", "group=N", "flashed", and "+TYPE" for each
passenger, whose id is its own with "p1", "p2"... Other keywords list the places or areas ("0,0-9,0") of a terrain or a
work; "hidden_mines" and the like are the Allies' secret. A stand that never arrives keeps each side in the game.
"""

import pytest
from attrs import evolve, frozen

from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.errors import Refusal
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.afrika_korps.rules.scenario import Edge
from hc_tui.rulesets.afrika_korps.rules.state.table import (
    Command,
    Facing,
    Phase,
    Site,
    Stance,
    Stand,
    Status,
    Table,
    Terrain,
    Work,
)
from hc_tui.rulesets.afrika_korps.rules.state.war import War
from hc_tui.rulesets.afrika_korps.ruleset import RULESET
from hc_tui.sides import Side
from tests.games import shipped_scenario

NIGHT = 22
_STANCES = {"free": Stance.FREE, "cover": Stance.COVER, "assault": Stance.ASSAULT}


@frozen
class Case:
    war: War
    events: tuple = ()

    @property
    def table(self):
        return self.war.table

    def stand(self, name):
        return self.table.stands[name]

    def at(self, name):
        return str(self.stand(name).at)

    def men(self, name):
        return self.stand(name).men

    def status(self, name):
        return self.stand(name).status

    def works(self, work):
        return {str(at) for at, site in self.table.sites.items() if site.work == work}

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def view(self, side=None):
        return RULESET.view(self.war, Side(side) if side else self.table.mover)

    def read(self, order):
        return RULESET.grammar.read(self.view(), order.split())

    def play(self, *orders, dice=()):
        """Every die must be used."""
        return self._run(orders, dice, lambda _: True)

    def turn(self, *orders, dice=(), moves=1):
        """Give these orders, then end phases until this move, or this many, have been fought."""
        return self._run(orders, dice, lambda war: war.result or war.table.move >= self.table.move + moves)

    def firing(self, dice=()):
        """End phases up to the attacker's choice of targets."""
        return self._run((), dice, lambda war: war.table.phase is Phase.FIRE)

    def refusal(self, order):
        with pytest.raises(Refusal) as refused:
            RULESET.apply(self.war, self.read(order), ScriptedDice())
        assert not RULESET.grammar.choices(self.view(), order.split()).complete
        return refused.value.rule

    def allows(self, order):
        return RULESET.grammar.choices(self.view(), order.split()).complete

    def chances(self, order):
        return RULESET.preview(self.view(), self.read(order)).chances

    def changed(self, **changes):
        return Case(evolve(self.war, table=evolve(self.table, **changes)))

    def commanded(self, side, **changes):
        return self.changed(commands=self.table.commands | {side: evolve(self.table.commands[side], **changes)})

    def _run(self, orders, dice, is_done):
        case, script, orders = Case(self.war), ScriptedDice(dice), list(orders)
        while orders or not is_done(case.war):
            step = RULESET.apply(case.war, case.read(orders.pop(0) if orders else "end"), script)
            case = Case(step.state, case.events + step.events)
            RULESET.audit(case.war, ())
        assert script.count == len(dice)
        return case


def cells(text):
    return [at for word in text.split() for at in Area.between(*map(Cell.read, (word.split("-") * 2)[:2])).cells()]


def table(axis, allies=(), *, phase="movement", hour=12, move=1, moves=12, objective=None, spares=True, **places):
    scenario = shipped_scenario("afrika-korps/tank-action").scenario
    sites = {
        at: Site(work, side)
        for work in Work
        for prefix, side in (("", None), ("hidden_", Side.ALLIES))
        for at in cells(places.pop(prefix + work, ""))
    }
    rows = [["."] * 72 for _ in range(24)]
    for name, text in places.items():
        for x, y in cells(text):
            rows[y][x] = Terrain[name.upper()]
    stands, commands = [], {}
    for prefix, side, texts in (("x", Side.AXIS, axis), ("a", Side.ALLIES, allies)):
        own = [each for n, text in enumerate(texts, 1) for each in _stands(f"{prefix}{n}", side, text, scenario)]
        commands[side.value] = Command(name=side.noun, side=side, men=sum(stand.men for stand in own))
        stands += own
        if spares:
            commands[spare := f"{prefix}spare"] = Command(name="Spare", side=side, men=3)
            (stand,) = _stands(spare, side, "smg 0,0 hidden", scenario)
            stands.append(evolve(stand, command=spare, status=Status.WAITING, arrives=99))
    laid_out = Table(
        scenario=scenario,
        rows=tuple(map("".join, rows)),
        attacker=Side.AXIS,
        edges={Side.AXIS: Edge.WEST, Side.ALLIES: Edge.EAST},
        hour=hour - move + 1,
        moves=moves,
        move=move,
        phase=Phase(phase),
        mover=Side.AXIS,
        commands=commands,
        groups={stand.group: "Company" for stand in stands},
        stands={stand.id: stand for stand in stands},
        sites=sites,
        objective=objective and Cell.read(objective),
    )
    return Case(War(scenario=scenario, table=laid_out))


def _stands(name, side, text, scenario):
    kind, place, *words = text.split()
    kind, values = scenario.stands[kind], dict(word.split("=") for word in words if "=" in word)
    stand = Stand(
        id=name,
        side=side,
        kind=kind,
        command=side.value,
        group=f"{name[0]}g{values.get('group', 1)}",
        men=int(values.get("men", kind.men)),
        at=Cell.read(place),
        facing=next((each for each in Facing if each in words), Facing.EAST if side is Side.AXIS else Facing.WEST),
        spotted="hidden" not in words,
        flashed="flashed" in words,
        stance=next((_STANCES[word] for word in words if word in _STANCES), Stance.HOLD),
    )
    riders = enumerate((scenario.stands[word[1:]] for word in words if word[0] == "+"), 1)
    aboard = {"status": Status.ABOARD, "carrier": name, "stance": Stance.HOLD}
    return [stand, *(evolve(stand, id=f"{name}p{n}", kind=rider, men=rider.men, **aboard) for n, rider in riders)]
