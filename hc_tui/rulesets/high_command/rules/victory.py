"""Who has won under each kind of victory condition."""

from attrs import evolve, frozen

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Concede, Order
from hc_tui.rulesets.high_command.rules import goals
from hc_tui.rulesets.high_command.rules.battle import IN_PLAY, Battle, Ending, Phase, Result, Ruling
from hc_tui.rulesets.high_command.rules.events import BattleEnded, BrokeOff
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import LONGEST_BATTLE, Breakout, Goals, Objectives, Points
from hc_tui.rulesets.high_command.rules.scoring import could_exit, exited, is_wiped_out, lead, objectives_held
from hc_tui.sides import Side, leader

MISSION_MARGIN, BONUS_MARGIN = 20, 10
"""What a mission and its bonus goal add to the winner's lead in victory points, to make his margin."""

_PAGES = {Points: Rule.VICTORY, Breakout: Rule.BREAKOUT, Objectives: Rule.OBJECTIVES, Goals: Rule.MISSIONS}


def judged_by(battle: Battle) -> Rule:
    return _PAGES[type(battle.plan.victory)]


def verdict(battle: Battle, ending: Ending = Ending.TIME) -> Result:
    """The result if the battle stopped as it stands."""
    if battle.broken_off:
        return _broken_off(battle.broken_off, battle)
    match battle.plan.victory:
        case Points() as victory:
            margin = lead(battle)
            winner = leader(margin) if abs(margin) >= victory.victory else None
            return Result(winner, abs(margin) >= victory.decisive, margin, ending)
        case Breakout() as victory:
            short = victory.bases - exited(victory.side, battle)
            margin = victory.side.sign * (-short if short > 0 else 1)
            return Result(leader(margin), False, margin, ending)
        case Objectives() as victory:
            held = objectives_held(victory, battle)
            margin = victory.side.sign * (-1 if held == 0 else 1 if held == len(victory.areas) else 0)
            return Result(leader(margin), False, margin, ending)
        case Goals(otherwise=otherwise):
            achiever = next((side for side in Side if goals.has_achieved(side, battle)), None)
            longer = leader(sum(side.sign * turns for side, turns in battle.held.items()))
            if otherwise and ending is Ending.TIME and goals.had_no_time(otherwise.enemy, battle):
                return _mission_won(achiever, ending, battle)
            return _mission_won(achiever or otherwise or longer or leader(lead(battle)), ending, battle)


def sudden_end(battle: Battle) -> Result | None:
    """The result, if the battle is decided before its time."""
    match battle.plan.victory:
        case Points():
            beaten = next((side for side in Side if is_wiped_out(side, battle)), None)
            return outright(beaten.enemy, Ending.WIPED_OUT, battle) if beaten else None
        case Breakout(side=side, bases=needed):
            if exited(side, battle) >= needed:
                return verdict(battle, Ending.BROKE_OUT)
            return verdict(battle, Ending.TRAPPED) if could_exit(side, battle) < needed else None
        case Objectives(side=side):
            return verdict(battle, Ending.WIPED_OUT) if is_wiped_out(side, battle) else None
        case Goals(otherwise=otherwise, rout_wins=rout_wins):
            if any(goals.has_achieved(side, battle) for side in Side):
                return verdict(battle, Ending.ACHIEVED)
            if otherwise and goals.has_failed(otherwise.enemy, battle):
                return verdict(battle, Ending.FOILED)
            beaten = next((side for side in Side if is_wiped_out(side, battle)), None)
            if beaten and (rout_wins or not goals.aim_of(beaten.enemy, battle).goals):
                return _mission_won(beaten.enemy, Ending.WIPED_OUT, battle)
            return None


def outright(winner: Side, ending: Ending, battle: Battle) -> Result:
    """A win whatever the score. Its margin is at least that of a decisive victory."""
    victory = battle.plan.victory
    if isinstance(victory, Goals):
        return _mission_won(winner, ending, battle)
    least = victory.decisive if isinstance(victory, Points) else 1
    margin = max(least, verdict(battle).margin * winner.sign) * winner.sign
    return Result(winner, isinstance(victory, Points), margin, ending)


def finish(battle: Battle, result: Result) -> Ruling:
    if (loser := battle.broken_off) and result.ending is not Ending.CONCEDED:
        is_beaten = result.winner is loser.enemy
        result = evolve(result, ending=Ending.BROKEN_OFF) if is_beaten else _broken_off(loser, battle)
    return evolve(battle, result=result), (BattleEnded(result, judged_by(battle)),)


def may_claim(battle: Battle) -> bool:
    enemy = battle.decider.enemy
    if battle.deployed(enemy).dumps or isinstance(battle.plan.victory, Goals) or battle.broken_off is battle.decider:
        return False
    return any(base.kind.is_supply for base in battle.bases_of(enemy))


@frozen
class Claim(Order):
    pass


def check_claim(_order: Claim, battle: Battle) -> None:
    if isinstance(battle.plan.victory, Goals):
        raise Refusal("A mission is won only by its goals.", Rule.MISSIONS)
    if battle.broken_off is battle.decider:
        raise Refusal("You have broken off, and can no longer win.", Rule.BREAKING_OFF)
    if not may_claim(battle):
        raise Refusal("To claim victory, destroy every enemy Supply Base.", Rule.SUPPLY_BASES)


def claim(battle: Battle, _order: Claim, _dice: Dice) -> Ruling:
    return finish(battle, outright(battle.decider, Ending.SUPPLY, battle))


def concede(battle: Battle, _order: Concede, _dice: Dice) -> Ruling:
    return finish(battle, outright(battle.decider.enemy, Ending.CONCEDED, battle))


@frozen
class BreakOff(Order):
    pass


def check_break_off(_order: BreakOff, battle: Battle) -> None:
    if not battle.plan.break_off:
        raise Refusal("This battle cannot be broken off.", Rule.BREAKING_OFF)
    if battle.turn < battle.plan.break_off:
        raise Refusal(f"Nobody may break off before turn {battle.plan.break_off}.", Rule.BREAKING_OFF)
    if battle.broken_off:
        raise Refusal("The battle has been broken off already.", Rule.BREAKING_OFF)
    if battle.mover is not battle.plan.first and battle.turn >= (battle.last_turn or LONGEST_BATTLE):
        raise Refusal("It is too late to break off: the battle ends with this turn.", Rule.BREAKING_OFF)


def may_break_off(battle: Battle) -> bool:
    return allowed(check_break_off, BreakOff(), battle)


BREAK_OFF = OrderRule[BreakOff, Battle](
    BreakOff,
    word="break-off",
    phases=[Phase.MOVEMENT],
    check=check_break_off,
    apply=lambda battle, *_: (evolve(battle, broken_off=battle.mover), (BrokeOff(battle.mover),)),
    drastic=True,
)
CLAIM = OrderRule(Claim, word="claim", phases=IN_PLAY, check=check_claim, apply=claim)
CONCEDE = OrderRule(Concede, word="concede", phases=list(Phase), apply=concede, drastic=True)


def _broken_off(loser: Side, battle: Battle) -> Result:
    """It is a defeat, and no smaller a one than the score makes it."""
    winner, victory = loser.enemy, battle.plan.victory
    if isinstance(victory, Goals):
        return _mission_won(winner, Ending.BROKEN_OFF, battle)
    standing = verdict(evolve(battle, broken_off=None))
    margin = max(victory.victory if isinstance(victory, Points) else 1, winner.sign * standing.margin)
    return Result(winner, standing.winner is winner and standing.decisive, winner.sign * margin, Ending.BROKEN_OFF)


def _mission_won(winner: Side | None, ending: Ending, battle: Battle) -> Result:
    """The bonus goal makes it decisive. So does a concession, or giving up early would deny the enemy his bonus."""
    if winner is None:
        return Result(None, False, 0, ending)
    decisive = ending is Ending.CONCEDED or goals.has_bonus(winner, battle)
    margin = MISSION_MARGIN + (BONUS_MARGIN if decisive else 0) + winner.sign * lead(battle)
    return Result(winner, decisive, winner.sign * max(1, margin), ending)
