"""A position to which a test puts orders, with scripted dice."""

from typing import Any, ClassVar

import pytest
from attrs import evolve, frozen

from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.errors import Refusal
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side


@frozen
class BattleCase:
    ruleset: ClassVar
    battle: Any
    events: tuple = ()
    reveals: bool = False

    def unit(self, name):
        return self.battle.units[name]

    def view(self, side=None):
        return self.ruleset.view(self.battle, Side(side) if side else self.battle.decider)

    def read(self, order):
        return self.ruleset.grammar.read(self.view(), order.split())

    def play(self, *orders, dice=()):
        """Every die must be used."""
        case, script, events = self, ScriptedDice(dice), ()
        for order in orders:
            step = self.ruleset.apply(case.battle, case.read(order), script)
            case = type(self)(step.state, events := events + step.events, step.reveals)
            self.ruleset.audit(case.battle, ())
        assert script.count == len(dice)
        return case

    def refusal(self, order):
        with pytest.raises(Refusal) as refused:
            self.ruleset.apply(self.battle, self.read(order), ScriptedDice())
        assert not self.ruleset.grammar.choices(self.view(), order.split()).complete
        return refused.value.rule

    def words(self, partial):
        return set(self.ruleset.grammar.choices(self.view(), partial.split()).words)

    def changed(self, **changes):
        return type(self)(evolve(self.battle, **changes))


def cells(text):
    return tuple(map(Cell.read, text.split()))
