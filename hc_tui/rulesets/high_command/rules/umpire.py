"""Takes an order in a battle: checks that its phase has come, and hands it to its rule."""

from functools import partial

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.orders import Clear, Concede, Dig, End, Exit, Fire, Group, Move, Order, Place
from hc_tui.rulesets.high_command.rules import (
    air,
    deployment,
    fire,
    forces,
    headquarters,
    mines,
    movement,
    orders,
    sequence,
    victory,
)
from hc_tui.rulesets.high_command.rules.battle import FIRING, Battle, Ending, Phase, Ruling
from hc_tui.rulesets.high_command.rules.pages import Rule

_IN_PLAY = (Phase.REPLACEMENT, Phase.MOVEMENT, *FIRING)
_STANDING = (orders.Advance, orders.Hold, orders.Attack, orders.FallBack, orders.Breach, orders.LeaveToStaff)
PHASES: dict[type[Order], tuple[Phase, ...]] = {
    orders.Choose: (Phase.CARDS,),
    orders.LayBelt: (Phase.MINES,),
    orders.LayBlock: (Phase.MINES,),
    orders.Lift: (Phase.MINES,),
    Place: (Phase.DEPLOYMENT,),
    Dig: (Phase.DEPLOYMENT,),
    orders.Attach: (Phase.DEPLOYMENT,),
    orders.Exchange: (Phase.DEPLOYMENT,),
    orders.Replace: (Phase.REPLACEMENT,),
    Move: (Phase.MOVEMENT,),
    Group: (Phase.DEPLOYMENT, Phase.MOVEMENT),
    Clear: (Phase.MOVEMENT,),
    orders.Withdraw: (Phase.MOVEMENT,),
    Exit: (Phase.MOVEMENT,),
    orders.Strike: (Phase.MOVEMENT,),
    **dict.fromkeys(_STANDING, (Phase.MOVEMENT,)),
    Fire: FIRING,
    orders.Volley: FIRING,
    orders.Claim: _IN_PLAY,
    End: (Phase.MINES, Phase.DEPLOYMENT, *_IN_PLAY),
    Concede: tuple(Phase),
}
PHASE_NAMES = {
    Phase.CARDS: "cards",
    Phase.MINES: "mines",
    Phase.DEPLOYMENT: "deployment",
    Phase.REPLACEMENT: "replacement",
    Phase.MOVEMENT: "movement",
    Phase.DUG_IN_FIRE: "Dug-in fire",
    Phase.FIRE: "fire",
}


def check_phase(battle: Battle, kind: type[Order]) -> None:
    if battle.result:
        raise Refusal("The battle is over.", Rule.VICTORY)
    if battle.phase not in PHASES[kind]:
        now, due = PHASE_NAMES[battle.phase], PHASE_NAMES[PHASES[kind][-1]]
        when = "Choose a card first" if battle.phase is Phase.CARDS else f"That is for the {due} phase"
        raise Refusal(f"{when}: this is the {now} phase.", Rule.TURN_SEQUENCE)


def check_end(battle: Battle) -> None:
    if battle.phase is Phase.DEPLOYMENT:
        deployment.check_deployed(battle)


def apply(battle: Battle, order: Order, dice: Dice) -> Ruling:
    check_phase(battle, type(order))
    return sequence.in_turn(battle, partial(rule_on, order=order, dice=dice), partial(sequence.carry_on, dice=dice))


def rule_on(battle: Battle, order: Order, dice: Dice) -> Ruling:
    """The order's own effect, before any forced phases are passed."""
    match order:
        case orders.Choose():
            return forces.choose(battle, order)
        case orders.LayBelt() | orders.LayBlock():
            return mines.lay(battle, order)
        case orders.Lift():
            return mines.lift(battle, order)
        case Place():
            return deployment.place(battle, order)
        case Dig():
            return deployment.dig(battle, order)
        case orders.Attach():
            return deployment.attach(battle, order)
        case orders.Exchange():
            return deployment.exchange(battle, order)
        case orders.Replace():
            # The army has one replacement a turn, so taking it is the whole phase.
            replace = partial(headquarters.replace, order=order)
            return sequence.in_turn(battle, replace, partial(sequence.end_phase, dice=dice))
        case Move():
            return movement.move(battle, order, dice)
        case Clear():
            return mines.clear(battle, order, dice)
        case orders.Withdraw():
            return movement.withdraw(battle, order)
        case Exit():
            return movement.exit_table(battle, order)
        case orders.Strike():
            return air.call_strike(battle, order)
        case Fire():
            return fire.fire(battle, order, dice)
        case End():
            check_end(battle)
            return sequence.end_phase(battle, dice)
        case orders.Claim():
            victory.check_claim(battle)
            return sequence.finish(battle, victory.outright(battle.decider, Ending.SUPPLY, battle))
        case Concede():
            return sequence.finish(battle, victory.outright(battle.decider.enemy, Ending.CONCEDED, battle))
    raise Refusal("That order is for the staff to carry out.", Rule.ORDERS)
