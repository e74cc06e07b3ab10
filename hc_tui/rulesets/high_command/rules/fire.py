"""Who may shoot at whom, and the shot itself."""

from collections.abc import Iterator

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.measures import inches
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Fire
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import distance, squared, within
from hc_tui.rulesets.high_command.rules import lookup
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import FIRING, Battle, Phase, Ruling
from hc_tui.rulesets.high_command.rules.events import Shot, Who
from hc_tui.rulesets.high_command.rules.losses import blow_odds, evaded, save_of, strike_at
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.slots import base_slot
from hc_tui.rulesets.high_command.rules.spotting import spotted_for
from hc_tui.rulesets.high_command.rules.traits import fires_over, picks_targets, traits_of
from hc_tui.rulesets.high_command.rules.units import Kind

TO_HIT = 5


def hit_throw(firer: Kind, target: Kind) -> Throw:
    throw = Throw.needing(TO_HIT, because=Rule.FIRING)
    if firer.short_of_anti_tank and target.is_tank:
        throw = throw.instead(6, because=Rule.ITALIANS)
    aimed = ((trait, trait.hit) for trait in traits_of(firer) if not trait.against or target.arm in trait.against)
    return evaded(throw, target, aimed)


def shot_odds(firer: Base, target: Base, battle: Battle) -> Preview:
    return blow_odds(hit_throw(firer.kind, target.kind), save_of(target, firer.kind, battle))


def check_reach(firer: Base, target: Base, battle: Battle) -> None:
    """Range, sight and spotting: all but the rule of the closest enemy."""
    if not within(firer.at, target.at, firer.kind.range):
        far, reach = inches(distance(firer.at, target.at)), inches(firer.kind.range)
        raise Refusal(f"That is {far} away, and {firer.name} reaches {reach}.", Rule.FIRING)
    if not fires_over(firer.kind) and not battle.table.clear_line(firer.at, target.at):
        raise Refusal("The ground blocks the line of sight.", Rule.LINE_OF_SIGHT)
    if not spotted_for(firer, target, battle):
        raise Refusal("No base of its division has spotted that target.", Rule.SPOTTING)


def targets(firer: Base, battle: Battle) -> list[Base]:
    """What it could shoot from where it stands, nearest first: the closest enemies, unless it may pick."""
    found: list[Base] = []
    for apart, enemy in battle.deployed(firer.side.enemy).within(firer.at, firer.kind.range):
        if found and apart > squared(firer.at, found[0].at) and not picks_targets(firer.kind):
            break
        if allowed(check_reach, firer, enemy, battle):
            found.append(enemy)
    return found


def firer_named(base_id: str, battle: Battle) -> Base:
    firer = lookup.ready(base_id, battle, "fired", Rule.FIRING)
    if battle.phase is Phase.DUG_IN_FIRE and not battle.has_dug_in_fire(firer):
        raise Refusal("Only dug-in infantry, guns and HQs fire now.", Rule.DUG_IN_FIRE)
    return firer


def firers(battle: Battle) -> Iterator[Base]:
    """The decider's bases that have a shot to take, short ranges first.

    The search starts after the last to fire, so that a volley does not go back over those with no target.
    """
    troops = battle.deployed(battle.decider).by_range
    last = battle.acted[-1] if battle.acted else ""
    start = next((number for number, base in enumerate(troops) if base.id == last), 0)
    for base in troops[start:] + troops[:start]:
        if allowed(firer_named, base.id, battle) and targets(base, battle):
            yield base


def aim(battle: Battle, order: Fire) -> tuple[Base, Base]:
    """The firer and the target of a legal shot, or a Refusal."""
    firer = firer_named(order.unit, battle)
    target = lookup.enemy(order.target, battle, Rule.FIRING)
    check_reach(firer, target, battle)
    if target not in (closest := targets(firer, battle)):
        raise Refusal(
            f"It must fire at the closest enemy, the {closest[0].name} at {closest[0].at}.", Rule.CLOSEST_ENEMY
        )
    return firer, target


def fire(battle: Battle, order: Fire, dice: Dice) -> Ruling:
    firer, target = aim(battle, order)
    after, blow, events = strike_at(target, hit_throw(firer.kind, target.kind), firer.kind, battle, dice)
    return after.having_acted(firer), (Shot(Who.of(firer, battle), blow, battle.phase is Phase.DUG_IN_FIRE), *events)


FIRE = OrderRule(
    Fire,
    word="fire",
    phases=FIRING,
    slots=[
        base_slot("unit", firers, firer_named),
        base_slot("target", lambda battle, firer: targets(battle.bases[firer], battle)),
    ],
    apply=fire,
    preview=lambda order, battle: shot_odds(*aim(battle, order), battle),
)
