"""Hand a position from the umpire's table over to the veteran."""

from hc_tui.engine.dice import SeededDice
from hc_tui.rulesets.high_command.ai.levels import advise
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.ruleset import RULESET
from tests.rulesets.high_command.umpire_table import Case


def advice(case):
    """The veteran's next orders."""
    return advise(case.view(), Notes(), "veteran", SeededDice(0, "staff")).orders


def handed_over(case, until=None, seed=1):
    """Let the veteran finish this decision, or play both sides `until` a case passes that test.

    It also holds every piece of advice to the contract: only its last order may roll dice or end the decision.
    """
    opening, dice, notes, events = case.decision, SeededDice(seed, "table"), {}, ()
    while not case.result and not (until(case) if until else case.decision != opening):
        side, asked, rolled = case.battle.decider, case.decision, dice.count
        given = advise(case.view(), notes.get(side, Notes()), "veteran", SeededDice(seed, side))
        assert given.orders
        notes[side] = given.notes
        for order in given.orders:
            assert (case.decision, dice.count) == (asked, rolled), f"{order} came after the advice should have ended"
            step = RULESET.apply(case.game, order, dice)
            events += step.events
            case = Case(step.state, events)
    return case


def on_turn(turn):
    return lambda case: case.battle.turn >= turn


def in_phase(phase, side=None):
    return lambda case: case.battle.phase == phase and side in (None, case.battle.decider)


def at_the_end(case):
    return False
