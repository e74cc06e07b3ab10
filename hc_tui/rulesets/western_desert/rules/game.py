"""A battle as the contract has it: its start, its decisions, and giving it up."""

from collections.abc import Mapping

from attrs import evolve

from hc_tui.engine.decisions import Decision, Outcome, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.options import TURN_LIMIT, Option, settle
from hc_tui.rulesets.western_desert.rules import sequence, set_up, victory
from hc_tui.rulesets.western_desert.rules.battle import Battle, Phase
from hc_tui.rulesets.western_desert.rules.random_battle import ENGAGEMENT, rolled_plan
from hc_tui.rulesets.western_desert.rules.scenario import Scenario
from hc_tui.sides import Side

_PHASE_NAMES = {Phase.SET_UP: "set-up", Phase.ACTION: "phase", Phase.RETREAT: "retreat", Phase.ADVANCE: "advance"}


def options(scenario: Scenario) -> tuple[Option, ...]:
    return (ENGAGEMENT, TURN_LIMIT) if scenario.random else (TURN_LIMIT,)


def start(scenario: Scenario, chosen: Mapping[str, str], dice: Dice) -> Step[Battle]:
    value = settle(options(scenario), chosen)
    plan = rolled_plan(scenario.random, value[ENGAGEMENT.key], dice) if scenario.random else scenario.battle
    assert plan
    return Step(set_up.begin(scenario, evolve(plan, turns=min(plan.turns, int(value[TURN_LIMIT.key]) or plan.turns))))


def resign(battle: Battle, side: Side) -> Step[Battle]:
    return Step(*sequence.conceded(side, battle))


def decision(battle: Battle) -> Decision | Outcome:
    if result := battle.result:
        return Outcome(result.winner, result.margin, battle.bound, victory.verdict(result))
    is_reaction, is_sealed = battle.decider is not battle.mover, battle.phase is Phase.SET_UP
    return Decision(
        battle.decider, 1, battle.bound, phase_name(battle), secret=True, sealed=is_sealed, reaction=is_reaction
    )


def phase_name(battle: Battle) -> str:
    return f"{battle.decider.adjective} {_PHASE_NAMES[battle.phase]}"
