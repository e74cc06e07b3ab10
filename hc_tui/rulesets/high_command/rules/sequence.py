"""The sequence of play: set-up, then half-turns of replacement, movement, Dug-in fire and fire."""

from functools import partial

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import End
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.high_command.rules import (
    air,
    deployment,
    fire,
    forces,
    goals,
    headquarters,
    movement,
    reinforcements,
    staff_cards,
    task_forces,
    trenches,
    victory,
)
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import IN_PLAY, SETTING_UP, Battle, Minefield, Phase, Ruling, in_turn
from hc_tui.rulesets.high_command.rules.events import Dusk, ReplacementMissed, TurnBegan, Who
from hc_tui.rulesets.high_command.rules.house_rules import HouseRules
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import LONGEST_BATTLE
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.staging import Setting, staged
from hc_tui.rulesets.high_command.rules.terrain import lay_table
from hc_tui.rulesets.high_command.rules.victory import finish
from hc_tui.sides import Side

NIGHTFALL = Throw.needing(5, because=Rule.DAY)


def begin(
    scenario: Scenario, house: HouseRules, setting: Setting, dice: Dice, theatre: int, resting: tuple[str, ...] = ()
) -> Ruling:
    battle = evolve(empty_table(scenario, house, setting, dice), theatre_number=theatre, resting=resting)
    if battle.mission:
        task_forces.check_fit(battle)
    return carry_on(battle, dice)


def begin_with(hands: forces.Hands, battle: Battle, dice: Dice) -> Ruling:
    """A mission on an empty table, for which the armies are given and not dealt."""
    battle = task_forces.without_crowding(forces.with_hands(hands, battle))
    return in_turn(battle, partial(_set_up, step=0, dice=dice), partial(carry_on, dice=dice))


def empty_table(scenario: Scenario, house: HouseRules, setting: Setting, dice: Dice) -> Battle:
    plan = staged(scenario, setting)
    return Battle(
        scenario=scenario,
        house=house,
        table=lay_table(plan, house, dice),
        setting=setting,
        aircraft={side: plan.army(side).aircraft for side in Side},
        staff_cards={side: cards for side in Side if (cards := plan.army(side).staff_cards)},
        minefields=tuple(Minefield(side, area) for side in Side for area in plan.army(side).minefields),
        phase=Phase.CARDS,
        mover=Side.AXIS,
    )


def carry_on(battle: Battle, dice: Dice) -> Ruling:
    """Pass through every phase in which there is nothing to decide."""
    events: list[Event] = []
    while not battle.result:
        if battle.phase not in SETTING_UP:
            battle = goals.note_goals_met(battle)
        if battle.phase not in SETTING_UP and (result := victory.sudden_end(battle)):
            battle, happened = finish(battle, result)
        elif has_decision(battle):
            break
        else:
            battle, happened = end_phase(battle, dice)
        events += happened
    return battle, tuple(events)


def end_phase(battle: Battle, dice: Dice) -> Ruling:
    match battle.phase:
        case Phase.CARDS if battle.mover is Side.AXIS:
            return evolve(battle, mover=Side.ALLIES), ()
        case Phase.CARDS:
            return in_turn(battle, partial(forces.muster, dice=dice), partial(_set_up, step=0, dice=dice))
        case Phase.MINES | Phase.DEPLOYMENT:
            return _set_up(battle, battle.step + 1, dice)
        case Phase.REPLACEMENT:
            return _open(battle, Phase.MOVEMENT)
        case Phase.MOVEMENT:
            return in_turn(battle, trenches.spadework, _close, partial(_open, phase=Phase.DUG_IN_FIRE))
        case Phase.DUG_IN_FIRE:
            return in_turn(battle, _close, partial(_open, phase=Phase.FIRE), partial(air.fly_strikes, dice=dice))
        case Phase.FIRE:
            next_half_turn = partial(_next_half_turn, dice=dice)
            return in_turn(battle, goals.count_ground_held, _close, headquarters.recover, next_half_turn)


def check_end(_order: End, battle: Battle) -> None:
    if battle.phase is Phase.DEPLOYMENT:
        deployment.check_deployed(battle)


END = OrderRule(
    End,
    word="end",
    phases=[Phase.MINES, Phase.DEPLOYMENT, *IN_PLAY],
    check=check_end,
    apply=lambda battle, _, dice: end_phase(battle, dice),
)


def has_decision(battle: Battle) -> bool:
    match battle.phase:
        case Phase.CARDS:
            return forces.picks_left(battle.mover, battle) > 0
        case Phase.MINES:
            army = battle.army(battle.mover)
            return bool(army.mines or army.mine_blocks)
        case Phase.DEPLOYMENT:
            return bool(deployment.deploying(battle))
        case Phase.REPLACEMENT:
            return bool(headquarters.replaceable(battle))
        case Phase.MOVEMENT:
            # Moves can be undone, so the phase waits even when the last base has moved.
            has_orders = battle.acted or movement.movers(battle) or battle.strikes or air.free_aircraft(battle)
            return bool(has_orders) or staff_cards.can_play(battle) or victory.may_break_off(battle)
        case Phase.DUG_IN_FIRE:
            just_won = bool(battle.acted) and victory.may_claim(battle)
            return just_won or (battle.house.dug_in_fire and any(fire.firers(battle)))
        case Phase.FIRE:
            return any(fire.firers(battle)) or victory.may_claim(battle)


def _set_up(battle: Battle, step: int, dice: Dice) -> Ruling:
    if step == len(battle.plan.set_up):
        return _begin_half_turn(battle, battle.plan.first, turn=1, dice=dice)
    due = battle.plan.set_up[step]
    return evolve(
        battle, step=step, mover=due.side, phase=Phase.MINES if due.places == "mines" else Phase.DEPLOYMENT
    ), ()


def _open(battle: Battle, phase: Phase) -> Ruling:
    return evolve(battle, phase=phase, acted=(), engineers=()), ()


def _close(battle: Battle) -> Ruling:
    battle, events = headquarters.overrun_lone_hqs(battle)
    battle = goals.note_goals_met(battle)
    if result := victory.sudden_end(battle):
        battle, ended = finish(battle, result)
        events += ended
    return battle, events


def _next_half_turn(battle: Battle, dice: Dice) -> Ruling:
    if battle.broken_off is battle.mover.enemy:
        return finish(battle, victory.verdict(battle))
    if battle.mover is battle.plan.first:
        return _begin_half_turn(battle, battle.mover.enemy, battle.turn, dice)
    if battle.turn >= (battle.last_turn or LONGEST_BATTLE):
        return finish(battle, victory.verdict(battle))
    next_turn = partial(_begin_half_turn, side=battle.plan.first, turn=battle.turn + 1, dice=dice)
    return in_turn(battle, partial(_roll_for_dusk, dice=dice), next_turn)


def _roll_for_dusk(battle: Battle, dice: Dice) -> Ruling:
    if battle.broken_off or not 0 < battle.plan.dusk <= battle.turn + 1:
        return battle, ()
    roll = NIGHTFALL.roll(dice, by=None)
    battle, events = finish(battle, victory.verdict(battle)) if roll.passed else (battle, ())
    return battle, (Dusk(roll), *events)


def _begin_half_turn(battle: Battle, side: Side, turn: int, dice: Dice) -> Ruling:
    gaps = tuple(evolve(gap, used=0) for gap in battle.gaps)
    phase = Phase.MOVEMENT if headquarters.recovering(side, battle) else Phase.REPLACEMENT
    battle, _ = _open(evolve(battle, mover=side, turn=turn, gaps=gaps), phase)
    salvage = partial(headquarters.salvage, dice=dice)
    battle, arrivals = in_turn(battle, staff_cards.call_in_loans, reinforcements.bring_on, salvage)
    recovering = [Who.of(hq, battle) for hq in headquarters.recovering(side, battle)]
    is_awaited = any(base.status is Status.DISPERSED and battle.hq_of(base) for base in battle.bases_of(side))
    missed = (ReplacementMissed(recovering[0]),) if recovering and is_awaited else ()
    return battle, (TurnBegan(turn, side), *missed, *arrivals)
